"""Expected values are the Worlds chapter's, written out again without the fixtures."""

from collections import Counter

import pytest

from rules.engine import hexes
from rules.engine.dice import RandomDice, ScriptedDice
from rules.engine.errors import RuleError
from rules.games.classic.game import GAME
from rules.games.classic.worlds import World
from rules.games.classic.worlds.explaining import explain, profile_line
from rules.games.classic.worlds.rolling import roll_world
from rules.games.classic.worlds.routes import routes_among
from rules.games.classic.worlds.surveying import survey

USUAL = {"density": "standard", "amber": "some", "polities": True}


@pytest.fixture(scope="module")
def book():
    return GAME.read_book()


@pytest.fixture(scope="module")
def thousands(book):
    return [roll_world(book, RandomDice(seed), "0101", "", "all") for seed in range(5000)]


def codes_by_the_book(world):
    size, air, water, people, government, law, tech = world.figures.values()
    earned = {
        "Ag": 4 <= air <= 9 and 4 <= water <= 8 and 5 <= people <= 7,
        "As": size == air == water == 0,
        "Ba": people == government == law == 0,
        "De": air >= 2 and water == 0,
        "Fl": air >= 10 and water >= 1,
        "Ga": air in (5, 6, 8) and 4 <= water <= 9 and 4 <= people <= 8,
        "Hi": people >= 9,
        "Ht": tech >= 12,
        "Ic": air <= 1 and water >= 1,
        "In": air in (0, 1, 2, 4, 7, 9) and people >= 9,
        "Lo": 1 <= people <= 3,
        "Lt": tech <= 5,
        "Na": air <= 3 and water <= 3 and people >= 6,
        "Ni": 4 <= people <= 6,
        "Po": 2 <= air <= 5 and water <= 3,
        "Ri": air in (6, 8) and 6 <= people <= 8,
        "Wa": water == 10,
        "Va": air == 0,
    }
    return {code for code, is_earned in earned.items() if is_earned}


def could_throw(value, modifier, most=99):
    return value in {min(max(total + modifier, 0), most) for total in range(2, 13)}


def test_nature_obeys_the_book(thousands):
    for world in thousands:
        size, air, water, people, *_ = world.figures.values()
        assert 0 <= size <= 10
        assert could_throw(air, size - 7, 15) if size else air == 0
        dry = -4 * (air in (0, 1, 10, 11, 12)) - 2 * (air == 14)
        assert could_throw(water, size - 7 + dry, 10) if size > 1 else water == 0
        kind = 3 * (air == 6) + (air in (5, 8)) - 2 * (air >= 10) - (size <= 2)
        assert could_throw(people, kind - 2 - 2 * (water == 0 and air < 3), 10)


def test_society_obeys_the_book(thousands):
    for world in thousands:
        size, air, water, people, government, law, tech = world.figures.values()
        ports = {"XXXEEDDCCBBA"[min(max(total - 7 + people, 0), 11)] for total in range(2, 13)}
        assert world.starport in ports
        if not people:
            assert government == law == tech == world.multiplier == 0
            continue
        assert could_throw(government, people - 7, 15)
        assert could_throw(law, government - 7) if government else law == 0
        assert 1 <= world.multiplier <= 10
        modifier = (
            {"A": 6, "B": 4, "C": 2, "X": -4}.get(world.starport, 0)
            + (size <= 1)
            + (size <= 4)
            + (air <= 3 or air >= 10)
            + {0: 1, 9: 1, 10: 2}.get(water, 0)
            + {6: 0, 7: 0, 8: 0, 10: 2}.get(people, 1)
            + {0: 1, 5: 1, 7: 2, 13: -2, 14: -2}.get(government, 0)
        )
        least = max(
            4 * (water in (0, 10) and people >= 6),
            5 * (air in (4, 7, 9)),
            7 * (air <= 3 or 10 <= air <= 12 or (air in (13, 14) and water == 10)),
        )
        assert tech in {max(face + modifier, least) for face in range(1, 7)}


def test_codes_bases_belts_and_zones_obey_the_book(thousands):
    for world in thousands:
        assert set(world.trade_codes) == codes_by_the_book(world)
        assert "N" not in world.bases or world.starport in "AB"
        assert "S" not in world.bases or world.starport in "ABCD"
        assert "C" not in world.bases or (world.starport != "A" and "N" not in world.bases)
        assert (world.size == 0) <= world.belts <= 3
        assert 0 <= world.gas_giants <= 4
        risky = world.atmosphere >= 10 or world.government in (0, 7, 10)
        assert world.zone == ("A" if risky or not 0 < world.law_level < 9 else "")
    assert len({code for world in thousands for code in world.trade_codes}) == 18


