from playwright.sync_api import expect

from tests.atlas.stars import charted
from tests.support.browsing import fits_the_screen, press
from tests.support.tables import Table


def view_of(page):
    return [float(n) for n in page.locator(".atlas-map").get_attribute("viewBox").split()]


def pinch(page, x, y):
    session = page.context.new_cdp_session(page)
    for kind, apart in (("touchStart", 20), ("touchMove", 40), ("touchMove", 60)):
        points = [{"x": x - apart, "y": y, "id": 0}, {"x": x + apart, "y": y, "id": 1}]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.evaluate("new Promise(requestAnimationFrame)")


def test_a_phone_pans_and_zooms_the_map_and_sees_a_world_revealed(visit):
    table = Table("classic")
    nightjar = charted(table).worlds.get(name="Nightjar")
    phone = visit(table.player.user, table.url("atlas"), phone=True)
    assert fits_the_screen(phone)
    opening = view_of(phone)
    pinch(phone, 150, 350)
    close = view_of(phone)
    assert close[2] < opening[2] / 1.5

    phone.mouse.move(200, 400)
    phone.mouse.down()
    phone.mouse.move(140, 400, steps=3)
    phone.mouse.up()
    moved = view_of(phone)
    assert moved[0] > close[0]

    press(visit(table.referee.user, nightjar.get_absolute_url()), "Reveal")
    expect(phone.locator(".atlas-map")).to_contain_text("Nightjar")
    assert view_of(phone) == moved

    press(phone, "Show the whole map")
    phone.locator(".atlas-map a", has_text="Nightjar").tap()
    expect(phone.get_by_role("heading", name="Nightjar")).to_be_visible()
    assert fits_the_screen(phone)
