import pytest

from rules.engine.dice import RandomDice, ScriptedDice
from rules.engine.errors import RuleError
from rules.games.coda import advice, vitals
from rules.games.coda.combat import arms
from rules.games.coda.game import GAME
from rules.games.coda.kinds import Background
from rules.games.coda.naming import listed, skill_name
from rules.games.coda.sheet import ATTRIBUTES, CodaSheet
from tests.games.coda.making import barred, begin, book, rules_with, say

SCORES = dict(zip(ATTRIBUTES, (12, 9, 10, 7, 7, 5), strict=True))
EVERY_OPTION = dict.fromkeys(
    ("free_picks", "free_specialty", "background_edges", "edge_trades"), True
)


def named(rules=None):
    return say(begin("create", CodaSheet(), rules), name="Tam")


def at_native_skills(rules=None):
    run = say(say(named(rules), "pick"), **SCORES)
    return say(say(run, **{"pick:strength": 1, "pick:agility": 1}), "stamina")


def at_background(rules=None):
    return say(at_native_skills(rules), **{"language-native-tongue": 6, "knowledge-history": 4})


def picks_in(sheet):
    return sum(each.ranks + len(listed(each.specialties)) for each in sheet.skills.values())


def advice_on(rules, sheet):
    checks = (advice.on_scores, advice.on_skills, advice.on_traits)
    return [line for check in checks for line in check(rules, sheet)]


@pytest.mark.parametrize(
    ("change", "refusal"),
    [
        ({"strength": 11}, "Points left to add: 1"),
        ({"vitality": 11}, "2 too many"),
        ({"intellect": 3, "vitality": 11}, "none can be lowered"),
        ({"strength": 13, "vitality": 8}, "from 2 to 12"),
    ],
)
def test_picked_scores_must_add_up(change, refusal):
    with pytest.raises(RuleError, match=refusal):
        say(say(named(), "pick"), **SCORES | change)


def test_rolled_scores_are_the_best_six_of_nine():
    faces = [1, 1, 6, 6, 2, 2, 5, 5, 1, 2, 4, 4, 3, 3, 3, 4, 4, 5]
    run = say(named(), "roll", dice=ScriptedDice(faces))
    assert [field.default for field in run.prompt.fields] == [12, 10, 9, 8, 7, 6]
    with pytest.raises(RuleError, match="too many"):
        say(run, intellect=7)


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [
        ({"knowledge-law": 6}, "Spend 4 more picks"),
        ({"knowledge-law": 6, "knowledge-nature": 5}, "1 pick more than your 10"),
        ({"knowledge-law": 7}, "from 0 to 6"),
        ({"knowledge-law-specialties": "Tolls"}, "needs a rank first"),
        ({"own-language-1": 2}, "Name the Language skill"),
        ({"own-knowledge-1": 2, "own-knowledge-1-name": "law", "knowledge-law": 1}, "twice"),
    ],
)
def test_native_picks_are_twice_intellect_and_explain_their_limits(typed, refusal):
    with pytest.raises(RuleError, match=refusal):
        say(at_native_skills(), **typed)


def test_a_human_soldier_is_made_by_hand():
    run = say(say(at_background(), "human", "farm-child"))
    say(say(run, "willpower"), observe=2)
    say(run, "stubborn", "edge")
    assert barred(run)["foresight"] == "needs Intellect 12+ and Wisdom 5+."
    say(run, "hardy", "mercenary", "man-at-arms")
    say(
        run,
        **{
            "unarmed-combat-brawling": 3,
            "own-armed-combat-1": 2,
            "own-armed-combat-1-name": "Staves",
        },
    )
    assert barred(run)["hardy"] == "already taken."
    say(run, "courageous")
    assert barred(run)["mercenary-favored-weapon"] == "needs Combat skills 6+."
    sheet = say(say(run, "mercenary-evasion"), **{"pick:Longsword": 1}).tale.sheet
    assert arms.weapons(book(), sheet)[0].name == "Longsword"
    assert run.prompt is None
    assert picks_in(sheet) == 10 + 6 + 2 + 20
    assert sheet.ranks(skill_name("Armed Combat: Staves")) == 2
    assert (vitals.courage(book(), sheet), vitals.reaction(book(), sheet, "willpower")) == (4, 3)
    assert (vitals.health(book(), sheet), vitals.courage_limit(book(), sheet)) == (12, 6)


def test_a_race_adjusts_scores_past_the_cap_and_rules_out_a_flaw():
    run = say(say(at_background(), "dwarf", "forge-born"))
    assert run.tale.sheet.scores["strength"] == 13
    assert barred(run)["night-blind"] == "cannot go with Night Vision."


def test_humans_alone_have_no_gifts():
    run = say(say(at_background(rules_with(other_races=False)), "farm-child"))
    assert (run.prompt.key, run.tale.sheet.raised) == ("background-flaw", {})


@pytest.mark.parametrize("era", ["archaic", "high-tech"])
@pytest.mark.slow
def test_thousands_of_generated_characters_pass_a_players_validation(era):
    """Each answer goes through the wizard's own checks. The totals are then counted afresh."""
    dice, rules = RandomDice(1), rules_with(era=era)
    for _ in range(1000):
        sheet = GAME.generate(rules, dice)
        born = rules.get(Background, sheet.background)
        budget = (
            2 * (sheet.scores["intellect"] - born.adjustment("intellect")) + 26 + 2 * born.human
        )
        assert budget <= picks_in(sheet) <= budget + len(sheet.flaws)
        assert max(each.ranks for each in sheet.skills.values()) <= 6
        assert (len(sheet.abilities), len(sheet.professions)) == (1, 1)
        assert not advice_on(rules, sheet)


@pytest.mark.parametrize("options", [EVERY_OPTION, {"professions": False, "rank_cap": 3}])
def test_generated_characters_keep_to_the_campaigns_options(options):
    rules, dice = rules_with(**options), RandomDice(2)
    for _ in range(20):
        sheet = GAME.generate(rules, dice)
        assert max(each.ranks for each in sheet.skills.values()) <= rules.options.rank_cap
        assert len(sheet.flaws) <= 4
        assert not advice_on(rules, sheet)


def test_an_npc_is_made_to_order():
    order = {"background": "elf", "profession": "rogue", "advancements": 8}
    sheet = GAME.generate(book(), RandomDice(3), order)
    assert (sheet.background, sheet.professions["1"].slug, sheet.advancements) == (
        "elf",
        "rogue",
        8,
    )
    assert not advice_on(book(), sheet)


def test_a_generated_mercenary_starts_armed():
    hero = GAME.generate(book(), RandomDice(1), {"profession": "mercenary"})
    assert len(arms.weapons(book(), hero)) > 1


def test_the_traits_that_can_be_taken_come_first():
    run = say(say(at_background(), "human", "farm-child"))
    say(say(run, "willpower"), observe=2)
    say(run, "stubborn", "edge")
    for group in {option.group for option in run.prompt.options}:
        closed = [bool(each.barred) for each in run.prompt.options if each.group == group]
        assert closed == sorted(closed)
