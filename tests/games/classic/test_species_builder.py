import pytest

from rules.engine.dice import RandomDice
from rules.engine.errors import RuleError
from rules.engine.journal import Journal, Run
from rules.engine.notation import roll
from rules.engine.procedure import Tale
from rules.engine.rulebook import Pack, Rulebook
from rules.games.classic.game import GAME
from rules.games.classic.sheet import CHARACTERISTICS, ClassicSheet
from rules.games.classic.species.kinds import Species, Trait
from rules.games.classic.species.tables import SpeciesCharts, SpeciesSize, SpeciesTable
from rules.games.classic.species.traits import conflicts

BUILDER = GAME.procedures["build-species"]


class Loaded:
    """Dice that show 3 and 4 by turns within a step, unless its key has faces of its own."""

    def __init__(self, run, faces):
        self.run, self.faces, self.shown = run, faces, {}

    def roll(self, sides):
        key = self.run.prompt.key
        ending = key.rpartition("/")[2]
        faces = self.faces.get(key) or self.faces.get(ending) or {"further-traits": [1]}.get(key)
        return min(next(self.shown.setdefault(key, iter(faces or [3, 4]))), sides)


def rolled(rules, world=(), faces=()):
    run = Run(BUILDER, Tale(rules, ClassicSheet()))
    answer = {name: str(value) for name, value in dict(world).items()}
    run.answer("homeworld", answer, Loaded(run, dict(faces)))
    return run


def built(rules, world=(), faces=(), review=()):
    run = rolled(rules, world, faces)
    run.answer("review", dict(review), RandomDice(1))
    (species,) = run.tale.entries
    return species


def slugs(species):
    return {row.trait for row in species.traits}


def with_entries(book, *entries):
    return Rulebook(book.options, [*book.packs, Pack(entries)])


def test_the_builders_tables_are_whole(book):
    assert len(book.all(SpeciesSize)) == 5
    assert len(book.all(SpeciesCharts)[0].steps) == 15
    assert len(book.get(SpeciesTable, "physical-qualities").rows) == 30
    assert len(book.get(SpeciesTable, "cultural-qualities").rows) == 36


def test_sevens_on_an_earthlike_world_make_something_like_a_human(book):
    species = built(book)
    assert (species.origin, species.subtype, species.traits) == ("house", "hunter", ())
    assert {species.dice(book, slug) for slug in CHARACTERISTICS} == {"2d6"}
    assert (species.maturity, species.aging_begins, species.aging_modifier) == (18, 34, 0)
    assert (species.height, species.weight) == ("145+2d6*5", "55+2d6*5")
    assert species.biology == (
        "Warm-blooded. Two sexes. Bears live young. Bilateral symmetry: 2 arms, 2 legs."
    )


@pytest.mark.parametrize(
    ("world", "expected"),
    [
        ({"size": 10}, {"heavy-gravity-adaptation"}),
        ({"atmosphere": 7}, {"tainted-breather"}),
        ({"atmosphere": 11}, {"atmospheric-requirements"}),
        ({"hydrographics": 0}, {"desert-adaptation"}),
        ({"hydrographics": 10}, {"aquatic", "natural-swimmer", "no-land-movement"}),
        ({"temperature": -25}, {"cold-endurance", "cold-resistance", "heat-vulnerability"}),
        ({"temperature": 45}, {"heat-endurance"}),
    ],
)
def test_the_homeworld_gives_its_traits(book, world, expected):
    assert slugs(built(book, world)) == expected


def test_a_step_lost_in_one_characteristic_helps_the_later_ones(book):
    # Strength 7−5 is a step down. Dexterity 7+5+2 is two up. Endurance 7−3+2−4 is one down.
    # Education 7+2−4+2 stands, and so do the last two.
    species = built(book, {"size": 2})
    dice = [species.dice(book, slug) for slug in CHARACTERISTICS]
    assert dice == ["2d6-1", "2d6+2", "2d6-1", "2d6", "2d6", "2d6"]
    assert species.maximum(book, "dexterity") == 17


def test_a_flyer_is_rolled_smaller_and_gets_wings(book):
    species = built(book, faces={"locomotion": [6, 6]})
    assert slugs(species) >= {"flyer", "small", "slow-speed"}
    assert {row.mode: row.metres for row in species.speeds} == {"land": 4.5, "flying": 9}
    assert "2 wings" in species.biology


def test_nothing_flies_in_very_thin_air(book):
    species = built(book, {"atmosphere": 3, "hydrographics": 3}, {"locomotion": [6, 6]})
    assert "flyer" not in slugs(species)


