"""A first evening, from the set-up link to a shared log: a referee and two players."""

import re

from playwright.sync_api import expect

from marchen.accounts.setup import setup_path
from tests.support.browsing import Visitors, fits_the_screen, press, settle, show_pane
from tests.support.files import picture
from tests.support.server import Server
from tests.support.tables import Table
from tests.support.wizards import choose, open_step, walk_to

PASSWORD = "seven-league boots"


def sign_up(page, name, button):
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, button)


def say(page, text, audience="Everyone"):
    show_pane(page, "log")
    page.locator("#composer [name=audience]").select_option(label=audience)
    if audience.startswith("Whisper"):
        page.locator("#hearers").get_by_label("Rhea").check()
    page.locator("#composer textarea").fill(text)
    page.keyboard.press("Enter")
    settle(page)


def card(page, text):
    return page.locator("#log .card:not(.tale)", has_text=text)


def open_card(page, text):
    card(page, text).last.locator(".when").click()
    settle(page)


def start_campaign(referee):
    sign_up(referee, "Rhea", "Make my account")
    press(referee, "Start a campaign")
    referee.get_by_label("Name").fill("The Glass Mountain")
    press(referee, "Start it")
    expect(referee.get_by_text("point at localhost")).to_be_visible()
    link = referee.get_by_label("Invite link").input_value()
    press(referee, "Settings", referee.locator(".pane-sheet"))
    referee.get_by_label("A referee approves new heroes").check()
    referee.get_by_label("dice rolled on a real table").check()
    press(referee, "Save")
    press(referee, "Table")
    return link


def make_hero_by_hand(page):
    press(page, "Make a hero")
    page.get_by_label("Name").fill("Jorinde")
    press(page, "Continue")
    expect(page.get_by_label("The sheet so far")).to_contain_text("Jorinde")
    press(page, "Back")
    expect(page.get_by_label("Name")).to_have_value("Jorinde")
    press(page, "Continue")
    choose(page, "chosen")
    for score, value in {"Physical": 3, "Mental": 1, "Stamina": 3, "Agility": 3}.items():
        page.get_by_label(score, exact=True).fill(str(value))
    expect(page.locator(".account")).to_contain_text("+6 of +6")
    press(page, "Continue")

    page.get_by_label("Your account").click()
    press(page, "Sign out")
    page.get_by_label("Name").fill("piet")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    press(page, re.compile("Make a hero: Jorinde"))
    assert open_step(page) == "childhood"

    page.locator("[name='pick:unarmed-combat']").check()
    assert walk_to(page, "period-2/career")
    page.locator("button.option").last.click()
    settle(page)
    press(page, "Finish it for me")
    expect(page.locator(".story")).to_contain_text("Jorinde")
    press(page, "Keep this hero")


def keep_the_sheet(page, tmp_path):
    press(page, "Edit Gear and means")
    page.locator("[name='gear.new0.name']").fill("Blood-red flower")
    press(page, "Save")
    expect(page.locator(".sheet")).to_contain_text("Blood-red flower")
    press(page, "Whole sheet")
    page.emulate_media(media="print")
    expect(page.locator(".masthead")).to_be_hidden()
    page.emulate_media(media="screen")
    page.get_by_label("More about this character").click()
    press(page, "Change the portrait")
    (tmp_path / "me.png").write_bytes(picture().read())
    page.get_by_label("Picture").set_input_files(tmp_path / "me.png")
    press(page, "Use this picture")
    assert page.locator("img.face").evaluate("image => image.naturalWidth") == 80
    press(page, "Notes")
    page.get_by_label("Your notes").fill("The nightingale is me.")
    press(page, "Save")
    expect(page.get_by_text("Saved.")).to_be_visible()
    press(page, "History")
    press(page, "Undo")
    press(page, "Table")
    expect(page.locator(".sheet")).not_to_contain_text("Blood-red flower")


def overhear(page):
    """Every byte that the page receives from now on, its stream's events included."""
    heard = []
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.on("Network.eventSourceMessageReceived", lambda event: heard.append(event["data"]))
    return heard


