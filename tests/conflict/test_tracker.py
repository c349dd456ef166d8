import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.conflict import acting, adjusting, demo, mustering, running, steps
from campaigns.conflict.models import Fight
from campaigns.conflict.notices import errands
from campaigns.conflict.scene import Scene
from campaigns.roster.npcs import add_npc
from campaigns.seats import seating
from rules.engine.conflict.protocol import Conflict
from rules.engine.dice import RandomDice, ScriptedDice
from rules.engine.errors import RuleError
from tests.conflict.skirmish import HERO, OTHER, SECOND_WOLF, WOLF, Skirmish
from tests.support.races import race
from tests.support.tables import HTMX, Table, sheet_of

HIT = [5, 5, 5, 4]
"""19, +4 for the sword, −2 for a wolf's defence: 21 is σ 2, so 3 damage."""
MISS = [1, 1, 2, 2]


@pytest.fixture
def fight(table):
    return Skirmish(table)


def damage(fight, key, aspect="physical"):
    return fight.fighter(key).sheet.damage[aspect]


def test_turns_go_by_initiative_and_then_a_new_round_begins(fight):
    turns = []
    for _ in range(5):
        turns.append((fight.battle.round, fight.battle.turn))
        fight.next()
    assert turns == [(1, HERO), (1, OTHER), (1, WOLF), (1, SECOND_WOLF), (2, HERO)]


def test_a_second_tap_does_not_end_the_next_turn(fight):
    moment = acting.moment_of(fight.scene)
    acting.end_turn(fight.referee, moment, RandomDice(1))
    with pytest.raises(RuleError, match="over already"):
        acting.end_turn(fight.referee, moment, RandomDice(1))
    assert fight.battle.turn == OTHER


def test_damage_waits_for_one_confirmation_which_can_be_undone(fight, table):
    fight.strike(HIT)
    assert damage(fight, WOLF) == 0
    step = fight.confirm()
    assert (damage(fight, WOLF), fight.battle.pending) == (3, {})
    steps.undo(fight.referee, step)
    assert damage(fight, WOLF) == 0
    assert [each.amount for each in fight.battle.pending.values()] == [3]
    assert "Undone by Rhea" in table.log_of(table.player)


def test_a_step_that_later_ones_depend_on_is_not_undone(fight):
    strike = fight.strike(HIT)
    fight.confirm()
    with pytest.raises(RuleError, match="later steps first"):
        steps.undo(fight.referee, strike)
    assert damage(fight, WOLF) == 3


def test_a_player_may_take_back_a_move_but_not_a_roll(fight, table):
    steps.undo(table.player, fight.move(HERO, "take-defensive-action"))
    assert fight.fighter(HERO).actions == 3
    with pytest.raises(PermissionDenied):
        steps.undo(table.player, fight.strike(MISS))


def test_a_player_keeps_to_their_turn_and_their_actions(fight):
    with pytest.raises(RuleError, match="not Joringel’s turn"):
        fight.move(OTHER, "gear:broadsword", HIT)
    fight.strike(MISS)
    with pytest.raises(RuleError, match="more than is left"):
        fight.strike(HIT)


def test_the_referee_may_act_out_of_turn_and_the_log_says_so(fight, table):
    fight.move(WOLF, "own:1", MISS)
    assert "The referee allows it." in table.log_of(table.player)


def test_the_referee_overrules_a_roll_and_the_log_keeps_both(fight, table):
    step = fight.strike(MISS)
    verdicts = acting.verdict_field(fight.referee, step).options
    critical = next(each for each in verdicts if "Critical" in each.label)
    acting.overrule(fight.referee, step, {"verdict": critical.value}, RandomDice(1))
    assert [each.amount for each in fight.battle.pending.values()] == [4]
    assert fight.fighter(HERO).actions == 1
    log = table.log_of(table.player)
    assert "Overruled by Rhea" in log
    assert "The referee overrules Fail, and makes it Critical" in log


def test_the_referee_changes_or_waives_pending_damage(fight, table):
    adjusting.overrule_pending(fight.referee, fight.price(HERO, 3), {"amount": "1"})
    fight.confirm()
    adjusting.overrule_pending(fight.referee, fight.price(HERO, 2), {"waive": "1"})
    assert (damage(fight, HERO, "mental"), fight.battle.pending) == (1, {})
    log = table.log_of(table.player)
    assert "makes it 1 for Jorinde" in log
    assert "waives this for Jorinde" in log


