import pytest

from rules.engine.dice import RandomDice, ScriptedDice
from rules.engine.errors import RuleError
from rules.engine.fields import read_answer
from rules.engine.generators import Scribe, generators_of
from rules.engine.rulebook import Pack, Rulebook
from rules.games.coda import vitals
from rules.games.coda.builders import creatures, kinds, planets
from rules.games.coda.builders.feature import GENERATORS
from rules.games.coda.combat.feature import CodaConflict
from rules.games.coda.game import GAME
from tests.games.coda.making import begin, book, person, say


def with_entries(run):
    rules = Rulebook(book().options, [*book().packs, Pack(run.tale.entries)])
    rules.check_references(run.tale.entries)
    return rules


def generate(slug, dice, **typed):
    generator = generators_of(GAME.features, book())[slug]
    return generator.make(book(), read_answer(generator.fields(book()), typed), Scribe(dice))


def race(failings=(), abilities=()):
    run = say(begin("build-race", person()), name="Mossfolk")
    for picked in ((), failings, abilities):
        say(run, **{f"pick:{slug}": 1 for slug in picked})
    return run


def test_the_lists_are_as_long_as_the_books():
    counts = {kinds.Form: 7, kinds.Role: 7, kinds.CreatureAbility: 51, kinds.CreatureAction: 21}
    assert {kind: len(book().all(kind)) for kind in counts} == counts


def test_health_and_stamina_cost_eight_picks_and_the_budget_holds():
    run = race()
    assert run.prompt.ledger({"health": "1", "stamina": "1"}).facts[0].value == "8 of 13"
    with pytest.raises(RuleError, match="15 picks, of 13"):
        say(run, strength=3)


def test_a_race_cannot_take_the_name_of_another():
    with pytest.raises(RuleError, match="already have Elf"):
        say(begin("build-race", person()), name="elf")


def test_a_built_race_can_be_played():
    run = say(race(), strength=1, courage=1)
    run.finish(RandomDice(1))
    rules = with_entries(run)
    hero = GAME.generate(rules, RandomDice(2), {"background": "mossfolk"})
    assert hero.background == "mossfolk"
    assert vitals.courage(rules, person(background="mossfolk")) == 4


def test_a_built_creature_joins_a_fight_with_its_role_and_size():
    run = say(begin("build-creature", person()), name="Gloam Cat", role="pouncer", size="large")
    say(run, **{"pick:armor": 1})
    assert run.prompt.ledger({}).facts[0].value == str(3 * (30 + 2) + 3)
    sheet = CodaConflict().recruit(with_entries(say(run)), "gloam-cat", RandomDice(1)).sheet
    assert (sheet.scores["strength"], sheet.scores["agility"], sheet.condition.hide) == (7, 9, 5)


def test_two_creatures_of_tn_five_are_worth_seven():
    assert creatures.experience(5, 2) == 7


def test_a_sparse_sector_may_be_empty():
    found = generate("sector", ScriptedDice([3] + [1] * 8)).records[0]
    assert (found["Location"], found["Systems"]) == ("Deep space", "0 (sparse)")
    assert "Phenomenon 3" in found


def test_a_star_desert_is_sparse_and_has_one_phenomenon():
    found = generate("sector", ScriptedDice([6, 2, 1, 1])).records[0]
    assert found == {
        "Location": "Star desert",
        "Systems": "0 (sparse)",
        "Phenomenon 1": "An installation: a free port",
    }


def test_the_barrier_may_halve_its_systems_and_adds_four_to_an_anomaly():
    seven, past_18, fifteen = [3, 1, 1, 1, 1], [3, 6, 6, 6, 1, 1, 1, 1], [3, 4, 4, 3, 1, 1, 1]
    found = generate("sector", ScriptedDice([1, 1, 3, 2, *seven, *past_18, *fifteen])).records[0]
    assert list(found.values())[1:] == [
        "0 (sparse)",
        "An anomaly: a nebula: the shell of a dying giant",
        "An anomaly: a cosmic string",
        "An anomaly: a flaw in hyperspace: a corridor",
    ]


