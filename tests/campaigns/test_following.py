"""The sheet follows a check whose result is changed by luck, Courage or the referee."""

import pytest
from django.urls import reverse

from campaigns.calls import answering
from campaigns.checks import amending, views
from campaigns.log.cards import Card
from characters.checks.attempts import Rolled
from characters.checks.following import LEFT
from characters.models import Revision
from rules.engine.dice import ScriptedDice
from tests.calls import arranging
from tests.games.coda.test_powers import conjurer
from tests.games.omnirole.test_magic import mage
from tests.games.omnirole.test_powers import priest, psion
from tests.support.tables import HTMX, Table, sheet_of
from tests.transfer.moving import arrived, exported


class Evening:
    """One hero at a table. Each request must use exactly the faces that it is given."""

    def __init__(self, monkeypatch, game, sheet):
        self.table, self._monkeypatch = Table(game), monkeypatch
        self.hero = self.table.hero
        self.table.write(self.hero, **sheet.dump())

    def post(self, member, url, typed, faces):
        dice = ScriptedDice(faces)
        for module in (views, amending, answering):
            self._monkeypatch.setattr(module, "RandomDice", lambda: dice)
        response = member.client.post(url, typed, headers=HTMX)
        assert response.status_code < 400, response.text
        dice.finish()

    def roll(self, subject, *faces, **typed):
        url = f"{self.table.url('table-check', self.hero.pk)}?subject={subject}"
        self.post(self.table.player, url, {"roll": 1, **typed}, faces)
        self.card = self.table.campaign.log.filter(kind="check").last()
        return self.card

    def spend(self, offer, *faces):
        url = self.table.url("second-chance", self.card.number)
        self.post(self.table.player, url, {"offer": offer, "key": "once"}, faces)

    def amend(self, *faces, **typed):
        self.post(self.table.referee, self.table.url("amend", self.card.number), typed, faces)

    def undo(self):
        revision = self.hero.revisions.first()
        self.table.player.client.post(reverse("undo", args=[self.hero.pk, revision.pk]))
        assert Revision.objects.filter(undoes=revision).exists()

    def store_as_released(self):
        for name in ("settlement", "revised", "sheet_left", "prompts"):
            del self.card.data["rolled"][name]
        self.card.save()

    @property
    def sheet(self):
        self.hero.refresh_from_db()
        return self.hero.sheet()

    @property
    def followed(self):
        return Rolled.load(Card.of(self.card).data["rolled"]).followed

    @property
    def page(self):
        return self.table.player.client.get(Card.of(self.card).url).text


@pytest.fixture
def evening(db, monkeypatch):
    return lambda game, sheet: Evening(monkeypatch, game, sheet)


@pytest.fixture
def omnirole(evening):
    def lucky(sheet):
        sheet.scores["luck"] = 6
        return evening("omnirole", sheet)

    return lucky


@pytest.fixture
def gambler(evening):
    return evening("classic", sheet_of("classic", "Jorinde", cash=1000))


# Mana bolt is at +100 and stakes 5 ED. A second check of 105 saves 2.
BOLT = "spell:mana-bolt"
# A fireball is at +39 for a faith of 30, and stakes 4 of it. A second check of 120 saves 3.
FIREBALL = "wonder:fireball"


def test_luck_turns_a_failed_spell_into_one_that_works_and_is_paid_for_once(omnirole):
    at = omnirole(mage(mana_bolt=8))
    at.roll(BOLT, 20, 15, 55, modifier=-50, luck=1)
    failed, revisions = at.sheet, at.hero.revisions.count()
    assert (failed.combat.ed_lost, failed.luck_spent, failed.magic.casting.total) == (3, 1, 70)
    for faces in ([80], []):
        at.spend("better", *faces)
    sheet = at.sheet
    assert (sheet.combat.ed_lost, sheet.luck_spent, sheet.magic.casting.total) == (3, 3, 130)
    assert at.followed == (
        "Spent 1 luck point.",
        "Second check 105: it costs 3 ED.",
        "Spend its 3 magic points under Spells.",
        "Spend 2 luck: roll again, keep the better. It was 70, Failure.",
    )
    assert at.hero.revisions.count() == revisions + 1
    at.undo()
    assert at.sheet == failed


