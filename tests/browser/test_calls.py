import re

from playwright.sync_api import expect

from tests.calls.arranging import train
from tests.support.browsing import fits_the_screen, press, settle, show_pane
from tests.support.tables import Table

COUNT_TONES = """
window.tones = 0;
OscillatorNode.prototype.start = () => window.tones++;
OscillatorNode.prototype.stop = () => {};
"""


def start(page, opener, way, purpose, *, ticks=(), rows=(), **fields):
    press(page, opener)
    dialog = page.locator("#dialog")
    press(page, way, dialog)
    expect(dialog.locator("[aria-current]")).to_have_text(way)
    for number, name in enumerate(rows, 1):
        dialog.get_by_label(f"Who ({number})").select_option(label=name)
        dialog.get_by_label(f"Rolls ({number})").select_option(label="Stealth")
    if ticks:
        dialog.get_by_label("Skill", exact=True).select_option(label="Stealth")
    for name in ticks:
        dialog.get_by_role("checkbox", name=name).check()
    for name, value in fields.items():
        dialog.locator(f"[name={name}]").fill(value)
    dialog.get_by_label("What for").fill(purpose)
    dialog.locator("[name=call]").click()
    expect(dialog).to_be_hidden()


def answer(page, faces):
    page.locator(".calls-ready").click()
    dialog = page.locator("#dialog")
    dialog.get_by_text("I rolled real dice").click()
    dialog.get_by_label("The faces").fill(faces)
    settle(page)
    press(page, "Roll", dialog)
    press(page, "Done", dialog)


def test_a_table_plays_every_kind_of_linked_check(visit):
    table = Table()
    table.set(allows_table_dice=True)
    for hero in (table.hero, table.other_hero):
        train(table, hero, 4)
    referee = visit(table.referee.user, table.url("table"))
    piet = visit(table.player.user, table.url("table"))
    both, calling = ("Jorinde", "Joringel"), "Call for a check"

    def ends(purpose, verdict):
        for page in (referee, piet, oona):
            card = page.locator("#log .card", has_text=purpose)
            expect(card).to_have_count(1)
            expect(card).to_contain_text(verdict)

    start(referee, calling, "Opposed check", "Hide and seek", rows=both)
    expect(piet).to_have_title(re.compile(r"^\(1\) Table"))
    expect(piet.locator("link[rel=icon]")).to_have_attribute("href", re.compile("waiting"))
    answer(piet, "4 4 4 4")
    expect(piet).to_have_title(re.compile("^Table"))
    oona = visit(table.other.user, table.url("table"), phone=True)
    for pane in ("log", "company", "sheet"):
        show_pane(oona, pane)
        expect(oona.locator(".calls-ready")).to_be_in_viewport()
    assert fits_the_screen(oona)
    answer(oona, "4 4 4 4")
    ends("Hide and seek", "Dead even: roll again.")
    answer(piet, "1 1 1 1")
    answer(oona, "7 7 7 7")
    ends("Hide and seek", "Joringel wins.")

    start(piet, "Work together", "Aided check", "Over the wall", ticks=["Joringel"])
    answer(oona, "7 7 7 7")
    answer(piet, "2 2 3 3")
    ends("Over the wall", "Jorinde succeeds.")

    start(referee, calling, "Group check", "Past the ogre", ticks=both)
    answer(piet, "5 5 5 5")
    press(referee, "Open the call", referee.locator("#log .card", has_text="Past the ogre"))
    press(referee, "Roll for Joringel")
    press(referee, "Roll", referee.locator("#dialog"))
    press(referee, "Done")
    ends("Past the ogre", "The group succeeds.")
    expect(oona.locator(".calls-ready")).to_have_count(0)

    show_pane(oona, "log")
    start(oona, "Work together", "Task chain", "Steal the key", rows=both[::-1])
    answer(oona, "1 1 1 1")
    answer(piet, "3 3 3 3")
    ends("Steal the key", "The chain fails.")

    start(referee, calling, "Task pool", "Empty the hoard", ticks=both, needed="3")
    answer(piet, "7 7 7 7")
    ends("Empty the hoard", "2 of 3 so far.")
    answer(oona, "4 4 4 4")
    ends("Empty the hoard", "The pool is filled: 3 of 3.")


def test_a_whisper_raises_the_badge_and_chimes_only_when_asked_to(visit):
    table = Table()
    referee = visit(table.referee.user, table.url("table"))
    piet = visit(table.player.user, table.url("glance"))
    piet.evaluate(f"() => {{ {COUNT_TONES} }}")

    def whisper(count):
        referee.locator("#composer [name=audience]").select_option("whisper")
        referee.locator(f"[name='to:{table.player.user_id}']").check()
        referee.locator("#composer [name=text]").fill("Psst")
        referee.keyboard.press("Enter")
        expect(piet).to_have_title(re.compile(rf"^\({count}\) At a glance"))
        settle(referee)

    whisper(1)
    assert piet.evaluate("tones") == 0
    piet.locator("#bell summary").click()
    piet.get_by_role("switch").click()
    sample = piet.evaluate("tones")
    whisper(2)
    assert piet.evaluate("tones") > sample
    press(piet, "Mark whispers as read")
    expect(piet).to_have_title(re.compile("^At a glance"))
