from decimal import Decimal

import pytest

from rules.engine.rulebook import Pack, Rulebook
from rules.games.classic.shipyard import kinds
from rules.games.classic.shipyard.description import describe
from rules.games.classic.shipyard.design import Design
from rules.games.classic.shipyard.problems import problems_of
from rules.games.classic.shipyard.stages import Questions
from rules.games.classic.shipyard.survey import survey
from rules.games.classic.shipyard.vessel import by_the_rules, vessel_of


def fitted(**counts):
    return [{"component": name.replace("_", "-"), "count": n} for name, n in counts.items()]


def merchant(**changes):
    """The Merchant Trader, from the parts that the book lists."""
    parts = {
        "standard": True,
        "hull": "200-tons",
        "armour": "titanium-steel",
        "jump_drive": "a",
        "manoeuvre_drive": "a",
        "power_plant": "a",
        "parsecs": 1,
        "computer": "model-2",
        "software": [{"program": "jump-control"}],
        "sensors": "basic-civilian",
        "staterooms": 10,
        "low_berths": 20,
        "components": fitted(fuel_scoops=1, fuel_processor=2),
    }
    return Design.model_validate({**parts, **changes})


def boat(**changes):
    """The Launch."""
    parts = {"manoeuvre_drive": "small-a", "power_plant": "small-a", "cockpit": "two-seat-cabin"}
    return Design.model_validate({"hull": "20-tons", "weeks": 1, **parts, **changes})


def drives(code):
    return dict.fromkeys(("jump_drive", "manoeuvre_drive", "power_plant"), code)


def line(book, design, start):
    (item,) = (item for item in by_the_rules(book, design).items if item.label.startswith(start))
    return item.tons, item.price


def common(book, slug):
    return book.get(kinds.CommonVessel, slug).design


FREIGHTER = merchant(
    hull="400-tons",
    **drives("b"),
    staterooms=4,
    low_berths=0,
    emergency_berths=2,
    components=fitted(fuel_scoops=1, fuel_processor=3),
)
LINER = merchant(hull="300-tons", **drives("b"), staterooms=35)


@pytest.mark.parametrize(
    ("design", "fuel", "cargo", "price", "weeks"),
    [
        (merchant(), 24, 85, 34_929_000, 44),
        (FREIGHTER, 48, 261, 59_814_000, 60),
        (LINER, 38, 46, 70_209_000, 52),
    ],
    ids=["trader", "freighter", "liner"],
)
def test_the_merchants_rebuilt_from_parts_match_the_book(book, design, fuel, cargo, price, weeks):
    ship = by_the_rules(book, design)
    assert (ship.fuel, ship.cargo, ship.price, ship.weeks_to_build) == (fuel, cargo, price, weeks)
    assert (ship.jump, ship.thrust, ship.armour, ship.crew_size) == (1, 1, 2, 3)
    assert problems_of(book, ship) == []


@pytest.mark.parametrize(
    ("slug", "cargo", "price"),
    [
        ("asteroid-miner", "84", 33_219_000),
        ("launch", "10.9", 4_797_000),
        ("pinnace", "25", 18_567_000),
        ("ships-boat", "16.7", 16_677_000),
        ("shuttle", "67.4", 25_587_000),
        ("cutter", "1.3", 24_304_500),
        ("courier", "16", 35_928_000 - 459_000),
        ("yacht", "12", 26_388_000 - 459_000),
        ("frontier-trader", "75", 82_314_000 + 5_000),
    ],
)
def test_other_common_vessels_come_to_their_known_figures(book, slug, cargo, price):
    vessel = by_the_rules(book, common(book, slug))
    assert (vessel.cargo, vessel.price) == (Decimal(cargo), price)


def test_every_row_of_the_tables_is_an_entry(book):
    counts = {
        kinds.Configuration: 3,
        kinds.Armour: 3,
        kinds.HullOption: 3,
        kinds.StarDrive: 4,
        kinds.PowerSource: 3,
        kinds.Cockpit: 4,
        kinds.Computer: 7,
        kinds.Software: 5,
        kinds.Sensors: 5,
        kinds.Position: 14,
        kinds.Module: 8,
        kinds.Mount: 3,
        kinds.MountStyle: 2,
        kinds.ShipWeapon: 5 + 4,
        kinds.ShipAmmunition: 3 + 1,
        kinds.Screen: 2,
    }
    assert {kind: len(book.all(kind)) for kind in counts} == counts
    assert sum(hangar.origin == "book" for hangar in book.all(kinds.Hangar)) == 11
    hulls = [book.get(kinds.Hull, each.design.hull) for each in book.all(kinds.CommonVessel)]
    for parts, ships, small in (
        (book.all(kinds.Hull), 18, 18),
        (book.all(kinds.Drive), 24, 21),
        (hulls, 18, 6),
    ):
        assert [part.small_craft for part in parts] == [False] * ships + [True] * small