@pytest.mark.parametrize(
    ("ports", "base", "ways"),
    [
        ("AB", "N", 15),
        ("A", "S", 6),
        ("B", "S", 10),
        ("C", "S", 15),
        ("D", "S", 21),
        ("EX", "C", 1),
    ],
)
def test_bases_are_as_common_as_their_throws(thousands, ports, base, ways):
    found = Counter(base in world.bases for world in thousands if world.starport in ports)
    chance, tries = ways / 36, found.total()
    assert abs(found[True] - chance * tries) < 4 * (tries * chance * (1 - chance)) ** 0.5


def test_a_world_follows_its_dice(book):
    dice = ScriptedDice.from_text("5 5 2 3 3 3 3 4 4 4 2 2 3 5 2 3 3 1 2 6 6 5 4 4 4 4")
    world = roll_world(book, dice, "0204", "Halvard")
    dice.finish()
    assert profile_line(world) == "Halvard 0204 B867856-7 N Ga Ri 403 Na"
    assert world.people == 400_000_000


def test_a_profile_is_explained_and_unknown_digits_stay_unknown(book):
    world = World(hex="0101", uwp="?9A0?FJ-?", remarks=("De", "Tz"), pbg="?02")
    names = {reading.label: reading.name for reading in explain(book, world)}
    assert names == {
        "Starport": "Unknown",
        "Size": "14,400 km across",
        "Atmosphere": "Exotic",
        "Hydrographics": "0–5% covered",
        "Population": "Unknown",
        "Government": "Totalitarian oligarchy",
        "Law level": "Extreme law",
        "Tech level": "Unknown",
        "Trade code": "Desert",
        "Other remarks": "Tz",
        "System": "2 gas giants and no planetoid belts",
    }
    assert (world.law_level, world.people) == (18, None)


@pytest.mark.parametrize(("density", "sixths"), [("rift", 1), ("standard", 3), ("dense", 4)])
def test_a_sector_has_its_share_of_stars_each_with_its_own_name(book, density, sixths):
    found = survey(book, RandomDice(7), 32, 40, USUAL | {"density": density})
    assert abs(len(found.worlds) - 1280 * sixths / 6) < 70
    assert len({world.name for world in found.worlds}) == len(found.worlds)
    assert {world.polity for world in found.worlds} == {"", *found.polities}
    assert len(found.subsectors) == 16
    places = {world.hex for world in found.worlds}
    for start, end, kind in found.routes:
        assert {start, end} <= places
        assert hexes.distance(start, end) <= (2 if kind == "trade" else 4)


def worlds(*lines):
    return [
        World(hex=place, uwp=f"{port}555555-5", remarks=(code,), zone="".join(zone))
        for place, port, code, *zone in map(str.split, lines)
    ]


def test_a_trade_route_needs_partners_within_four_parsecs_and_short_jumps(book):
    ends = ("0101 C In", "0105 C De")
    legs = [("0101", "0103", "trade"), ("0103", "0105", "trade")]
    assert routes_among(book, worlds(*ends, "0103 C Lo")) == legs
    assert routes_among(book, worlds(*ends)) == []
    assert routes_among(book, worlds(*ends, "0103 C Lo R")) == []
    assert routes_among(book, worlds("0101 C In", "0102 C Ag")) == []
    assert routes_among(book, worlds("0101 C Ri", "0103 C Lo", "0105 C Lo", "0106 C Wa")) == []


def test_communications_join_the_best_ports_without_loops(book):
    found = routes_among(book, worlds("0101 A Lo", "0102 A Lo", "0104 A Lo", "0103 D Lo"))
    assert [route[:2] for route in found] == [("0101", "0102"), ("0102", "0104")]


def test_even_columns_sit_lower():
    assert set(hexes.within("0303", 1)) == {"0302", "0304", "0202", "0203", "0402", "0403"}
    assert set(hexes.within("0403", 1)) == {"0402", "0404", "0303", "0304", "0503", "0504"}
    assert len(hexes.within("1620", 3)) == 6 + 12 + 18
    assert [hexes.subsector_of(code) for code in ("0810", "0910", "0811", "3240")] == [*"ABEP"]


def test_distance_is_the_fewest_steps_between_neighbours():
    for way in hexes.spread("0607", lambda code: hexes.within(code, 1)):
        assert hexes.distance("0607", way[-1]) == len(way) - 1


@pytest.mark.parametrize("code", ["0000", "3301", "0141", "101", "01O1", "０１０１"])
def test_a_hex_lies_in_the_sector(code):
    with pytest.raises(RuleError, match="0101 to 3240"):
        hexes.checked(code)