def test_a_core_ward_sector_is_never_sparse():
    found = generate("sector", ScriptedDice([2, 1, 2] + [1] * 99)).records[0]
    assert found["Systems"] == "3 (moderate)"


@pytest.mark.parametrize(
    ("letter", "faces", "life"),
    [("M", [6, 6], "native people"), ("L", [5, 5], "native life"), ("K", [5, 5], "")],
)
def test_life_is_rolled_by_class(letter, faces, life):
    assert planets.roll_life(Scribe(ScriptedDice(faces)), letter) == life


def test_a_lifeless_planet_is_desert_and_grows_nothing():
    found = generate("world", ScriptedDice([3] * 60), life="no").records[0]
    assert (found["Land"], "Crops" in found) == ("Desert 100%", False)


def test_a_red_giant_thins_the_air_and_dries_the_seas():
    found = generate("world", ScriptedDice([3] * 60), star="red-giant").records[0]
    assert (found["Atmosphere"], found["Water"]) == ("Thin", "44%")


def test_a_planet_with_under_a_fifth_of_water_is_class_h():
    faces = [3, 3, 3, 3, 1, 1, 1, 1, 1] + [3] * 60
    assert generate("world", ScriptedDice(faces)).title == "A class H planet"


def test_a_moon_too_large_is_rolled_again():
    faces = [3] * 13 + [5, 6, 2, 2] + [3] * 30
    assert generate("world", ScriptedDice(faces), life="no").records[0]["Moons"] == (
        "Class F, size 3"
    )


def test_rule_by_many_has_a_size_and_the_two_motives_differ():
    found = generate("culture", ScriptedDice([1, 1, 1, 1, 1, 1, 2, 1, 1, 4, 7, 2, 3] + [1] * 20))
    assert found.records[0]["Government"] == "Rule by many: democracy: a council of 7"
    assert found.records[0]["Second motive"].startswith("Art")


def test_a_creature_buys_reactions_health_and_abilities_of_varying_price():
    run = say(begin("build-creature", person()), name="Cairn", form="mineral", role="grazer")
    say(run, **{f"pick:{slug}": 1 for slug in ("mineral-body", "armor", "ganglia", "immunity")})
    bought = {"swiftness": "1", "health": "2", "varied": "18"}
    picks = 3 * 25 + 2 * 5 + 2 + 5 + 2 + 3 * 2 + 18
    assert [f.value for f in run.prompt.ledger(bought).facts[:2]] == [str(picks), str(picks // 3)]
    (foe,) = say(run, **bought).tale.entries
    assert {each.figure: each.amount for each in foe.raised} == {"swiftness": 5, "health": 2}


def test_a_planet_follows_its_tables():
    found = generate("world", ScriptedDice([3] * 60)).records[0]
    expected = {"Gravity": "1 G", "Atmosphere": "Standard", "Water": "64%"}
    assert expected.items() <= found.items()
    assert found["Land"] == "Lakes and rivers 100%"
    assert found["Moons"] == "; ".join(["Class D, size 1"] * 3)
    assert (found["Crops"], found["Medicines"]) == ("Plentiful", "Rare")


@pytest.mark.parametrize("slug", [each.slug for each in GENERATORS])
def test_every_generator_fills_every_line(slug):
    for seed in range(25):
        findings = generate(slug, RandomDice(seed)).findings
        assert findings
        assert all(each.text or each.secret for each in findings)


def test_a_race_pays_for_an_ability_gains_by_a_flaw_and_is_born_with_both():
    run = race(["weak"], ["armor"])
    assert run.prompt.ledger({}).facts[0].value == f"{3 - 2} of 13"
    run.finish(RandomDice(1))
    hero = GAME.generate(with_entries(run), RandomDice(2), {"background": "mossfolk"})
    assert hero.condition.hide == 3
    assert "weak" in [each.slug for each in hero.flaws.values()]


def test_a_dry_metal_world_is_rich_in_metals_and_poor_in_crops():
    assert list(planets.ore_modifiers("Metal-rich", 20).values()) == [-1, 3, -5, 3]
    assert planets.crop_modifier("Metal-rich", -1, 20, "Cold") == -5