def test_a_species_with_only_arms_cannot_walk_unless_given_legs(book):
    faces = {"limbs/group-2": [4, 4]}
    assert slugs(built(book, {"legs": 0}, faces)) == {"multiple-limbs", "no-land-movement"}
    assert slugs(built(book, {"legs": 1}, faces)) == set()


def test_a_stinger_is_always_poisonous(book):
    species = built(book, faces={"natural-weaponry": [4, 5], "natural-weapons": [4, 4]})
    held = {row.trait: row.detail for row in species.traits}
    assert held == {"natural-weapon": "stinger", "poisonous": "stinger"}


def test_further_traits_come_from_the_physical_and_cultural_tables(book):
    faces = {
        "further-traits": [4],
        "further-trait-1/further-trait": [4],
        "further-trait-2/further-trait": [5],
        "physical-qualities": [5, 6],
        "cultural-qualities": [2, 3],
    }
    assert slugs(built(book, faces=faces)) == {"spitting-attack", "haggler"}


def test_the_referee_can_overrule_the_dice(book):
    review = {"name": "Ogre", "size": "large", "dice-strength": "4d6", "speed-land": "9"}
    ogre = built(book, review=review | {"trait-1": "armoured", "maturity": "12"})
    assert slugs(ogre) == {"notable", "large", "fast-speed", "armoured"}
    assert (ogre.slug, ogre.maturity, ogre.dice(book, "strength")) == ("ogre", 12, "4d6")


@pytest.mark.parametrize(
    ("review", "message"),
    [
        ({"trait-1": "psionic", "trait-2": "anti-psionic"}, "cannot be had together"),
        ({"trait-1": "poisonous"}, "Poisonous needs Natural Weapon"),
        ({"trait-1": "no-land-movement"}, "cannot have a land speed"),
        ({"aging_begins": "18"}, "after the age of maturity"),
        ({"height": "tall"}, "Height"),
        ({"weight": "1d6-3"}, "Weight must always come to 1 to"),
        ({"name": " "}, "Name cannot be blank"),
    ],
)
def test_a_species_that_makes_no_sense_is_refused_and_the_rolls_are_kept(book, review, message):
    run = rolled(book)
    with pytest.raises(RuleError, match=message):
        run.answer("review", review, RandomDice(1))
    assert (run.prompt.key, run.tale.entries) == ("review", [])


def test_a_new_species_never_takes_a_slug_in_use(book):
    second = built(book, review={"name": "Avian"})
    third = built(with_entries(book, second), review={"name": "Avian"})
    assert (second.slug, third.slug) == ("avian-2", "avian-3")
    assert built(book, review={"name": "龍"}).slug == "species"


def test_a_house_table_is_rolled_in_its_stage_even_if_it_leads_to_itself(book):
    row = {"low": 1, "high": 6, "gains": ["scent"], "then": "noses"}
    words = dict.fromkeys(("name", "source", "description"), "Noses")
    table = SpeciesTable(slug="noses", stage="senses", dice="1d6", rows=[row], **words)
    assert slugs(built(with_entries(book, table))) == {"scent"}


def test_hundreds_of_rolled_species_are_sound_and_replay(book):
    for seed in range(300):
        dice = RandomDice(seed)
        run = Run(BUILDER, Tale(book, ClassicSheet()))
        run.finish(dice)
        (species,) = run.tale.entries
        book.check_references([species])
        assert Species.model_validate(species.model_dump(mode="json")) == species
        assert not conflicts(book, [book.get(Trait, slug) for slug in slugs(species)])
        for slug in CHARACTERISTICS:
            assert roll(species.dice(book, slug), dice) <= species.maximum(book, slug)
        walks = any(row.mode == "land" for row in species.speeds)
        assert walks != ("no-land-movement" in slugs(species))
        if seed % 10 == 0:
            again = Run(BUILDER, Tale(book, ClassicSheet()), Journal.load(run.journal.dump()))
            assert again.tale.entries == [species]
            assert all(taken.summary for taken in again.taken)


@pytest.mark.parametrize("seed", range(20))
def test_a_built_species_is_playable_in_the_wizard(book, seed):
    run = Run(BUILDER, Tale(book, ClassicSheet()))
    run.finish(RandomDice(seed))
    (species,) = run.tale.entries
    rules = with_entries(book, species)
    sheet = GAME.generate(rules, RandomDice(seed), {"species": species.slug})
    assert sheet.heritage.species == species.slug
    assert sheet.age >= species.maturity
    assert species.name in GAME.layout.tagline(rules, sheet)
    assert not next(s for s in GAME.layout.sections(rules, sheet) if s.slug == "species").advice
