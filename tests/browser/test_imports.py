from playwright.sync_api import expect

from tests.imports.files import ROWS, as_csv
from tests.support.browsing import fits_the_screen, press
from tests.support.tables import Table


def test_a_referee_imports_a_roster_after_reading_what_is_odd_in_it(visit):
    table = Table("classic")
    page = visit(table.referee.user, table.url("roster"), phone=True)
    press(page, "Import")
    content = as_csv([*ROWS, ["Otto", "7.77E+05"]], ";").encode("cp1252")
    file = {"name": "crew.csv", "mimeType": "text/csv", "buffer": content}
    page.get_by_label("A file").set_input_files(file)
    press(page, "Preview")
    expect(page.locator(".imports-problems")).to_contain_text("Line 4. Otto: The UPP “7.77E+05”")
    assert fits_the_screen(page)
    page.get_by_role("checkbox", name="Otto").uncheck()
    press(page, "Import")
    expect(page.locator(".roster-list h2")).to_have_text(["Tomas O’Hara", "Zoë Müller"])
