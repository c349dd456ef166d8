import pytest

from rules.engine import notation
from rules.engine.dice import RandomDice, ScriptedDice
from rules.engine.errors import RuleError
from rules.engine.generators import Generated, generators_of
from rules.engine.tables import RandomTable
from rules.games.classic.game import GAME
from rules.games.classic.generators import kinds
from tests.generators.rolls import INCIDENTAL, made, said, scripted

QUIET = [1, 1]
"""No encounter by day or in camp."""


def test_every_generator_rolls_with_nothing_asked_and_repeats_with_a_seed(book, fantasy):
    for rules in (book, fantasy):
        for slug in generators_of(GAME.features, rules):
            result = made(rules, slug, RandomDice(4))
            assert all(found.text or found.secret for found in result.findings), slug
            again = made(rules, slug, RandomDice(4)).model_dump_json()
            assert Generated.model_validate_json(again) == result


def test_research_is_offered_only_where_there_is_sorcery(book, fantasy):
    assert "spell-research" in generators_of(GAME.features, fantasy)
    assert "spell-research" not in generators_of(GAME.features, book)


@pytest.mark.parametrize(
    ("slug", "rows"),
    {
        "random-encounters": 36,
        "patrons": 36,
        "reactions": 5,
        "weekly-events": 3,
        "magic-items": 8,
        "potions": 34,
        "rings": 11,
        "scrolls": 11,
        "curses": 6,
        "rods-and-staves": 9,
        "wands": 10,
        "common-swords": 10,
        "unique-swords": 6,
        "enchanted-weapons": 11,
        "armour-enchantments": 6,
        "wondrous-items": 36,
    }.items(),
)
def test_a_table_has_the_books_rows(book, slug, rows):
    assert len(book.get(RandomTable, slug).rows) == rows


def test_the_other_counts_are_the_books(book):
    listed = (kinds.Attitude, kinds.TreasureGrade, kinds.Waters)
    assert [len(book.all(kind)) for kind in listed] == [5, 5, 3]
    assert len(book.all(kinds.Enchantment)) == 9 + 1  # The weapon's row holds two prices.
    assert len(book.get(kinds.WindTable, "winds").rows) == 7
    assert [len(outline.parts) for outline in book.all(kinds.Outline)] == [6, 5]


def test_gems_average_what_the_book_says(book):
    def mean(dice):
        return sum(total * p for total, p in notation.parse(dice).distribution().items())

    averages = [mean(row.value) for table in book.all(kinds.GemTable) for row in table.rows]
    assert averages == [14, 105, 700, 1050, 3500, 7000, 10500, 14000, 17500, 35000]


def test_a_treasure_is_thrown_for_part_by_part(book):
    result = scripted(book, "treasure", INCIDENTAL, grade="incidental")
    silver, gold, gem, potion = result.findings
    assert (silver.text, silver.money) == ("2,000 pieces", 2000 * 10)
    assert (gold.text, gold.money) == ("", None)
    assert (gem.text, potion.text) == ("Opal worth Cr700", "Potion of Healing")
    assert [die.face for die in silver.dice] == [5, 4, 2]


@pytest.mark.parametrize(
    ("faces", "name"),
    [
        ([2, 2, 5, 6, 6], "Sabre, Vorpal Sword"),
        ([5, 5, 4, 3], "Chain armour, +2"),
        ([4, 4, 1, 2, 5], "Cursed scroll of the toad"),
        ([5, 6, 3, 6, 6, 2, 3], "Wand of Paralysis"),
        ([1, 2, 3, 3, 1, 2, 3], "Quiver of 6 arrows, +1"),
    ],
)
def test_a_magic_item_follows_its_nested_tables(book, faces, name):
    only_magic = [1] * 6 + [6, 6]
    result = scripted(book, "treasure", only_magic + faces, grade="incidental")
    assert result.findings[-1].text == name


def test_a_spell_scroll_names_a_spell(book):
    result = made(book, "treasure", RandomDice(2), grade="hoard")
    scrolls = [text for text in said(result, "Scroll") if "Circle" in text]
    assert scrolls
    assert all(text.partition(": ")[2] for text in scrolls)


@pytest.mark.parametrize(
    ("faces", "modifier", "reaction"),
    [([1, 1], 9, "Hostile"), ([6, 6], -9, "Friendly"), ([4, 4], 1, "Indifferent")],
)
def test_a_natural_2_or_12_decides_a_reaction(book, faces, modifier, reaction):
    assert said(scripted(book, "reaction", faces, modifier=modifier), "Reaction") == [reaction]


@pytest.mark.parametrize(
    ("before", "faces", "modifier", "after"),
    [
        ("unfriendly", [5, 5], 0, "Now indifferent"),
        ("unfriendly", [5, 4], 0, "Still unfriendly"),
        ("unfriendly", [6, 6], 4, "Now friendly"),
        ("unfriendly", [2, 2], 0, "Now hostile"),
        ("hostile", [1, 1], 0, "Still hostile"),
    ],
)
def test_influence_moves_an_attitude_by_its_degree(book, before, faces, modifier, after):
    result = scripted(book, "influence", faces, attitude=before, modifier=modifier)
    assert said(result, "Attitude") == [after]


