from fractions import Fraction

import pytest

from rules.engine.dice import ScriptedDice
from rules.engine.errors import RuleError
from rules.engine.fields import read_answer
from rules.engine.shipyard import Shipyard
from rules.games.universe.game import GAME
from rules.games.universe.sheet import UniverseSheet
from rules.games.universe.ships import travel
from rules.games.universe.ships.design import Ship
from rules.games.universe.ships.kinds import Acceleration, Hull, Pod
from rules.games.universe.worlds.kinds import Orbit, StarClass
from tests.games.universe.spacefaring import book, generate, texts

YARD = GAME.feature(Shipyard)


def plan(hull, craft=(), **more):
    pods = [
        {"pod": k[4:].replace("_", "-"), "count": n} for k, n in more.items() if k[:4] == "pod_"
    ]
    return {"hull": hull, "pods": pods, "craft": [{"hull": each} for each in craft], **more}


def problems(design):
    return [problem.text for problem in YARD.survey(book(), design).problems]


def test_thirteen_hulls_the_lander_and_23_pods():
    assert (len(book().all(Hull)), len(book().all(Pod))) == (14, 23)
    assert book().get(Hull, "terwillicker-5000").cargo == 0.3


def test_every_template_is_within_the_rules():
    for template in YARD.templates(book()):
        assert problems(template.plan) == []
        assert YARD.describe(book(), template.name, template.plan).startswith(template.name)


def test_a_liner_adds_up():
    design = plan("clarinet", ["lander"], pod_standard_jump=1, pod_standard_cabin=2, pod_lander=1)
    design["pods"].append({"pod": "energy", "count": 2, "armor": 2})
    ship = Ship.of(book(), design)
    assert ship.price == 14_100 + 1500 + 2 * 1200 + 300 + 2 * (140 + 400) + 1500
    assert (ship.crew, ship.beds, ship.cargo, ship.energy) == (4 + 2 + 6, 80, 7, 104 + 288)
    assert problems(design) == []


@pytest.mark.parametrize(
    ("design", "words"),
    [
        (plan("piccolo", pod_energy=2), "carries 1 pod, and this design needs 2"),
        (plan("dagger", pod_arsenal=1, buyer="military"), "crew of 8 and has quarters for 4"),
        (plan("corco-zeta", pod_explorer=1), "more than 3 pods"),
        (plan("piccolo", pod_light_weapon=1), "needs a permit"),
        (plan("piccolo", pod_survey=1, yard=7), "Civ Level 8 is beyond"),
        (plan("corco-mu", ["lander", "piccolo"], pod_lander=1), "bay for 1 × Piccolo"),
        (plan("piccolo", paired_tanks=True), "streamlined"),
    ],
)
def test_each_broken_limit_is_explained(design, words):
    (text,) = problems(design)
    assert words in text


def test_energy_pods_pair_on_an_unstreamlined_hull():
    assert problems(plan("corco-zeta", pod_energy=12, paired_tanks=True)) == []


def test_a_custom_hull_is_priced_by_its_attributes():
    own = YARD.templates(book())[1].plan | {"armor": 2, "field": 1, "target": -2}
    plain = 200 * 4 + 100 * 4 * 4 + 100 * 12 + 10 * 60 + 100 + 1000 * 4 + 200 * 4 + 1000 + 300
    assert Ship.of(book(), own).price == plain
    assert Ship.of(book(), own | {"streamlined": True}).price == plain * 1.5
    assert problems(own | {"burn": 4}) == ["A hull for 4 pods burns 5 to 6 Units a Block."]
    with pytest.raises(RuleError):
        YARD.survey(book(), own | {"hold": 10**9})


def test_the_book_s_distances_times_and_fuel():
    orbit, pace = book().all(Orbit), book().get(Acceleration, "1g")
    assert travel.jump_point(book().get(StarClass, "k"), orbit[7]) == 53
    assert travel.au_between(orbit[10], orbit[11]) == 40
    assert travel.hours_for(pace, travel.au_between(orbit[3], orbit[3])) == pytest.approx(
        2.45, 0.01
    )
    assert 144 * travel.ENERGY_PRICE == 43_200


@pytest.mark.parametrize(
    ("pace", "time", "units"),
    [("1g", "10 days", 10 * 8), ("2-5g", "6 days 6 hours", 25 * 8), ("5g", "4 days 4 hours", 800)],
)
def test_25_au_in_a_clarinet(pace, time, units):
    run = texts(generate("interplanetary-run", au=25, acceleration=pace, hull="clarinet"))
    assert (run["Time"], run["Energy"]) == (time, f"{units} Units")


