"""A fight in space, played through the pages. It comes out the same for any dice."""

import re

from playwright.sync_api import expect

from campaigns.conflict.scene import Scene
from tests.support.browsing import fits_the_screen, press, settle

FOE = "Raider"
MOST_TURNS = 40


def fight_in_space(table, referee, player, ship_name):
    """The player's hero must be aboard the campaign's one ship, which loses a point of Hull.

    `referee` and `player` are their pages, and both are left on the Conflict tab.
    """
    for page in (referee, player):
        page.goto(table.url("conflict"))
    _gather(table, referee, player, ship_name)
    waiting = {table.hero.name: _hero_acts, FOE: _raider_fires}
    for _ in range(MOST_TURNS):
        battle = _battle(table)
        name = battle.fighters[battle.turn].name
        page = player if name == table.hero.name else referee
        expect(page.get_by_label("This turn")).to_contain_text(f"{name}’s turn")
        if act := waiting.pop(name, None):
            act(table, page)
            _settle_damage(table, referee)
        if not waiting:
            break
        press(page, "End turn")
    assert not waiting
    _finish(referee, player, ship_name)


def _battle(table):
    return Scene.running(table.campaign).battle


def _choose(page, label, within):
    option = within.locator("a.option").filter(has=page.get_by_text(label, exact=True)).first
    if not option.is_visible():
        option.locator("xpath=ancestor::details/summary").click()
    option.click()
    dialog = page.locator("#dialog")
    expect(dialog.locator("[name=go]")).to_be_visible()
    settle(page)
    return dialog


def _out_of_turn(page, name, label):
    press(page, f"Moves of {name}")
    return _choose(page, label, page.locator("#dialog"))


def _pick(dialog, name, value):
    if (menu := dialog.locator(f"select[name={name}]")).count():
        menu.select_option(value)
    else:
        dialog.locator(f"label:has([name={name}][value='{value}'])").click()


def _confirm(page, dialog):
    press(page, "Confirm", dialog)
    expect(dialog).to_be_hidden()


def _gather(table, referee, player, ship_name):
    press(referee, "Start a space fight")
    press(referee, "Add combatants")
    dialog = referee.locator("#dialog")
    _pick(dialog, "crew", "0")
    dialog.get_by_role("searchbox", name="Search").fill(FOE)
    dialog.locator("button.option").filter(has=referee.get_by_text(FOE, exact=True)).click()
    order = player.get_by_label("Order of play")
    expect(order).to_contain_text(ship_name)
    expect(order).to_contain_text(FOE)
    hero = next(each for each in _battle(table).fighters.values() if each.name == table.hero.name)
    if hero.station not in ("turret-gunner", "sensors-operator"):
        dialog = _out_of_turn(player, hero.name, "Change station")
        _pick(dialog, "station", "sensors-operator")
        _confirm(player, dialog)
    press(referee, "Roll initiative")
    expect(player.locator("#conflict .crumbs")).to_have_text("Round 1")


def _succeed(page, dialog):
    expect(dialog).to_contain_text("to succeed")
    dialog.locator("[name=modifier]").fill("99")
    expect(dialog.locator(".chance strong")).to_have_text("100%")
    assert fits_the_screen(page)
    press(page, "Roll", dialog)
    expect(dialog).to_contain_text(re.compile("success", re.IGNORECASE))
    press(page, "Back to the fight")


def _hero_acts(table, page):
    """With a turret if they man one, and with the sensors if not."""
    label = re.compile("^(Fire .* lasers?|Sensor targeting)$")
    _succeed(page, _choose(page, label, page.get_by_label("This turn")))


def _raider_fires(table, page):
    dialog = _choose(page, "Fire beam lasers", page.get_by_label("This turn"))
    dialog.locator("[name=mounts]").fill("1")
    _succeed(page, dialog)


def _settle_damage(table, referee):
    """Wherever the hits fall, they are taken, undone and waived. Armour may have stopped them."""
    if not _battle(table).pending:
        return
    waiting = referee.locator("#conflict .conflict-waiting")
    press(referee, "Take the damage", waiting)
    referee.keyboard.press("Escape")
    latest = referee.locator(".conflict-step").first
    expect(latest).to_contain_text("Take the damage")
    press(referee, "Undo", latest)
    expect(waiting).to_contain_text("before armour")
    press(referee, "Overrule", waiting)
    press(referee, "Waive it")
    expect(waiting).to_have_count(0)


def _finish(referee, player, ship_name):
    dialog = _out_of_turn(referee, ship_name, "Set the ship’s figures")
    hull = dialog.locator("[name=hull]")
    hull.fill(str(int(hull.input_value()) - 1))
    _confirm(referee, dialog)
    dialog = _out_of_turn(referee, FOE, "Break off")
    _pick(dialog, "way", "Surrendered")
    _confirm(referee, dialog)
    expect(player.get_by_label("Order of play")).to_contain_text("Surrendered")
    assert fits_the_screen(player)
    press(referee, "End the fight")
    expect(player.get_by_text("All is quiet.")).to_be_visible()
