from collections import Counter

import pytest

from rules.engine.checks import Modifier
from rules.engine.dice import RandomDice, ScriptedDice
from rules.engine.editing import SheetForm
from rules.engine.errors import RuleError
from rules.engine.journal import Run
from rules.engine.procedure import Procedure, Tale
from rules.engine.sheet import Facts, Listing
from rules.games.classic.game import GAME
from rules.games.classic.options import ClassicOptions
from rules.games.classic.sheet import CHARACTERISTICS, ClassicSheet
from rules.games.classic.species import traits
from rules.games.classic.species.kinds import Mutation, Species, SpeciesType, Subtype, Trait
from rules.games.classic.species.steps import choose_species, finish_species, names_for


def one_of(species, *own_traits):
    rows = {str(key): {"trait": slug} for key, slug in enumerate(own_traits, 1)}
    return ClassicSheet.load({"heritage": {"species": species, "traits": rows}})


def birth(book, **options):
    def steps(tale):
        yield from choose_species(tale)
        yield from finish_species(tale)

    rules = book.with_options(ClassicOptions(**options))
    run = Run(Procedure("Birth", steps, "character"), Tale(rules, ClassicSheet()))
    run.proceed(ScriptedDice([]))
    return run


def section(book, sheet):
    return next(s for s in GAME.layout.sections(book, sheet) if s.slug == "species")


def lines(book, sheet):
    listings = (block for block in section(book, sheet).blocks if isinstance(block, Listing))
    return {line.label: line for listing in listings for line in listing.lines}


def facts(book, sheet):
    blocks = (block for block in section(book, sheet).blocks if isinstance(block, Facts))
    return {fact.label: fact.value for block in blocks for fact in block.facts}


def test_the_chapter_is_whole(book):
    assert len([species for species in book.all(Species) if not species.human]) == 7
    assert (len(book.all(SpeciesType)), len(book.all(Subtype))) == (5, 15)
    assert Counter(trait.origin for trait in book.all(Trait)) == {"book": 128, "ruling": 1}
    assert Counter(mutation.group for mutation in book.all(Mutation)) == {
        "Physical benefit": 31,
        "Physical drawback": 18,
        "Mental benefit": 34,
        "Mental drawback": 7,
        "Plant benefit": 26,
        "Plant drawback": 4,
    }


@pytest.mark.parametrize(
    ("slug", "dice", "maximums"),
    [
        ("human", "2d6 2d6 2d6 2d6 2d6 2d6", [15] * 6),
        ("avian", "1d6 3d6 1d6 2d6 2d6 2d6", [9, 21, 9, 15, 15, 15]),
        ("insectan", "2d6 2d6+2 2d6 2d6 2d6 2d6", [15, 17, 15, 15, 15, 15]),
        ("reptilian", "2d6+1 2d6+1 2d6-2 2d6 2d6 2d6", [16, 16, 13, 15, 15, 15]),
        ("uplifted-ape", "2d6+2 2d6-2 2d6+2 2d6-2 2d6-2 2d6-2", [17, 13, 17, 13, 13, 13]),
        ("uplifted-dolphin", "2d6+4 2d6 2d6+2 2d6-2 2d6-2 2d6-2", [19, 15, 17, 13, 13, 13]),
    ],
)
def test_a_species_rolls_its_printed_dice_up_to_its_own_maximums(book, slug, dice, maximums):
    species = book.get(Species, slug)
    assert [species.dice(book, name) for name in CHARACTERISTICS] == dice.split()
    assert [species.maximum(book, name) for name in CHARACTERISTICS] == maximums


def test_traits_give_dice_to_a_species_that_prints_none(book):
    data = book.get(Species, "human").model_dump()
    ogre = Species.model_validate(data | {"traits": [{"trait": "large"}, {"trait": "feral"}]})
    dice = [ogre.dice(book, name) for name in CHARACTERISTICS]
    assert dice == ["3d6", "1d6", "3d6", "2d6", "1d6", "2d6"]


def test_no_printed_species_has_traits_that_clash(book):
    assert not any(section(book, one_of(species.slug)).advice for species in book.all(Species))


def test_a_humans_only_campaign_asks_nothing(book):
    run = birth(book, non_humans=False)
    assert run.prompt is None
    assert (run.tale.sheet.heritage.species, run.tale.sheet.skills) == ("human", {})


