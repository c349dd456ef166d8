import pytest

from rules.engine.dice import RandomDice
from rules.engine.editing import SheetForm
from rules.engine.sheet import Listing, Scores
from rules.games.classic import ehex, profile
from rules.games.classic.game import GAME
from rules.games.classic.gear.kit import add_possession
from rules.games.classic.lifepath.state import Service, Stint
from rules.games.classic.options import ClassicOptions
from rules.games.classic.sheet import CHARACTERISTICS, CREDIT, ClassicSheet


def scored(*scores):
    return dict(zip(CHARACTERISTICS, scores, strict=True))


def section(book, sheet, slug):
    return next(s for s in GAME.layout.sections(book, sheet) if s.slug == slug)


def edited(book, sheet, slug, typed):
    data = sheet.dump()
    form = SheetForm(GAME.layout.editors(book, sheet)[slug], sheet.dump(), typed)
    form.write(data)
    assert form.errors == []
    return ClassicSheet.load(data)


@pytest.fixture
def bruce():
    sheet = ClassicSheet(
        name="Bruce Ayala",
        age=38,
        scores=scored(7, 8, 6, 10, 9, 10),
        skills={"carousing": 3, "grav-vehicle": 0, "athletics": 1, "admin": 1},
        cash=70_000 * CREDIT,
        service=Service(careers={"1": Stint(career="entertainer", terms=5)}),
    )
    add_possession(sheet, "High Passage", 2)
    return sheet


def test_pseudo_hexadecimal_skips_i_and_o():
    numbers = (0, 9, 10, 15, 17, 18, 22, 23, 33, 40)
    assert "".join(map(ehex.digit, numbers)) == "09AFHJNPZZ"


def test_the_upp_gains_a_seventh_digit_with_psi():
    sheet = ClassicSheet(scores=scored(6, 8, 7, 11, 9, 12))
    assert profile.upp(sheet) == "687B9C"
    sheet.psionics.strength = 4
    assert profile.upp(sheet) == "687B9C-4"


def test_the_universal_character_format_follows_the_books_example(book, bruce):
    (prose,) = section(book, bruce, "summary").blocks
    assert prose.verbatim
    assert prose.text.splitlines() == [
        "Bruce Ayala\t786A9A\tAge 38",
        "Entertainer (5 terms)\tCr70,000",
        "Admin-1, Athletics-1, Carousing-3, Grav Vehicle-0",
        "High Passage (x2)",
    ]


def test_the_digest_names_things_and_counts_in_credits(book, bruce):
    digest = GAME.layout.digest(book, bruce)
    assert (digest["upp"], digest["cash"], digest["species"]) == ("786A9A", 70_000, "Human")
    assert (digest["scores"]["Social Standing"], digest["skills"]["Grav Vehicle"]) == (10, 0)
    assert digest["careers"] == [{"name": "Entertainer", "terms": 5, "rank": 0}]
    assert GAME.layout.tagline(book, bruce) == "Human Entertainer · 786A9A · age 38"


def test_skills_show_their_whole_dm(book, bruce):
    held, untrained, _ = section(book, bruce, "skills").blocks
    assert ("Carousing-3", "+4") in [(line.label, line.value) for line in held.lines]
    assert ("Medicine", "−2") in [(line.label, line.value) for line in untrained.lines]
    assert untrained.folded


def test_damage_shows_beside_the_undamaged_score(book, bruce):
    hurt = edited(book, bruce, "characteristics", {"damage.strength": "3"})
    strength = section(book, hurt, "characteristics").blocks[0].lines[0]
    assert (strength.value, strength.hint) == ("4/7", "DM −1")
    assert profile.upp(hurt) == "786A9A"


def test_a_score_over_the_limit_earns_advice(book, bruce):
    mighty = edited(book, bruce, "characteristics", {"scores.strength": "16"})
    assert "above 15" in section(book, mighty, "characteristics").advice[0]


def test_editors_add_and_strike_skills_and_set_money(book, bruce):
    sheet = edited(book, bruce, "skills", {"skills.admin": "", "skills.zero-g": "0"})
    sheet = edited(book, sheet, "identity", {"cash": "12.50", "debt": "1,000"})
    assert ("admin" in sheet.skills, sheet.skills["zero-g"]) == (False, 0)
    assert (sheet.cash, sheet.debt) == (1250, 100_000)


def test_training_shows_what_is_left_and_can_be_given_up(book, bruce):
    bruce.training["admin"] = 3
    (line,) = section(book, bruce, "skills").blocks[1].lines
    assert (line.label, line.hint) == ("Admin-2", "4 weeks to go")
    assert edited(book, bruce, "skills", {"training.admin": ""}).training == {}


def test_a_species_with_castes_shows_caste_for_social_standing(book, bruce):
    bruce.heritage.species = "insectan"
    assert section(book, bruce, "characteristics").blocks[0].lines[-1].label == "Caste"


def test_a_skill_that_the_rules_lack_stays_and_rolls(book):
    sheet = ClassicSheet(skills={"basket-weaving": 2})
    (line,) = section(book, sheet, "skills").blocks[0].lines
    assert (line.label, line.value) == ("Basket weaving-2", "+2")
    assert GAME.checks.subject(book, sheet, line.roll).title == "Basket weaving"


@pytest.mark.parametrize("setting", ["science-fiction", "fantasy", "both"])
@pytest.mark.parametrize("seed", [None, 1, 2, 3])
def test_everything_on_a_sheet_leads_somewhere(book, setting, seed):
    rules = book.with_options(ClassicOptions(setting=setting))
    sheet = ClassicSheet() if seed is None else GAME.generate(rules, RandomDice(seed))
    sections = GAME.layout.sections(rules, sheet)
    slugs = [part.slug for part in sections]
    assert (slugs[0], len(set(slugs))) == ("identity", len(slugs))
    assert set(GAME.layout.editors(rules, sheet)) <= set(slugs)
    blocks = [b for part in sections for b in part.blocks if isinstance(b, Listing | Scores)]
    lines = [each for b in blocks for line in b.lines for each in (line, *line.children)]
    for line in lines:
        assert not line.roll or GAME.checks.subject(rules, sheet, line.roll).title
        assert not line.entry or rules.lookup(*line.entry)
    actions = {action.procedure for holder in (*sections, *lines) for action in holder.actions}
    assert actions <= set(GAME.procedures)