def test_the_odd_figures_stay_as_printed(book):
    assert book.get(kinds.Drive, "y").plant.price == 182_000_000
    assert book.get(kinds.Hangar, "shuttle").tons == 122.5


def test_superdense_twice_takes_a_tenth_of_the_hull_and_its_whole_price(book):
    design = merchant(armour="bonded-superdense", layers=2, tech_level=14)
    assert line(book, design, "Bonded") == (20, 8_000_000)
    assert by_the_rules(book, design).armour == 12


def test_armour_stops_at_the_tech_level_and_on_small_craft_at_its_kind(book):
    assert by_the_rules(book, merchant(armour="crystaliron", layers=3, tech_level=11)).armour == 11
    plated = boat(hull="10-tons", armour="titanium-steel", layers=5, tech_level=12)
    assert by_the_rules(book, plated).armour == 9
    assert line(book, plated, "Titanium")[0] == 5


@pytest.mark.parametrize(
    ("mount", "style", "tons", "price"),
    [
        ("single", "fixed", 0, 100_000),
        ("double", "fixed", 0, 250_000),
        ("triple", "fixed", 0, 500_000),
        ("double", "pop-up", 2, 1_500_000),
    ],
)
def test_fixed_mountings_cost_half_and_pop_ups_a_million_more(book, mount, style, tons, price):
    design = merchant(turrets=[{"mount": mount, "style": style}], spare_fire_control=False)
    assert line(book, design, style.capitalize()) == (tons, price)


def test_both_computer_options_double_its_price(book):
    assert line(book, merchant(bis=True, fib=True), "Computer") == (0, 320_000)


def test_a_new_design_pays_the_architect_and_ammunition_is_never_discounted(book):
    assert by_the_rules(book, merchant(standard=False)).price == 38_810_000 + 388_100
    armed = by_the_rules(book, merchant(ammunition=[{"ammunition": "smart-missile", "count": 13}]))
    assert (armed.price, armed.cargo) == (34_929_000 + 13 * 2_500, 83)


def test_hangars_are_sized_for_what_they_hold(book):
    design = merchant(custom_hangar=10, hangars=[{"hangar": "repair-drones"}])
    assert line(book, design, "Hangar") == (13, 2_600_000)
    assert line(book, design, "Repair") == (2, 400_000)
    stocked = merchant(hangars=[{"hangar": "launch", "stocked": True}])
    assert by_the_rules(book, stocked).price == 34_929_000 + 4_680_000 + 4_797_000


@pytest.mark.parametrize(
    ("changes", "fuel", "cargo", "dearer", "upkeep"),
    [
        ({"star_drive": "warp"}, 4, 105, 0, 0),
        ({"star_drive": "teleport"}, 4, 105, 0, 0),
        ({"star_drive": "hyperspace"}, 4, 95, 0, 0),
        ({"power_source": "fission", "weeks": 52}, 20, 83, 7_200_000, 166_667),
        ({"power_source": "antimatter"}, 20, 89, 0, 20_000),
    ],
)
def test_alternative_drives_and_plants(book, changes, fuel, cargo, dearer, upkeep):
    ship = by_the_rules(book, merchant(**changes))
    assert (ship.fuel, ship.cargo, ship.price - 34_929_000) == (fuel, cargo, dearer)
    assert ship.engineering.plant_upkeep == upkeep
    assert problems_of(book, ship) == []


def test_a_full_complement_follows_the_crew_table(book):
    design = merchant(
        hull="2000-tons",
        **drives("n"),
        full_crew=True,
        staterooms=20,
        bays=[{"weapon": "missile-bay", "count": 2}],
        screens=[{"screen": "meson-screen"}],
        hangars=[{"hangar": "fighter", "count": 3}],
    )
    assert {post.position.slug: post.count for post in by_the_rules(book, design).crew} == {
        "command": 5,
        "pilot": 3,
        "navigator": 1,
        "engineer": 4,
        "sensors-operator": 1,
        "medic": 1,
        "steward": 2,
        "bay-gunner": 4,
        "screen-operator": 4,
        "flight-crew": 4,
    }