def test_the_law_stops_visitors_on_the_law_level_or_less(book):
    stopped, left_alone = [3, 3, 3, 4, 1, 4, 4], [3, 4, 3, 4]
    result = scripted(book, "week", stopped + left_alone * 6 + [4, 4, 3, 3], law_level=6)
    assert said(result, "Legal encounter") == ["An officer asks for papers"]
    assert said(result, "Asking around") == ["No work, and no news."]


def test_a_patron_has_served_in_the_career_of_their_role(book):
    class Physician(RandomDice):
        faces = (5, 1)

        def roll(self, sides):
            face, self.faces = self.faces[:1], self.faces[1:]
            return face[0] if face else super().roll(sides)

    [record] = made(book, "patron", Physician(1)).records
    assert record["role"] == "Physician"
    assert "Physician" in [career["name"] for career in record["careers"]]


def test_a_rich_library_helps_research(fantasy):
    asked = {"circle": "3rd-circle", "sorcery": 1, "premises": 8000 + 20_000}
    result = scripted(fantasy, "spell-research", [2, 2], **asked)
    assert said(result, "Spent") == ["42 days and Cr3,000"]
    assert said(result, "The work") == ["Success"]


def test_a_poor_library_is_refused(fantasy):
    with pytest.raises(RuleError, match="Cr8,000"):
        made(fantasy, "spell-research", RandomDice(1), circle="3rd-circle", premises=7999)


def test_snake_eyes_in_the_workshop_risks_a_mishap(fantasy):
    asked = {"enchantment": "charged", "units": 10, "circle": "2nd-circle", "skill": 9}
    result = made(fantasy, "enchantment", Ones(), **asked)
    assert said(result, "Spent") == ["40 days and Cr10,000"]
    assert said(result, "The work") == ["Critical failure"]
    assert len(said(result, "Mishap")) == 1


class Ones:
    def roll(self, sides):
        return 1


def test_sorcery_identifies_an_item_only_on_9(fantasy):
    for way, outcome in (("craft", "Identified"), ("sorcery", "Still a mystery")):
        result = scripted(fantasy, "identification", [3, 4], way=way, skill=1)
        assert said(result, "The study") == [outcome]


def test_being_lost_by_2_costs_a_days_distance(book):
    result = scripted(book, "journey", [2, 2, *QUIET, 3, 3, 1], distance=30)
    assert said(result, "Progress") == [
        "Off course, which costs 30 km. 30 km to go.",
        "They arrive.",
    ]
    assert result.seconds == 2 * 24 * 3600


@pytest.mark.parametrize(("terrain", "left"), [("hills", "22.5"), ("swamp", "30")])
def test_terrain_slows_the_march(book, terrain, left):
    faces = [6, 6, *QUIET] * 3
    result = made(book, "journey", ScriptedDice(faces), distance=45, terrain=terrain)
    assert said(result, "Progress")[0] == f"{left} km to go."


def test_a_road_is_faster_and_nobody_gets_lost(book):
    result = scripted(book, "journey", [1], distance=45, terrain="swamp", road=1)
    assert said(result, "Progress") == ["They arrive."]


def test_a_hungry_party_stops_to_hunt(book):
    hunt = [4, 4, 6, 6, *QUIET]
    result = scripted(book, "journey", [*hunt, 1], distance=45, road=1, meals=0, hunt=1)
    assert said(result, "A day's hunting") == ["A day's food for 12."]
    assert said(result, "Time") == ["2 days"]


def test_a_journey_stops_after_60_days_and_says_how_far_is_left(book):
    result = made(book, "journey", Ones(), distance=3000, road=1, meals=0)
    assert result.findings[-1].text == "60 days"
    assert result.findings[-1].detail.startswith("300 km remain")
    harmed = [bool(found.detail) for found in result.findings if found.label == "Hunger"]
    assert harmed[:3] == [False, False, True]


def test_the_wind_sets_a_ships_pace_and_a_navigator_doubles_it(book):
    breeze_on_4, strong = [2, 2, 6, 6], [4, 5, 6, 6]
    result = scripted(book, "voyage", breeze_on_4 + strong, distance=300, speed=100, watercraft=3)
    assert said(result, "Progress") == ["250 km to go.", "They arrive."]


def test_a_gale_batters_a_sailing_ship_and_can_sink_a_galley(book):
    gale = [6, 6, 2, 1, 1]
    sailed = scripted(book, "voyage", [*gale, 6, 6, 6, 6], distance=240, waters="open-sea")
    assert said(sailed, "The gale") == ["It blows for 2 hours, and the ship takes 1 hit."]
    rowed = scripted(book, "voyage", gale, distance=240, waters="open-sea", rowed=1)
    assert rowed.findings[-1].detail == "Sunk with 240 km to go."