def test_a_referee_and_two_players_play_an_evening(visit, tmp_path):
    referee = visit(path=setup_path())
    link = start_campaign(referee)
    piet, oona = visit(path=link), visit(path=link, phone=True)
    sign_up(piet, "Piet", "Join")
    make_hero_by_hand(piet)
    sign_up(oona, "Oona", "Join")
    press(oona, "Make a hero")
    press(oona, "Finish it for me")
    assert fits_the_screen(oona)
    heard = overhear(oona)
    press(oona, "Keep this hero")

    approve = referee.locator("#company").get_by_role("button", name="Approve")
    for waiting in (2, 1):
        expect(approve).to_have_count(waiting)
        approve.first.click()
    expect(referee.locator("#company .present")).to_have_count(3)
    expect(referee.locator("#voices option")).to_have_count(3)
    expect(referee.locator("#voices")).to_have_value("")
    expect(card(piet, "Joins the company")).to_have_count(2)
    keep_the_sheet(piet, tmp_path)

    # Two taps on a phone, and everyone has the card.
    oona.locator("[data-section=skills] .rollable").first.tap()
    expect(oona.locator("#check-odds")).to_contain_text("to succeed")
    oona.get_by_role("button", name="Roll", exact=True).tap()
    press(oona, "Done")
    for page in (referee, piet, oona):
        expect(page.locator("#log .card.check .die")).to_have_count(4)

    piet.locator(".scores .rollable", has_text="Stamina").click()
    piet.locator("dialog").get_by_label("Difficulty").select_option("difficult")
    expect(piet.locator("#check-odds")).to_contain_text("Difficult −4")
    piet.get_by_text("I rolled real dice").click()
    piet.get_by_label("The faces").fill("3 4 4 6")
    press(piet, "Roll")
    press(piet, "Done")
    expect(card(oona, "Real dice").locator(".total")).to_have_text(str(17 + 3 + 3 - 4))
    open_card(referee, "Real dice")
    referee.locator("dialog").get_by_label("Difficulty").select_option("formidable")
    press(referee, "Amend")
    expect(card(oona, "Real dice")).to_contain_text("Minor Fail")

    say(oona, "2d6 + ?")
    expect(oona.locator("#composer mark")).to_have_text("?")
    expect(oona.locator("#composer textarea")).to_have_value("2d6 + ?")
    say(oona, "4D6x10 doubloons")
    expect(card(piet, "doubloons")).to_contain_text("4d6 × 10")
    say(oona, "The wolf is frendly")
    open_card(oona, "frendly")
    oona.get_by_label("Correct it").fill("The wolf is hungry")
    press(oona, "Save the correction")
    open_card(referee, "hungry")
    press(referee, "Redact the words")
    expect(card(piet, "Redacted")).to_have_count(1)

    say(piet, "/gmroll 1d20 Zwirnknaul")
    say(piet, "Rabunzelkraut", "Whisper to…")
    say(piet, "Nothing to see here")
    expect(card(referee, "Zwirnknaul")).to_have_count(1)
    expect(card(referee, "Rabunzelkraut")).to_have_count(1)
    expect(card(oona, "Nothing to see here")).to_have_count(1)
    pages = [oona.request.get(oona.url.split("?")[0] + path).text() for path in ("", "log/")]
    everything = "".join([*heard, *pages, oona.content()])
    assert "Nothing to see here" in "".join(heard)
    assert not re.search("Zwirnknaul|Rabunzelkraut|1d20", everything)
    open_card(referee, "Zwirnknaul")
    press(referee, "Reveal to everyone")
    expect(oona.locator("#log .card").last).to_contain_text("Zwirnknaul")
    assert fits_the_screen(oona)

    referee.get_by_text("More", exact=True).click()
    press(referee, "People and invites")
    press(referee, "Remove Oona")
    expect(oona.get_by_role("heading", name="Well met, Oona")).to_be_visible()
    expect(oona.locator(".tile.person")).to_have_count(1)


def test_the_log_survives_a_restart_and_says_when_it_is_cut_off(chromium, committed):
    table = Table()
    with Server.on_test_database() as server, Visitors(chromium, server) as visitors:
        page = visitors.open(table.player.user, table.url("table"))
        say(page, "Before")
        server.stop()
        expect(page.locator("#offline")).to_be_visible()
        say(page, "Into the dark")
        expect(page.locator(".toast")).to_contain_text("Nothing was lost")
        table.say(table.other, "Meanwhile")
        server.start()
        expect(page.locator("#offline")).to_be_hidden()
        press(page, "Send")
        expect(page.locator("#log .said")).to_have_text(["Before", "Meanwhile", "Into the dark"])


def test_ten_tabs_share_one_stream(visit):
    table = Table()
    first = visit(table.player.user, table.url("table"))
    tabs = [first, *(first.context.new_page() for _ in range(9))]
    for tab in tabs[1:]:
        tab.goto(table.url("table"))
    say(first, "One")
    expect(card(first, "One")).to_have_count(1)
    tabs.pop().close(run_before_unload=True)
    say(first, "Two")
    for tab in tabs:
        expect(tab.locator("#log .said")).to_have_text(["One", "Two"])


def test_a_live_update_waits_for_the_field_that_is_being_edited(visit):
    table = Table()
    player = visit(table.player.user, table.url("table"))
    referee = visit(table.referee.user, table.hero.get_absolute_url())
    press(player, "Edit Identity")
    player.get_by_label("Home", exact=True).fill("Half-typed")
    press(referee, "Set Physical to 1")
    say(player, "A moment")
    expect(card(player, "A moment")).to_have_count(1)
    expect(player.get_by_label("Home", exact=True)).to_have_value("Half-typed")
    press(player, "Save")
    expect(player.locator(".box.filled")).to_have_count(1)
    expect(referee.locator(".sheet")).to_contain_text("Half-typed")


def test_the_table_works_without_javascript(visit):
    table = Table()
    page = visit(table.player.user, table.url("table"), java_script_enabled=False)
    page.locator("[data-section=skills] .rollable").first.click()
    page.get_by_label("Difficulty").select_option("easy")
    page.get_by_role("button", name="Update the odds").click()
    expect(page.locator("#check-odds")).to_contain_text("Easy +5")
    page.get_by_role("button", name="Roll", exact=True).click()
    page.locator("#composer textarea").fill("d6! by candlelight")
    page.get_by_role("button", name="Send").click()
    expect(page.locator("#log .card.check")).to_contain_text("Easy +5")
    expect(card(page, "by candlelight")).to_have_count(1)