LASERS = {"mount": "single", "first": "pulse-laser"}
BROKEN = [
    (merchant(staterooms=32), "overfull by 3 tons"),
    (merchant(armour="crystaliron"), "Crystaliron needs TL 10"),
    (merchant(layers=6), "stops at 9 points"),
    (merchant(coatings=[{"option": "self-sealing"}] * 2), "only once"),
    (merchant(power_plant=None), "needs a power plant"),
    (merchant(jump_drive=None, manoeuvre_drive=None), "needs a manoeuvre drive"),
    (merchant(manoeuvre_drive="b"), "Fit plant B or better"),
    (merchant(manoeuvre_drive="g", power_plant="g"), "Choose from A to F"),
    (merchant(hull="300-tons", manoeuvre_drive=None), "Jump drive A has no rating"),
    (merchant(hull="500-tons", **drives("c"), star_drive="hyperspace", weeks=1), "least 2 weeks"),
    (
        merchant(hull="300-tons", manoeuvre_drive="b", power_plant="b", star_drive="hyperspace"),
        "portal for 200 tons",
    ),
    (merchant(parsecs=0), "Jump-1 needs fuel for 1 parsec"),
    (merchant(software=[]), "Jump Control at level 1"),
    (
        merchant(computer="model-1", software=[{"program": "jump-control"}, {"program": "evade"}]),
        "Evade/1 needs a computer of rating 10",
    ),
    (merchant(staterooms=1), "A crew of 3 needs 2 staterooms"),
    (merchant(configuration="distributed"), "cannot take fuel scoops"),
    (merchant(configuration="streamlined"), "has fuel scoops already"),
    (merchant(module="cargo"), "needs a module berth"),
    (merchant(turrets=[{**LASERS, "count": 3}]), "need 3 hardpoints, and the hull has 2"),
    (merchant(turrets=[{**LASERS, "second": "sandcaster"}]), "holds only 1 weapon"),
    (boat(cockpit=None), "needs a cockpit"),
    (boat(turrets=[LASERS]), "can feed 0 energy weapons"),
    (
        boat(
            hull="55-tons",
            manoeuvre_drive="small-c",
            power_plant="small-c",
            cockpit="one-seat-cabin",
        ),
        "seats for 2 pilots",
    ),
    (
        boat(
            hull="95-tons",
            manoeuvre_drive="small-e",
            power_plant="small-e",
            bays=[{"weapon": "particle-bay"}],
        ),
        "cannot take a particle bay",
    ),
]


@pytest.mark.parametrize(("design", "words"), BROKEN, ids=[words for _, words in BROKEN])
def test_each_broken_rule_is_explained_and_the_vessel_is_still_described(book, design, words):
    vessel = by_the_rules(book, design)
    (problem,) = problems_of(book, vessel)
    assert words in problem.text
    assert describe(book, "Wren", vessel).startswith("TL9 Wren")


def test_bis_lets_a_small_computer_run_a_longer_jump(book):
    parts = {"computer": "model-1", "software": [{"program": "jump-control", "level": 2}]}
    for bis, problems in ((False, 1), (True, 0)):
        vessel = by_the_rules(book, merchant(**parts, tech_level=11, bis=bis))
        assert len(problems_of(book, vessel)) == problems


def test_a_common_vessel_plays_as_printed_until_a_part_changes(book):
    design = common(book, "destroyer")
    printed = vessel_of(book, design.model_copy(update={"purpose": "Ours"}))
    assert (printed.jump, printed.thrust, printed.cargo) == (2, 4, Decimal("50.5"))
    assert printed.price == 422_775_000
    altered = vessel_of(book, design.model_copy(update={"staterooms": 13}))
    assert (altered.jump, altered.thrust) == (1, 3)


@pytest.mark.parametrize(
    ("slug", "difference"),
    [
        ("destroyer", "Jump: 2 as printed, and 1 by the design rules."),
        ("destroyer", "Crew: printed as 23, and corrected to 25."),
        ("heavy-cruiser", "Crew: printed as 79, and corrected to 80."),
        ("heavy-cruiser", "Weeks to build: printed as 47, and corrected to 188."),
        ("light-cruiser", "Weeks to build: printed as 27, and corrected to 108."),
        ("frontier-trader", "Weeks to build: printed as 13, and corrected to 52."),
        ("raider", "Hull and Structure: printed as 6, and corrected to 12."),
        ("courier", "Price: MCr35.928 as printed, and MCr35.469 by the design rules."),
    ],
)
def test_differences_from_the_design_rules_are_shown(book, slug, difference):
    assert difference in survey(book, common(book, slug)).differences


def test_the_description_gives_the_facts_in_the_order_of_the_format(book):
    text = describe(book, "Frontier Trader", vessel_of(book, common(book, "frontier-trader")))
    facts = ["TL9", "6 Hull", "jump drive B", "Jump-1 and 2-G", "42 tons", "Model 2", "DM −2"]
    facts += ["25 staterooms", "3 hardpoints", "pulse laser", "100 sand", "75 tons", "Titanium"]
    facts += ["60 tons a day", "crew of 8", "21 passengers", "12 low passengers", "MCr82.314"]
    places = [text.index(fact) for fact in facts]
    assert places == sorted(places)


def test_a_hidden_part_is_offered_only_to_a_design_that_has_it(book):
    rules = Rulebook(book.options, [*book.packs, Pack([], [("star-drive", "warp")])])

    def offered(plan):
        fields = [field for stage in Questions(rules, plan).stages() for field in stage.fields]
        return [o.value for field in fields if field.name == "star_drive" for o in field.options]

    assert "warp" not in offered({})
    assert "warp" in offered({"star_drive": "warp"})
