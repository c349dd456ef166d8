import pytest

from rules.engine.dice import RandomDice
from rules.engine.errors import RuleError
from rules.formats.reading import book_of
from rules.games.classic.bestiary.monsters import monster_sheet, monsters
from rules.games.classic.game import GAME
from rules.games.classic.profile import universal_format
from tests.imports.files import BLOCK, as_csv, as_xlsx, gear, only, read, sheets

CELLS = [line.split("\t") for line in BLOCK.splitlines()]


@pytest.mark.parametrize(
    "text",
    [
        BLOCK,
        BLOCK.replace("\n", "\r\n").encode("utf-16"),
        BLOCK.replace("\n", "\r").encode("utf-8-sig"),
        BLOCK.replace("\t", "\xa0 ").replace("g-2", "g–2").encode("cp1252"),
        "".join(f"\t\t> {line}\n\n" for line in BLOCK.splitlines()),
        f"```text\n{BLOCK}```\n",
        BLOCK.replace("(Slug ", "(Slug\n").replace("-1, Pi", "-1,\nPi").replace("G-0", "G-0,"),
        BLOCK.replace("Gun Combat (Slug Pistol)", "slug pistol").replace("(x2)", "x 2"),
        BLOCK.replace("Age 34\n", "Age 34 "),
        as_csv(CELLS),
        as_xlsx(CELLS),
    ],
    ids=range(11),
)
def test_a_stat_block_reads_the_same_however_it_was_saved(text):
    sheet = only(text)
    assert (sheet.name, sheet.age, sheet.cash) == ("Lieutenant Ilse Varga", 34, 1_250_000)
    assert (list(sheet.scores.values()), sheet.psionics.strength) == ([7, 10, 8, 11, 9, 6], 4)
    assert sheet.skills == {"slug-pistol": 1, "jack-of-all-trades": 1, "piloting": 2, "zero-g": 0}
    careers = [(stint.career, stint.terms) for stint in sheet.service.careers.values()]
    assert careers == [("navy", 3), ("drifter", 1)]
    assert (gear(sheet), sheet.story) == ({"Mid Passage": 2, "Weapon": 1}, "")


def test_extended_hex_skips_i_and_o():
    assert list(only("Giant HJNPZ0 Age 9").scores.values()) == [17, 18, 22, 23, 33, 0]


def test_a_career_may_hold_cr_and_funds_may_be_a_debt():
    sheet = only("Ash 777777 Age 22\nCriminal (1 term) Cr-1,500")
    assert (sheet.service.careers["1"].career, sheet.cash, sheet.debt) == ("criminal", 0, 150_000)


def test_a_numbered_list_gives_gender_species_and_traits_before_skills():
    sheet = only(
        "12. Kree Tal (Female Avian) 587A98 Age 26\nScout (2 terms) Cr0\nFlyer, Darkvision\n"
        "Comms-1\nSword, Short, +1 Edu"
    )
    assert (sheet.name, sheet.gender, sheet.heritage.species) == ("Kree Tal", "Female", "avian")
    assert [own.trait for own in sheet.heritage.traits.values()] == ["darkvision"]
    assert (sheet.skills, gear(sheet)) == ({"comms": 1}, {"Sword, Short": 1, "+1 Edu": 1})


def test_labelled_lines_and_the_mark_of_the_dead_are_understood():
    sheet = only(
        "† Navy Commander Bo Lind 978A65 Age 38\nHomeworld: Halvard\n5 terms Cr20,000\n"
        "Skills: Pilot-1, Vacc Suit-2\nBenefits: Scout Ship (old, leaky), Blade\n"
        "Mishap: Lost an eye\n\n  Debt: Cr500\n  Pension: Cr10,000/year\n  History:\n  Term 1, Navy"
    )
    assert (sheet.condition.dead, sheet.service.homeworld) == (True, "Halvard")
    assert (sheet.service.careers["1"].career, sheet.service.careers["1"].terms) == ("navy", 5)
    assert sheet.skills == {"piloting": 1, "vacc-suit": 2}
    assert gear(sheet) == {"Scout Ship (old, leaky)": 1, "Blade": 1}
    assert (sheet.cash, sheet.debt, sheet.service.pension) == (2_000_000, 50_000, 1_000_000)
    assert sheet.story.splitlines()[1:] == ["Mishap: Lost an eye", "History:", "Term 1, Navy"]


def test_a_spoilt_block_is_reported_and_does_not_run_into_its_neighbours():
    spoilt = "Otto 7O8B96 Age 30\nRogue (3 terms) Cr5\nStealth-1.5, Recon-1, Comms-0, Broker\n"
    reading = read(f"Crew of the Wren\n{BLOCK}{spoilt}{BLOCK}")
    first, otto, last = sheets(reading)
    assert first == last == only(BLOCK)
    assert [problem.line for problem in reading.problems] == [1, 6, 8, 8]
    assert otto.skills == {"recon": 1, "comms": 0}
    assert all(kept in otto.story for kept in ("7O8B96", "Stealth-1.5", "Broker"))


@pytest.mark.parametrize("header", ["Otto 778896 Age thirty", "Otto 778896", "Otto Age 30", "Otto"])
def test_half_a_header_is_reported_and_gives_nothing_to_the_character_above(header):
    reading = read(f"{BLOCK}{header}\nRogue (3 terms) Cr5\nStealth-1")
    assert sheets(reading)[0].skills == only(BLOCK).skills
    assert reading.problems[0].line in {5, 6}


def test_two_levels_of_one_skill_are_reported():
    reading = read("Ash 777777 Age 22\nPilot-1, Piloting-3")
    assert sheets(reading)[0].skills == {"piloting": 3}
    assert "at 1 and at 3" in reading.problems[0].message


def test_prose_under_a_block_is_a_note_and_not_gear():
    sheet = only("Ash 777777 Age 22\nRecon-1\nShe is tall, and owes the reeve a favour.")
    assert (gear(sheet), sheet.story.splitlines()[1]) == (
        {},
        "She is tall, and owes the reeve a favour.",
    )


@pytest.mark.parametrize("setting", ["science-fiction", "fantasy"])
def test_our_own_stat_blocks_come_back_as_they_went(setting):
    rules, dice = book_of(GAME).with_options(GAME.options(setting=setting)), RandomDice(6)
    made = [GAME.generate(rules, dice) for _ in range(40)]
    for sheet, species in zip(made, ["avian", "insectan", "merfolk", "reptilian"], strict=False):
        sheet.heritage.species = species
    made += [monster_sheet(rules, monster, dice) for monster in monsters(rules)]
    blocks = [universal_format(rules, sheet) for sheet in made]
    reading = read("\n".join(blocks), rules_for=lambda _: rules)
    assert reading.problems == []
    assert [universal_format(rules, sheet) for sheet in sheets(reading)] == blocks
    for came, went in zip(sheets(reading), made, strict=True):
        assert (came.skills, came.heritage.species) == (went.skills, went.heritage.species)


def test_a_list_past_the_limit_is_refused():
    with pytest.raises(RuleError, match="2,000 characters at most"):
        read(BLOCK * 2001)