def test_luck_takes_back_a_deitys_wrath_and_the_wonder_works(omnirole):
    at = omnirole(priest())
    at.roll(FIREBALL, 11, 90, 80, 3)
    assert (at.sheet.powers.faith, bool(at.sheet.powers.ban)) == (13, True)
    at.spend("better", 70, 81, 5)
    assert (at.sheet.powers.faith, at.sheet.powers.ban, at.sheet.luck_spent) == (29, "", 4)
    assert at.followed[:3] == ("Second check: 120.", "It costs 1 faith, leaving 29.", "Damage: 5.")
    assert "penance" not in at.page


def test_luck_that_goes_wrong_brings_the_disaster_and_no_die_is_rolled_twice(omnirole):
    at = omnirole(priest())
    at.roll(FIREBALL, 30, 81)
    at.spend("new", 11, 90, 80, 3)
    assert at.sheet.powers.faith == 13
    at.amend(modifier=60)
    assert (at.followed[0], at.sheet.powers.faith) == ("Second check: 180.", 30)
    at.amend(modifier=0)
    assert (at.sheet.powers.faith, at.sheet.luck_spent) == (13, 1)


def test_luck_wakes_a_power_and_returns_the_fatigue_of_failing(omnirole):
    at = omnirole(psion(("empathy", 4, {"limits": {"activation-check": "value-50"}})))
    at.roll("activate:empathy", 49)
    assert (at.sheet.combat.ed_lost, at.sheet.powers.awake) == (1, "")
    at.spend("new", 50)
    assert (at.sheet.combat.ed_lost, at.sheet.powers.awake) == (0, "empathy")


def test_a_power_tires_once_however_it_ends(omnirole):
    at = omnirole(psion(("empathy", 4)))
    at.roll("psi:empathy", 5)
    tired = at.sheet.combat.ed_lost
    at.spend("better", 98)
    assert at.sheet.combat.ed_lost == tired > 0


def test_a_later_spell_that_waits_on_the_sheet_is_not_lost(omnirole):
    at = omnirole(mage(mana_bolt=8, fire_beam=8))
    first = at.roll(BOLT, 20, 55, modifier=-50)
    at.roll("spell:fire-beam", 20, 55, modifier=-50)
    before, at.card = at.sheet, first
    at.amend(modifier=20)
    assert at.sheet == before
    assert LEFT in at.page


def test_luck_is_paid_and_the_card_says_so_when_the_sheet_has_moved_on(omnirole):
    at = omnirole(priest())
    at.roll(FIREBALL, 11, 90, 80, 3)
    at.table.write(at.hero, powers=priest(faith=15).dump()["powers"])
    at.spend("better", 70, 81, 5)
    at.amend(modifier=5)
    assert (at.sheet.powers.faith, at.sheet.luck_spent) == (15, 4)
    assert at.page.count(LEFT) == 1


def test_courage_neither_counts_a_casting_twice_nor_rolls_its_strain_again(evening):
    sheet = conjurer("ember-dart")
    sheet.powers.cast = 9
    at = evening("coda", sheet)
    at.table.set_options(spells_tire=True)
    at.roll("spell:ember-dart", 2, 3, 1, 2, target=13)
    strain = at.followed
    at.spend("courage")
    assert (at.sheet.powers.cast, at.sheet.weariness, at.sheet.courage_spent) == (10, 1, 1)
    assert at.followed == (*strain, "Spend 1 Courage for +3. It was 10, Failure.")


