import pytest

from rules.engine.dice import RandomDice, ScriptedDice
from rules.engine.errors import RuleError
from rules.games.universe.kinds import Environ
from rules.games.universe.worlds import encounters, geography, kinds, marching, rolling, settling
from rules.games.universe.worlds.system import Body, Deposit, System
from tests.games.universe.spacefaring import book, colony, generate, system, texts

ENVIRONS = (1, 2, 6, 10, 18, 26, 38, 50, 66, 82)
MOST_MOONS = (0, 0, 0, 1, 2, 3, 4, 5, 6, 7)
ROOM = {
    "water": 1000,
    "water-with-minor-islands": 10**5,
    "water-with-major-islands": 10**7,
    "water-with-land": 10**8,
    "land-with-major-water": 10**9,
    "land-with-minor-water": 10**7,
    "land": 10**4,
}
BARE = ("volcanic", "craters", "barren", "ice")


@pytest.mark.parametrize(
    ("kind", "count"),
    [
        (kinds.Orbit, 12),
        (kinds.StarClass, 5),
        (kinds.Atmosphere, 7),
        (kinds.WaterMix, 7),
        (kinds.Settlement, 12),
        (kinds.LawLevel, 6),
        (kinds.Spaceport, 7),
        (kinds.CivLevel, 8),
        (kinds.EncounterPlace, 8),
    ],
)
def test_the_book_s_counts(kind, count):
    assert len(book().all(kind)) == count


def test_the_resource_table_covers_every_roll_once():
    finds = [find for resource in book().all(kinds.Resource) for find in resource.finds]
    assert sorted(n for find in finds for n in range(find.low, find.high + 1)) == [*range(1, 151)]


def check_geography(body):
    if body.form != "globe":
        assert (body.regions, body.atmosphere, body.type) == ((), "none", "hostile")
        return
    assert len(body.regions) == ENVIRONS[body.size]
    assert body.size > 1 or body.atmosphere == "none"
    assert not body.water or (body.atmosphere != "none" and 0 <= body.temperature <= 125)
    for mix, environ, people in set(body.regions):
        is_bare = environ.startswith(BARE)
        assert people <= (100 if mix == "land" and is_bare else ROOM[mix])
        assert body.water or mix == "land"
        assert is_bare or body.atmosphere != "none"
        assert body.size < 7 or not environ.endswith("peaks")
        assert body.size < 9 or not environ.endswith("mountains")
    assert sum(region.people for region in body.regions) <= body.population


def test_two_thousand_star_systems_are_legal():
    rules, dice, seen = book(), RandomDice(11), set()
    statuses = {
        (each.slug, row.population, row.law, row.port, civ)
        for each in rules.all(kinds.Settlement)
        for row in each.rows
        for civ in range(row.civ_low, row.civ_high + 1)
    }
    for number in range(2000):
        star = rolling.with_planets(rules, dice, rolling.roll_star(rules, dice), range(1, 13))
        assert star.from_sol <= 30
        for body in star.bodies:
            check_geography(body)
            assert (body.status, body.population, body.law, body.port, body.civ) in statuses
            planet = star.body(str(body.orbit))
            assert body.moon <= MOST_MOONS[planet.size]
            assert not body.moon or body.size < planet.size
            rolls = sum(1 + deposit.abundant for deposit in body.deposits)
            size = 4 if body.form == "belt" else body.size
            assert body.form == "ring" or rolls == size + 8 * body.rich
            assert all(n <= len(body.regions) for each in body.deposits for n in each.environs)
            seen |= {body.form, body.status, body.atmosphere}
        if number % 20 == 0:
            assert System.model_validate_json(star.model_dump_json(exclude_defaults=True)) == star
    assert len(seen) == 3 + 12 + 7


def test_a_size_four_world_has_the_book_s_rings():
    assert sorted(geography.warmth_of(book(), colony())) == [25] * 2 + [50] * 8 + [75] * 8


def test_a_34_on_the_first_column_is_barren_peaks():
    body = colony(size=3, temperature=0)
    faces = [1] * 10 + [34] * 10
    laid = geography.with_environs(book(), ScriptedDice(faces), body)
    assert laid.regions[0][:2] == ("water-with-major-islands", "barren-peaks")


def test_a_repeat_fills_the_rest_of_its_column():
    body = Body(orbit=1, size=3, type="hostile", atmosphere="poison", temperature=200)
    laid = geography.with_environs(book(), ScriptedDice([30, 7, 70]), body)
    assert [each.environ for each in laid.regions] == ["craters-flat"] + ["barren-flat"] * 9


def test_the_worked_development_value_and_its_row():
    body = colony(atmosphere="thin", temperature=75, rich=True)
    assert settling.development_value(book(), body, 20) == 16
    made = settling.with_colony(book(), ScriptedDice([5, 5, 3]), body, 20)
    figures = made.status, made.population, made.law, made.port, made.civ
    assert figures == ("minor-state", 10**9, 4, 3, 8)


def test_a_rich_world_halves_a_negative_sum_toward_zero():
    body = Body(orbit=1, size=5, type="hostile", atmosphere="corrosive", temperature=200, rich=True)
    assert settling.development_value(book(), body, 0) == -1