def test_players_see_an_enemys_state_in_words_and_not_its_numbers(fight, table):
    fight.strike(HIT)
    fight.confirm()
    seen = fight.page(table.player)
    assert "Badly wounded" in seen
    assert "3/4" not in seen
    assert "3/4" in fight.page(table.referee)


def test_a_hidden_combatant_reaches_no_player_until_revealed(fight, table):
    seat = add_npc(table.campaign, sheet_of("aspects", "Baba Yaga"), "Made")
    mustering.add_seats(fight.referee, [seat], dice=RandomDice(1))
    adjusting.give_turn(fight.referee, "5", RandomDice(1))
    fight.move("5", "bare:spiritual", [7, 7, 7, 7], [HERO], modifier="20")

    def seen():
        client = table.player.client
        urls = (table.url("conflict"), table.url("table"), table.url("log"))
        history = " ".join(table.hero.revisions.values_list("what", flat=True))
        return history + "".join(client.get(url).text for url in urls)

    assert "damage from someone unseen" in seen()
    assert "Baba Yaga" not in seen()
    fight.confirm()
    adjusting.give_turn(fight.referee, HERO, RandomDice(1))
    form = table.player.client.get(table.url("conflict-move", HERO), {"move": "bare:social"})
    assert "Wolf 1" in form.text
    assert "Baba Yaga" not in seen() + form.text
    with pytest.raises(RuleError, match="from those offered"):
        fight.strike(HIT, at="5")
    adjusting.adjust(fight.referee, "5", {"hidden": "0"})
    assert "Baba Yaga appears." in seen()


def test_a_condition_runs_out_after_its_rounds(fight):
    adjusting.adjust(fight.referee, WOLF, {"condition": "Entangled", "rounds": "2"})
    fight.next(4)
    assert fight.fighter(WOLF).conditions["entangled"].rounds == 1
    fight.next(4)
    assert fight.fighter(WOLF).conditions == {}


def test_a_form_left_open_does_not_give_back_spent_actions(fight):
    fight.strike(MISS)
    typed = {"actions": "3", "was:actions": "3", "initiative": "40", "was:initiative": "28"}
    adjusting.adjust(fight.referee, HERO, typed)
    assert (fight.fighter(HERO).actions, fight.fighter(HERO).initiative) == (1, 40)


def test_a_paused_fight_waits_through_another_and_goes_on_where_it_was(fight, table):
    fight.strike(HIT)
    first = fight.scene.fight
    running.pause(fight.referee)
    mustering.open_fight(fight.referee, "A quarrel")
    with pytest.raises(RuleError, match="A quarrel"):
        running.resume(fight.referee, first)
    running.end(fight.referee, RandomDice(1))
    running.resume(fight.referee, first)
    fight.confirm()
    assert (fight.battle.turn, fight.fighter(HERO).actions, damage(fight, WOLF)) == (HERO, 1, 3)


def test_ending_a_fight_sets_its_pack_aside_and_can_be_taken_back(fight, table):
    fight.strike(HIT)
    with pytest.raises(RuleError, match="still waits"):
        running.end(fight.referee, RandomDice(1))
    fight.confirm()
    running.end(fight.referee, RandomDice(1))
    assert not table.campaign.npcs().exists()
    assert "7.5 seconds" in table.log_of(table.player)
    running.resume(fight.referee, Fight.objects.get())
    assert (table.campaign.npcs().count(), damage(fight, WOLF)) == (2, 3)


def test_a_hero_who_leaves_the_table_leaves_the_fight(fight, table):
    fight.price(HERO, 1)
    seating.unseat(table.campaign.seats.get(character=table.hero))
    fight.next()
    assert (list(fight.battle.fighters), fight.battle.turn) == ([OTHER, WOLF, SECOND_WOLF], OTHER)
    assert not list(errands(table.player))


def test_table_talk_beside_a_fight_holds_only_what_the_reader_may_see(fight, table):
    table.say(table.player, "Mind the teeth")
    table.say(table.player, "/gmroll 2d6 Zwirnknaul")
    talk = {m: fight.page(m).partition("Table talk")[2] for m in (table.other, table.referee)}
    assert "Mind the teeth" in talk[table.other]
    assert ["Zwirnknaul" in each for each in talk.values()] == [False, True]
    assert "initiative" not in talk[table.referee]
    assert 'id="composer"' not in fight.page(table.spectator)