def test_an_amended_bribe_is_paid_and_returned(gambler):
    gambler.roll("bribe:official", 3, 4, offer=1, minimum=1, modifier=-9)
    gambler.amend(modifier=9)
    assert (gambler.sheet.cash, gambler.followed) == (900, ("The bribe of Cr1 is taken.",))
    gambler.table.write(gambler.hero, cash=500)
    gambler.amend(modifier=-9)
    assert gambler.sheet.cash == 600
    gambler.undo()
    assert gambler.sheet.cash == 500


@pytest.mark.parametrize(("undos", "left"), [(1, True), (2, False)])
def test_what_was_undone_is_not_taken_back_again(gambler, undos, left):
    gambler.roll("bribe:official", 3, 4, offer=1, minimum=1, modifier=9)
    for _ in range(undos):
        gambler.undo()
    gambler.amend(modifier=-9)
    assert (gambler.sheet.cash, LEFT in gambler.page) == (1000, left)


def test_winnings_that_were_spent_are_not_taken_back(gambler):
    gambler.roll("bet:house", 3, 4, bet=1, modifier=9)
    gambler.table.write(gambler.hero, cash=0)
    gambler.amend(modifier=-9)
    assert (gambler.sheet.cash, LEFT in gambler.page) == (0, True)


def test_the_sheet_of_one_who_left_the_table_is_not_touched(gambler):
    gambler.roll("bribe:official", 3, 4, offer=1, minimum=1, modifier=9)
    gambler.hero.seat.delete()
    gambler.amend(modifier=-9)
    assert (gambler.sheet.cash, gambler.followed[-1]) == (900, LEFT)


def test_an_imported_check_can_still_be_taken_back(gambler):
    card = gambler.roll("bribe:official", 3, 4, offer=1, minimum=1, modifier=9)
    referee = arrived(exported(gambler.table.referee))
    url = reverse("amend", args=[referee.campaign_id, card.number])
    gambler.post(referee, url, {"modifier": -9}, ())
    hero = referee.campaign.log.get(number=card.number).character
    assert (hero.sheet().cash, gambler.sheet.cash) == (1000, 900)


def test_a_card_stored_without_its_effects_is_amended_alone(gambler):
    gambler.roll("bribe:official", 3, 4, offer=1, minimum=1, modifier=9)
    gambler.store_as_released()
    gambler.amend(modifier=-9)
    assert (gambler.sheet.cash, gambler.followed) == (900, ("The bribe of Cr1 is taken.",))
    assert "What followed on the sheet stands" in gambler.page


def test_luck_on_a_card_stored_without_its_effects_changes_the_card_alone(omnirole):
    at = omnirole(priest())
    at.roll(FIREBALL, 11, 90, 80, 3)
    at.store_as_released()
    at.spend("better", 70)
    assert (at.sheet.powers.faith, at.sheet.luck_spent) == (13, 4)
    assert "What followed on the sheet stands" in at.page


def test_an_amended_call_loses_its_accident_and_pays_its_luck_once(omnirole):
    at = omnirole(priest())
    made = arranging.call(at.table, "opposed", skill="attribute:strength")
    arranging.roll(at.table, made, 0, [30, 20, 5, 12], luck="1", dangerous="1")

    def followed():
        return arranging.standing(at.table, made).parts[0].made[0].rolled.followed

    assert "3 levels of damage" in followed()[-1]
    at.post(at.table.referee, at.table.url("call-amend", made.pk, 0, 0), {"modifier": 50}, ())
    assert (followed(), at.sheet.luck_spent) == (("Spent 1 luck point.",), 1)


def test_an_amended_moment_gives_the_prompt_of_its_new_result(evening):
    at = evening("aspects", sheet_of("aspects", "Jorinde"))
    url = at.table.url("time-moment", at.hero.pk, "negotiate") + "?subject=aspect:social"
    at.table.set(allows_table_dice=True)
    at.post(at.table.player, url, {"roll": 1, "faces": "4 4 4 4", "modifier": -20}, ())
    at.card = at.table.last_card()
    action = at.table.rules.lookup("story-action", "negotiate")
    assert at.followed == (action.failure,)
    at.amend(modifier=20)
    assert at.followed == (action.success,)
