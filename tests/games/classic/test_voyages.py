import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from rules.engine.dice import ScriptedDice
from rules.engine.errors import RuleError
from rules.engine.fields import read_answer
from rules.engine.time import DAY, HOUR
from rules.engine.voyages import Hand, Leap, Port
from rules.games.classic.sheet import ClassicSheet
from rules.games.classic.shipyard.kinds import CommonVessel
from rules.games.classic.voyages.affairs import Notice, Papers, Sentencing, ShipboardTask
from rules.games.classic.voyages.running import ClassicVoyages

VOYAGES = ClassicVoyages()
CR = 100
PRINTED_TRANSITS = """\
1000 10m32s 7m27s 6m5s 5m16s 4m43s 4m18s
10000 33m20s 23m34s 19m15s 16m40s 14m54s 13m36s
100000 1h45m 1h15m 1h1m 52m42s 47m8s 43m2s
160000 2h13m 1h34m 1h17m 1h7m 59m38s 54m26s
320000 3h9m 2h13m 1h49m 1h34m 1h24m 1h17m
480000 3h51m 2h43m 2h13m 1h55m 1h43m 1h34m
640000 4h27m 3h9m 2h34m 2h13m 1h59m 1h49m
800000 4h58m 3h31m 2h52m 2h29m 2h13m 2h2m
960000 5h27m 3h51m 3h9m 2h43m 2h26m 2h13m
1000000 5h33m 3h56m 3h12m 2h47m 2h29m 2h16m
1120000 5h53m 4h9m 3h24m 2h56m 2h38m 2h24m
1280000 6h17m 4h27m 3h38m 3h9m 2h49m 2h34m
1440000 6h40m 4h43m 3h51m 3h20m 2h59m 2h43m
1600000 7h2m 4h58m 4h3m 3h31m 3h9m 2h52m
5000000 12h25m 8h47m 7h10m 6h13m 5h33m 5h4m
10000000 17h34m 12h25m 10h9m 8h47m 7h51m 7h10m
45000000 1d13h 1d2h 21h31m 18h38m 16h40m 15h13m
100000000 2d8h 1d15h 1d8h 1d4h 1d1h 22h41m
255000000 3d17h 2d15h 2d3h 1d20h 1d16h 1d12h
600000000 5d16h 4d0h 3d7h 2d20h 2d13h 2d8h
900000000 6d23h 4d22h 4d0h 3d11h 3d3h 2d20h
1000000000 7d8h 5d4h 4d5h 3d16h 3d7h 3d0h
"""
UNITS = {"d": DAY, "h": HOUR, "m": 60, "s": 1}


def spacer(**skills):
    return ClassicSheet(name="Vega", skills=skills)


def design(book, slug="merchant-trader"):
    return book.get(CommonVessel, slug).design.model_dump(mode="json")


@pytest.fixture
def trader(book):
    return VOYAGES.craft(book, design(book), {})


def test_all_132_transit_times_match_the_printed_table(book):
    rows = [line.split() for line in PRINTED_TRANSITS.splitlines()]
    assert [option.value for option in VOYAGES.distances(book)] == [row[0] for row in rows]
    cells = [(int(km), g, cell) for km, *row in rows for g, cell in enumerate(row, 1)]
    assert len(cells) == 132
    for km, g, cell in cells:
        parts = re.findall(r"(\d+)(\w)", cell)
        printed = sum(int(count) * UNITS[unit] for count, unit in parts)
        assert abs(VOYAGES.transit(book, g, km) - printed) <= UNITS[parts[-1][1]] / 2, (km, g)


def test_the_trader_costs_what_the_book_says_to_keep(book, trader):
    loan, upkeep = VOYAGES.loan(book, trader.price), VOYAGES.upkeep(book, trader)
    assert (loan.instalment, loan.months) == (145_537_50, 480)
    assert upkeep.life_support == (10 * 2000 + 20 * 100) * CR
    assert upkeep.maintenance == 2_910_75


@pytest.mark.parametrize(("days", "fee"), [(0, 100), (6, 100), (6.1, 200), (10, 500)])
def test_berthing_covers_six_days_and_is_then_daily(book, days, fee):
    assert VOYAGES.berthing(book, Port(name="", starport="C"), days * DAY) == fee * CR
    assert VOYAGES.berthing(book, Port(name="", starport="X"), days * DAY) == 0