def test_an_avian_comes_of_age_with_its_frame_and_skills(book):
    run = birth(book)
    run.answer("species", {"choice": "avian"}, ScriptedDice([3, 4, 6, 6]))
    run.answer(run.prompt.key, {"choice": "piercing-weapons"}, ScriptedDice([]))
    sheet = run.tale.sheet
    assert (sheet.age, sheet.heritage.height, sheet.heritage.weight) == (22, 119, 44)
    assert sheet.skills == {"athletics": 0, "piercing-weapons": 0}


def test_a_trait_adds_to_checks_of_its_skill_and_no_other(book):
    def modifiers(skill):
        return GAME.checks.subject(book, one_of("avian"), f"skill:{skill}").modifiers

    assert Modifier("Natural Pilot", 2) in modifiers("piloting")
    assert Modifier("Natural Pilot", 2) in modifiers("navigation")
    assert Modifier("Natural Pilot", 2) not in modifiers("admin")


def test_a_trait_held_twice_counts_once(book):
    sheet = one_of("avian", "natural-pilot")
    assert traits.skill_modifiers(book, sheet, "piloting") == [Modifier("Natural Pilot", 2)]


def test_the_sheet_shows_each_number_with_its_origin(book):
    shown = facts(book, one_of("insectan"))
    assert shown["Natural armour"] == "1 (Armoured)"
    assert shown["Land speed"] == "9 m (Insectan)"
    assert shown["Highest Dexterity"] == "17"
    assert lines(book, one_of("insectan"))["Notable Dexterity"].value == "2D6+2"
    assert "Athletics-0 (Great Leaper)" in shown["Skills from birth"]


def test_a_conditional_bonus_is_in_the_traits_line(book):
    shown = lines(book, one_of("merfolk"))
    assert "DM+2 to swim" in shown["Natural Swimmer"].hint
    assert "3 on land, for DM−1" in shown["Amphibious"].hint


def test_a_natural_weapon_rolls_from_the_sheet(book):
    sheet = one_of("reptilian")
    teeth = lines(book, sheet)["Natural Weapon (teeth)"]
    assert teeth.value == "1D6"
    assert GAME.checks.subject(book, sheet, teeth.roll).facts["skill"] == "natural-weapons"


def test_the_fantasy_setting_has_its_own_speeds_and_names(book):
    fantasy = book.with_options(ClassicOptions(setting="fantasy"))
    assert traits.speeds(fantasy, one_of("reptilian"))["land"].metres == 15
    assert names_for(fantasy, one_of("human")).slug == "old-kingdom-names"
    assert names_for(book, one_of("human")).slug == "starfarer-names"


def test_clashing_traits_earn_advice(book):
    assert section(book, one_of("reptilian", "psionic")).advice == [
        "Anti-Psionic and Psionic cannot be had together."
    ]


def test_an_unknown_species_and_trait_stay_as_text(book):
    assert list(lines(book, one_of("moon-folk", "third-eye"))) == ["Moon folk", "Third eye"]


def test_a_paper_character_can_be_typed_in(book):
    data = ClassicSheet().dump()
    typed = {
        "heritage.species": "merfolk",
        "heritage.height": "171",
        "heritage.traits.new0.trait": "racial-phobia",
        "heritage.traits.new0.detail": "fire",
        "heritage.mutations.new0.mutation": "quickness",
    }
    form = SheetForm(GAME.layout.editors(book, ClassicSheet())["species"], data, typed)
    form.write(data)
    assert not form.errors
    assert {"Merfolk", "Racial Phobia (fire)", "Quickness"} <= set(
        lines(book, ClassicSheet.load(data))
    )


def test_the_wizard_offers_up_to_six_mutations_when_allowed(book):
    run = birth(book, non_humans=False, mutations=True)
    seven = {f"pick:{mutation.slug}": "1" for mutation in book.all(Mutation)[:7]}
    with pytest.raises(RuleError, match="up to 6"):
        run.answer("species/mutations", seven, RandomDice(1))
    run.answer("species/mutations", {"pick:albinism": "1"}, RandomDice(1))
    assert lines(book, run.tale.sheet)["Albinism"].value == "Physical drawback"


def test_a_mutation_can_be_gained_in_play_but_only_once(book):
    procedure, sheet = GAME.procedures["gain-mutation"], ClassicSheet()
    Run(procedure, Tale(book, sheet)).answer("mutation", {"choice": "shriek"}, RandomDice(1))
    assert "Shriek" in lines(book, sheet)
    with pytest.raises(RuleError):
        Run(procedure, Tale(book, sheet)).answer("mutation", {"choice": "shriek"}, RandomDice(1))