def test_a_player_with_no_actions_left_is_offered_only_what_is_free(fight, table):
    assert "Confound" in fight.page(table.player)
    fight.strike(MISS)
    fight.move(HERO, "minor-action", MISS)
    assert fight.fighter(HERO).actions == 0
    assert "Confound" not in fight.page(table.player)


def test_a_turn_is_an_errand_for_whoever_plays_it(fight, table):
    def called():
        members = (table.player, table.other, table.referee)
        return [[errand.text for errand in errands(member)] for member in members]

    assert called() == [["It is Jorinde’s turn"], [], []]
    fight.next(2)
    assert called() == [[], [], ["It is Wolf 1’s turn"]]
    assert "Wolf 1’s turn" in table.spectator.client.get(table.url("table")).text


def test_a_repeated_submission_rolls_once(fight, table):
    url = table.url("conflict-move", HERO) + "?move=bare:social"
    for _ in range(2):
        response = table.player.client.post(url, {"go": "1", "key": "k"}, headers=HTMX)
        assert "Back to the fight" in response.text
    assert fight.scene.fight.steps.filter(what__contains="Shame").count() == 1


def test_bad_zones_are_refused_and_kept_on_the_form(fight, table):
    typed = {"zones": "Gate: 0\nthe yard"}
    response = table.referee.client.post(table.url("conflict-ground"), typed)
    assert response.status_code == 422
    assert "Gate: 0\nthe yard" in response.text
    assert [zone.name for zone in fight.battle.zones] == ["The ford"]


def test_a_fight_holds_sixty_and_its_page_costs_no_more_queries_for_it(fight, table):
    def queries():
        fight.page(table.referee)
        with CaptureQueriesContext(connection) as made:
            fight.page(table.referee)
        return len(made)

    few = queries()
    mustering.add_sheets(fight.referee, [table.game.sheet(name="Rat")] * 56)
    assert queries() == few
    with pytest.raises(RuleError, match="60 combatants"):
        mustering.add_foes(fight.referee, "wolf", 1, RandomDice(1))


def test_two_confirmations_at_once_deal_the_damage_once(committed):
    fight = Skirmish(Table())
    wish = acting.Wish(pending=fight.price(HERO, 2))
    members = (fight.referee, fight.table.player)
    results = race(*(lambda m=m: acting.perform(m, wish, ScriptedDice([])) for m in members))
    assert sum(isinstance(each, RuleError) for each in results) == 1
    assert damage(fight, HERO, "mental") == 2


@pytest.mark.needs(feature=Conflict)
def test_every_move_of_every_game_draws_its_form(any_table):
    referee = any_table.referee
    demo.dress(referee, RandomDice(1))
    running.resume(referee, Fight.objects.get())
    scene = Scene.running(any_table.campaign)
    for move in acting.moves_for(referee, scene, scene.battle.fighters[HERO]):
        form = referee.client.get(
            any_table.url("conflict-move", HERO), {"move": move.key}, headers=HTMX
        )
        assert 'name="go"' in form.text, move.key


def test_a_rider_moves_with_a_craft_and_is_set_down_where_it_leaves(classic_table):
    referee, campaign = classic_table.referee, classic_table.campaign
    mustering.open_fight(referee)
    mustering.add_foes(referee, "vehicle:ground-car", 1, RandomDice(1), side="heroes")
    adjusting.adjust(referee, HERO, {"berth": "3:driver"})
    adjusting.adjust(referee, "3", {"position": "40"})
    battle = Scene.running(campaign).battle
    assert battle.distance(battle.fighters[HERO], battle.fighters[OTHER]) == 40
    assert (
        "Ground Car: Driver" in classic_table.player.client.get(classic_table.url("conflict")).text
    )
    assert not campaign.npcs().exists()
    adjusting.remove(referee, "3")
    rider = Scene.running(campaign).battle.fighters[HERO]
    assert (rider.position, rider.aboard) == (40, "")


def test_a_hidden_attacker_who_leaves_is_still_not_named(fight, table):
    mustering.add_foes(fight.referee, "wood-witch", 1, RandomDice(1), hidden=True)
    fight.move("5", "own:1", [7, 7, 7, 7], [HERO], modifier="20")
    adjusting.remove(fight.referee, "5")
    assert "damage from someone unseen" in fight.page(table.player)
    assert "Witch" not in fight.page(table.player) + table.log_of(table.player)