@pytest.mark.parametrize(
    ("starport", "prices"),
    [("A", [500, 600, 100, 200]), ("C", [100, 200]), ("D", [100, 200]), ("E", [])],
)
def test_ports_sell_the_fuel_of_their_class(book, trader, starport, prices):
    sources = VOYAGES.fuel_sources(book, trader, Port(name="", starport=starport))
    assert [source.price // CR for source in sources if not source.barred] == prices


def test_skimming_needs_scoops_and_takes_a_die_of_hours_for_forty_tons(book, trader):
    def free(craft):
        sources = VOYAGES.fuel_sources(book, craft, Port(name="", gas_giant=True, water=True))
        return [source.slug for source in sources if not source.barred]

    assert free(trader) == ["water", "gas-giant"]
    assert free(replace(trader, scoops=False)) == ["water"]
    assert VOYAGES.fuelling_time(book, "gas-giant", 41, ScriptedDice([2, 5])) == 7 * HOUR


def test_plotting_jump_4_comes_to_no_dm(book):
    assert VOYAGES.plot(book, spacer(navigation=0), 4, 0).odds().success == Fraction(15, 36)


def test_the_odds_of_a_jump_are_those_of_every_way_four_dice_can_fall(book):
    firing = VOYAGES.fire(book, spacer(engineering=2), 0)
    leap = Leap(unrefined=True, plot_months=1, damage={"hits": {"j-drive": 1}})
    totals = (sum(faces) + 2 - 8 - 2 - 1 - 2 for faces in product(range(1, 7), repeat=4))
    ways = Counter("misjump" if t <= 0 else "accurate" if t >= 8 else "inaccurate" for t in totals)
    odds = VOYAGES.jump(book, leap, firing).odds()
    assert {outcome.slug: chance * 1296 for outcome, chance in odds.chances.items()} == ways


@pytest.mark.parametrize(
    ("leap", "outcome"),
    [
        (Leap(), "accurate"),
        (Leap(hasty=True), "inaccurate"),
        (Leap(plot_is_good=False), "misjump"),
    ],
)
def test_the_same_dice_under_haste_or_a_bad_plot(book, leap, outcome):
    check = VOYAGES.jump(book, leap, VOYAGES.fire(book, spacer(engineering=0), 0))
    assert check.roll(ScriptedDice([4, 4, 6, 6])).outcome.slug == outcome


def test_an_inaccurate_jump_costs_days_and_a_hit(book):
    check = VOYAGES.jump(book, Leap(), VOYAGES.fire(book, spacer(engineering=0), 0))
    result = check.roll(ScriptedDice([4, 4, 3, 4]))
    dice = ScriptedDice([*[2] * 6, 3, 2, 2])
    emergence = VOYAGES.emerge(book, design(book), Leap(), result, dice)
    assert emergence.seconds == 160 * HOUR + 3 * DAY
    assert (emergence.damage, emergence.astray) == ({"hits": {"j-drive": 1}}, None)


def test_skipped_maintenance_wears_a_ship_on_eight_or_more(book):
    assert VOYAGES.wear(book, design(book), {}, 2, ScriptedDice([2, 3]))[0] == {}
    damage, _ = VOYAGES.wear(book, design(book), {}, 2, ScriptedDice([3, 3, 4, 1, 2, 3, 3]))
    assert damage == {"structure": 1, "hits": {"power-plant": 1}}


def test_a_disabled_drive_cannot_jump_and_only_a_yard_mends_it(book):
    damage = {"hull": 1, "hits": {"j-drive": 2}}
    assert not VOYAGES.craft(book, design(book), damage).can_jump
    job = VOYAGES.repairs(book, damage, Port(name="", starport="C"))
    assert (job.price, job.seconds) == (30_000 * CR, 18 * HOUR)
    with pytest.raises(RuleError, match="no repair yard"):
        VOYAGES.repairs(book, damage, Port(name="", starport="D"))


def test_steward_2_cares_for_six_high_passengers_or_fifteen_middle(book, trader):
    crew = [Hand("steward", spacer(steward=2)), Hand("medic", spacer(medicine=0))]

    def allowed(**aboard):
        return not VOYAGES.carriage_barred(book, trader, crew, aboard, next(iter(aboard)))

    assert [allowed(high=6), allowed(middle=15), allowed(high=4, middle=5)] == [True] * 3
    assert [allowed(high=7), allowed(middle=16), allowed(high=4, middle=6)] == [False] * 3


def test_the_yachts_two_tons_of_luxuries_serve_four_high_passengers(book):
    yacht = VOYAGES.craft(book, design(book, "yacht"), {})
    crew = [Hand("medic", spacer(medicine=0))]
    assert not VOYAGES.carriage_barred(book, yacht, crew, {"high": 4}, "high")
    assert VOYAGES.carriage_barred(book, yacht, crew, {"high": 5}, "high")


@pytest.mark.parametrize(
    ("drive", "hours", "weeks"), [("warp", 84, 1), ("teleport", 0, 0), ("hyperspace", 12, 1 / 14)]
)
def test_other_star_drives_cross_a_parsec_in_their_own_time(book, drive, hours, weeks):
    rated_2 = {"jump_drive": "b", "manoeuvre_drive": "b", "star_drive": drive}
    check = VOYAGES.jump(book, Leap(), VOYAGES.fire(book, spacer(engineering=0), 0))
    result = check.roll(ScriptedDice([6] * 4))
    emergence = VOYAGES.emerge(book, design(book) | rated_2, Leap(), result, ScriptedDice([]))
    assert (emergence.seconds, emergence.weeks) == (hours * HOUR, pytest.approx(weeks))


def test_passengers_need_a_medic_and_mail_needs_guns(book, trader):
    gunner = [Hand("gunner", spacer())]
    assert "medic" in VOYAGES.carriage_barred(book, trader, gunner, {"low": 1}, "low")
    for armed, crew, allowed in [(True, gunner, True), (False, gunner, False), (True, [], False)]:
        barred = VOYAGES.carriage_barred(book, replace(trader, armed=armed), crew, {}, "mail")
        assert (not barred) == allowed


def test_a_medics_aid_can_save_a_sleeper(book):
    medic = [Hand("medic", spacer(medicine=0))]
    assert "1 did not survive" in VOYAGES.disembark(book, [], {"low": 1}, ScriptedDice([1, 2]))[0]
    assert "safely" in VOYAGES.disembark(book, medic, {"low": 1}, ScriptedDice([3, 3, 1, 2]))[0]


@pytest.mark.parametrize(
    ("starport", "most"),
    [
        ("A", [180, 18, 18, 54]),
        ("B", [90, 12, 18, 54]),
        ("C", [36, 5, 12, 18]),
        ("D", [18, 0, 5, 12]),
        ("E", [6, 0, 2, 5]),
        ("X", [0, 0, 0, 0]),
    ],
)
def test_the_most_traffic_that_each_port_can_have(book, starport, most):
    class Highest:
        def roll(self, sides):
            return sides

    traffic = VOYAGES.traffic(book, Port(name="", starport=starport), Highest())
    assert [traffic[pool] for pool in ("freight", "high", "middle", "low")] == most


def test_starships_are_chartered_by_capacity_and_boats_by_the_hour(book, trader):
    job = VOYAGES.charter(book, trader, 8, 2)
    assert (job.price, job.seconds) == (2 * (85 * 900 + 8 * 9000 + 20 * 900) * CR, 28 * DAY)
    launch = VOYAGES.craft(book, design(book, "launch"), {})
    assert VOYAGES.charter(book, launch, 0, 12).price == 20 * 12 * CR


def check_of(book, affair, sheet=None, law=7, **answer):
    values = read_answer(affair.fields(book), answer)
    return affair.check(book, sheet, Port(name="", law=law), values), values


def test_the_law_steps_in_below_the_law_level(book):
    check, _ = check_of(book, Notice(), situation="shots-fired")
    assert check.odds().success == Fraction(10, 36)


def test_papers_are_shown_with_the_better_of_admin_and_streetwise(book):
    check, _ = check_of(book, Papers(), spacer(streetwise=2, admin=0))
    assert ("Streetwise", 2) in [(m.origin, m.value) for m in check.modifiers]


def test_an_outer_biometric_lock_is_formidable(book):
    task = "beat-an-outer-doors-biometric-lock"
    check, _ = check_of(book, ShipboardTask(), spacer(electronics=2), task=task)
    assert check.odds().success == Fraction(1, 36)


def test_a_smuggler_is_fined_by_the_ton_after_a_plea(book):
    answer = {"crime": "smuggling", "banned": "5", "tons": "3", "plea": "4"}
    check, values = check_of(book, Sentencing(), **answer)
    result = check.roll(ScriptedDice([2, 3]))
    assert result.total == 5 + (7 - 5) - 4
    assert Sentencing().upshot(book, values, result, ScriptedDice([1, 3])).fine == 60_000 * CR


def test_murder_under_harsh_law_can_mean_death(book):
    check, _ = check_of(book, Sentencing(), law=9, crime="murder")
    assert check.roll(ScriptedDice([3, 3])).outcome.name == "Death"