def test_lift_off_costs_a_block_a_size_and_slow_hulls_cannot_make_5g():
    assert texts(generate("interplanetary-run", au=1, lift_off=5))["Energy"] == "42 Units"
    with pytest.raises(RuleError, match="Velocity Rating of 2"):
        generate("interplanetary-run", acceleration="5g")


def test_routes_and_fares():
    colours = [travel.jump_route(book(), 3, 3, far) for far in (10, 11, 30, 31)]
    assert colours == ["green", "amber", "red", None]
    assert travel.jump_route(book(), 1, 5, 25) == "red"
    assert travel.jump_route(book(), 0, 5, 1) is travel.jump_route(book(), 0.5, 1, 0) is None
    green, red = (travel.ticket_between(book(), 3, 3, far, (89, 53)) for far in (10, 30))
    assert (green.fare, green.luxury_fare) == (1000 + 2840, 9600)
    assert (red.fare, red.has_luxury) == ((3000 + 2840) * 1.5, False)
    fares = [
        travel.ticket_within(book(), *ask).fare for ask in ((3, 2, 10), (0.5, 4, 10), (3, 2, 1))
    ]
    assert fares == [400, 600, 250]
    assert not travel.ticket_within(book(), 3, 2, 0.7).has_luxury


def test_a_green_passage_waits_hours_and_is_jumped_by_the_line_s_navigator():
    told = texts(generate("interstellar-passage", [37, 1]))
    assert (told["Wait for a berth"], told["Chance"]) == ("37 hours", str(64 + 36 + 40 - 10))


def navigator(engine="standard", **log):
    sheet = UniverseSheet(skills={"navigation": 3}, jump_engine={"engine": engine, **log})
    sheet.scores |= {"mental-power": 5, "intelligence": 9}
    return sheet


def jump(sheet, faces, **typed):
    subject = GAME.checks.subject(book(), sheet, "hyperjump")
    situation = read_answer(GAME.checks.situation(book(), subject), typed)
    check, dice = GAME.checks.check(book(), subject, situation), ScriptedDice(faces)
    result = check.roll(dice)
    said = GAME.checks.settle(book(), sheet, subject, situation, result, dice)
    dice.finish()
    return check, " ".join([*(fact.value for fact in result.facts), *said])


def test_a_perfect_jump_earns_experience_and_wears_the_engine():
    sheet = navigator()
    check, said = jump(sheet, [12], light_years="12", port="3", visits="often")
    assert check.odds().success == Fraction(16 + 25 + 40 - 12, 100)
    assert "Perfect" in said
    assert (sheet.experience, sheet.jump_engine.light_years) == ({"navigation": 1}, 12)


def test_a_bad_jump_goes_wide_and_lashes_back():
    sheet = navigator()
    _, said = jump(sheet, [88, 7, 50], light_years="10", port="2")
    assert "Minor error" in said
    assert "70 AU beyond" in said
    assert sheet.current("endurance") == 0


def test_a_failure_to_jump_adds_no_wear():
    sheet = navigator("explorer")
    _, said = jump(sheet, [99, 1], light_years="10", port="0")
    assert "stays where it was" in said
    assert sheet.jump_engine.jumps == 0


@pytest.mark.parametrize("sheet", [navigator("hunter", jumps=3), navigator(light_years=200)])
def test_a_spent_engine_will_not_jump(sheet):
    with pytest.raises(RuleError, match="spent"):
        GAME.checks.subject(book(), sheet, "hyperjump")


def test_a_lost_ship_s_place_is_a_secret_and_odd_rolls_are_negative():
    lost = generate("lost-in-a-jump", [3, 4, 10], missed=51)
    assert lost.findings[-1].secret == "X −3, Y +4, Z +10"


def test_an_npc_s_jump_that_goes_wide_lengthens_the_run_in():
    """The chance is 2² + 2² + 20 − 10 = 18, so 40 is a slight error: d100 AU, then backlash."""
    asked = {"level": 1, "mind": 2, "star": "k", "orbit": "orbit-8"}
    *_, backlash, run = generate("hyperjump", [40, 47, 75], **asked).findings
    assert run.detail == "The ship has 100 AU to go: 20 days at 1G."
    assert backlash.detail == "Mental Power falls by 1."
    assert "Jump point" not in texts(generate("hyperjump", [90, 1], **asked))


def test_a_hull_holds_no_more_energy_pods_than_it_has_mounts():
    run = generate("interplanetary-run", au=1, hull="piccolo", tanks=3)
    assert texts(run)["Tanks"] == f"{30 + 144 - 2 * 3} Units left"
    assert "Lift-off" in texts(generate("interplanetary-run", hull="clarinet", lift_off=5))