def test_chromium_at_civ_five_makes_armor_only_with_iron():
    chromium, lode = book().get(kinds.Resource, "chromium"), Deposit(resource="iron")
    assert (chromium.found, chromium.refined, chromium.partly_found) == (5, 4, 3)
    assert settling.products_of(chromium, colony()) == []
    assert settling.products_of(chromium, colony(deposits=(lode,))) == ["impact armor"]


def test_the_hostile_zone_reads_row_ten_without_a_second_die():
    dice = RandomDice(3)
    planets = [rolling.roll_planet(book(), dice, system("Ember", 9, 0, 0), 11) for _ in range(200)]
    assert {(p.size, p.type) for p in planets if p.type != "hostile"} == {(7, "tolerable")}


def test_a_binary_star_keeps_to_its_orbits_and_a_seed_repeats():
    made = [generate("star-system", seed=n, binary="alpha-centauri-a", star="g") for n in range(20)]
    assert {world["orbit"] for each in made for world in each.records[0]["worlds"]} == {1, 2}
    first = made[0].records[0]
    assert (first["name"], first["x"], first["y"], first["z"]) == ("Alpha Centauri A", -2, -1, -4)
    assert generate("star-system", seed=5) == generate("star-system", seed=5)


@pytest.mark.parametrize(("terrain", "g", "km"), [(2, 1.7, 15), (1, 1, 50), (1, 0.2, 125)])
def test_a_day_s_march(terrain, g, km):
    assert marching.daily_km(terrain, g) == km


def test_a_load_halves_a_march_and_then_stops_it():
    asked = {"environ": "light-vegetation-mountains", "size": "size-8", "strength": 6, "km": 30}
    assert texts(generate("journey", load=3, **asked))["Time"] == "1 day 12 hours"
    assert texts(generate("journey", load=12, **asked))["A day's march"] == "7.5 km"
    with pytest.raises(RuleError, match="too heavy"):
        generate("journey", load=13, **asked)


@pytest.mark.parametrize(
    ("level", "rate"), [(0, "8.3 km"), (2, "25 km"), (3, "50 km"), (5, "100 km")]
)
def test_a_suit_slows_or_speeds_a_march(level, rate):
    """Below its Encumbrance Rating of 3, the suit's 18 kg halve a march at Strength 6 (26.5)."""
    asked = {"environ": "barren-flat", "suit": "impact-armor-civ-7", "body_armor": level}
    assert texts(generate("journey", **asked))["A day's march"] == rate


def test_skill_in_augmented_armor_adds_to_a_marcher_s_strength():
    asked = {"suit": "impact-armor-civ-7", "body_armor": 5, "strength": 6}
    burdens = [texts(generate("journey", load=load, **asked))["Load"] for load in (8, 9)]
    assert burdens == ["Unhindered", "Hindered"]


def test_boats_keep_to_water_and_aircraft_go_anywhere():
    for vehicle, environ, time in (
        ("amphibian", "water-surface", "4 hours"),
        ("sailing-ship", "inland-water", "10 hours"),
        ("helicopter", "forest-peaks", "1 hour"),
    ):
        assert texts(generate("journey", vehicle=vehicle, environ=environ))["Time"] == time
    with pytest.raises(RuleError, match="cannot cross"):
        generate("journey", vehicle="sailing-ship", environ="barren-flat")


def test_the_worked_creature_value():
    woods = book().get(Environ, "woods-hills")
    assert encounters.creature_value(woods, {"fast": True, "danger": 2}) == 2
    asked = {"environ": "woods-hills", "fast": 1, "danger": 2}
    assert texts(generate("encounters", [12, 82, 100], **asked)) == {"Quiet": "3 of 3 rolls"}
    assert "Common creature" in texts(generate("encounters", [100, 100, 13, 1], **asked))


def test_space_is_checked_daily_and_passengers_meet_nothing():
    met = generate("encounters", [1, 7], place="deep-space", days=2, passengers=1)
    assert texts(met) == {"Quiet": "2 of 2 rolls"}


def test_federal_agents_need_law_level_two():
    assert "Federal agents" not in texts(generate("encounters", [1, 99, 99], place="city", law=1))
    assert "Federal agents" in texts(generate("encounters", [1, 1, 99, 99], place="city", law=2))


def test_an_unavoidable_rare_accident_adds_eleven():
    met = generate("encounters", [10, 2, 3, 4], place="deep-space")
    assert "18 on the Hit Table" in met.findings[0].detail


def test_every_place_can_be_rolled_for_a_month():
    for place in book().all(kinds.EncounterPlace):
        met = generate("encounters", place=place.slug, days=30)
        assert all(finding.label and finding.text for finding in met.findings)


def test_a_passer_by_keeps_to_the_grades():
    for seed in range(20):
        made = generate("passer-by", seed=seed, strength="good", mental_power="exceptional")
        scores = made.findings[0].sheet["scores"]
        assert (scores["strength"] in (7, 8, 9), scores["mental-power"]) == (True, 6)
