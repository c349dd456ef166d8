"""A whole battle, fought by a referee and two players, one of them on a phone."""

from playwright.sync_api import expect

from campaigns.conflict.scene import Scene
from tests.support.browsing import fits_the_screen, press, settle
from tests.support.tables import Table

MOST_STEPS = 40


class Battlefield:
    def __init__(self, visit, table):
        self.table, url = table, table.url("conflict")
        self.referee = visit(table.referee.user, url)
        self.laptop = visit(table.player.user, url)
        self.phone = visit(table.other.user, url, phone=True)

    @property
    def scene(self):
        return Scene.running(self.table.campaign)

    def gather(self, foe, count, ground):
        page = self.referee
        page.get_by_label("What to call it").fill("Trouble at the ford")
        press(page, "Start a fight")
        press(page, "The ground")
        page.get_by_role("textbox", name="Zones").fill(ground)
        press(page, "Save")
        press(page, "Add combatants")
        page.get_by_label("How many").fill(str(count))
        page.get_by_role("searchbox", name="Search").fill(foe)
        page.locator("#dialog .option").filter(has=page.get_by_text(foe, exact=True)).click()
        expect(self.phone.get_by_label("Order of play")).to_contain_text(f"{foe} {count}")
        press(page, "Roll initiative")
        expect(page.locator("#conflict .crumbs")).to_have_text("Round 1")

    def page_of(self, fighter):
        return {"Jorinde": self.laptop, "Joringel": self.phone}.get(fighter.name, self.referee)

    def attack(self, page, *, hits):
        """With the first weapon. An extreme modifier makes the result the same for any dice."""
        page.get_by_label("This turn").get_by_role("link").first.click()
        dialog = page.locator("#dialog")
        expect(dialog).to_contain_text("to succeed")
        field = dialog.locator("[name=modifier]")
        if not field.is_visible():
            dialog.get_by_text("More modifiers").click()
        field.fill(field.get_attribute("max" if hits else "min"))
        expect(dialog.locator(".chance strong")).to_have_text("100%" if hits else "0%")
        assert fits_the_screen(page)
        press(page, "Roll", dialog)
        press(page, "Back to the fight")

    def confirm(self, key):
        page = self.referee
        form = page.locator(f"#conflict .conflict-waiting form[action$='/{key}/']")
        form.locator(".primary").click()
        settle(page)
        if page.locator("#dialog[open] [name=go]").count():
            page.locator("#dialog [name=go]").click()
            settle(page)
        page.keyboard.press("Escape")
        expect(form).to_have_count(0)

    def fight(self):
        """Until no foe stands. Gives the names of those who attacked."""
        attackers = set()
        for _ in range(MOST_STEPS):
            scene = self.scene
            battle = scene.battle
            if battle.pending:
                self.confirm(next(iter(battle.pending)))
                continue
            if all(scene.conflict.status(battle, each).out for each in battle.side("foes")):
                return attackers
            fighter = battle.fighters[battle.turn]
            page = self.page_of(fighter)
            expect(page.get_by_label("This turn")).to_contain_text(f"{fighter.name}’s turn")
            if fighter.actions < 2 or scene.conflict.status(battle, fighter).out:
                press(page, "End turn")
            else:
                self.attack(page, hits=fighter.player)
                attackers.add(fighter.name)
        raise AssertionError("The battle did not end.")

    def finish(self):
        expect(self.phone.get_by_text("One side has nobody left standing.")).to_be_visible()
        assert fits_the_screen(self.phone)
        press(self.referee, "End the fight")
        for page in (self.laptop, self.phone):
            expect(page.get_by_text("All is quiet.")).to_be_visible()
        assert "Trouble at the ford is over" in self.table.log_of(self.table.other)


def test_two_heroes_fight_an_aspects_battle_to_its_end(visit):
    table = Table("aspects")
    for hero in (table.hero, table.other_hero):
        table.write(hero, gear={"1": {"name": "Broadsword"}})
    field = Battlefield(visit, table)
    field.gather("Wolf", 2, "The ford: 0")
    field.phone.get_by_text("Table talk").tap()
    field.phone.get_by_label("Say something").fill("Mind the teeth")
    press(field.phone, "Send")
    field.phone.get_by_text("Table talk").tap()
    assert field.fight() >= {"Jorinde", "Joringel"}
    # The fight's opening is news, and its moves are not.
    expect(field.laptop.locator("#log-tab")).to_have_attribute("data-unread", "2")
    expect(field.laptop.locator("#log .card").last).to_contain_text("Mind the teeth")
    expect(field.phone.get_by_text("Out of the fight", exact=True)).to_have_count(2)
    field.finish()


def test_two_heroes_fight_a_classic_battle_to_its_end(visit):
    table = Table("classic")
    for hero in (table.hero, table.other_hero):
        table.write(hero, kit={"rows": {"1": {"name": "Broadsword"}}})
    field = Battlefield(visit, table)
    field.gather("Wolf", 2, "The ford: 0")
    assert field.fight() >= {"Jorinde", "Joringel"}
    field.finish()
