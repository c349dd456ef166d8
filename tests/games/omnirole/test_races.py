import pytest

from rules.engine.dice import RandomDice
from rules.engine.errors import RuleError
from rules.engine.rulebook import Pack, Rulebook
from rules.engine.sheet import add_row
from rules.games.omnirole.creation import ledger
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.game import GAME
from rules.games.omnirole.magic.kinds import Spell
from rules.games.omnirole.powers import body
from rules.games.omnirole.powers.state import Fitted
from rules.games.omnirole.races import pricing
from rules.games.omnirole.races.choosing import BLESSINGS
from rules.games.omnirole.races.kinds import Adjustment, InbornSpell, Race, RacialTrait
from rules.games.omnirole.sheet import Held
from tests.games.omnirole.making import begun, book, person, say
from tests.games.omnirole.test_powers import at_the_hub, prices, rolled


def blessed(slug, level=1, sheet=None, **more):
    sheet = sheet or person()
    add_row(sheet.race.blessings, Fitted(slug=slug, level=level, **more))
    return sheet


def test_the_book_has_124_traits_and_every_race_but_humans_is_ours():
    assert len(book().all(RacialTrait)) == 124
    assert [each.slug for each in book().all(Race) if each.origin != "ours"] == ["human"]


def test_our_races_name_real_forms_and_steps():
    for race in book().all(Race):
        for each in race.traits:
            forms = [form.slug for form in book().get(RacialTrait, each.trait).forms]
            assert each.form in ["", *forms]
            for limit in each.limits:
                steps = book().lookup("limitation", limit.limitation).steps
                assert limit.step in [step.slug for step in steps]


@pytest.mark.parametrize(("amount", "points"), [(11, 225), (-11, -220)])
def test_racial_strength(amount, points):
    assert pricing.adjustment_cost(Adjustment(score="strength", amount=amount)) == points


@pytest.mark.parametrize(
    ("slug", "level", "more", "points"),
    [
        ("night-vision", 1, {}, 45),
        ("magic-defense", 3, {}, 75),
        ("regeneration-of-ed", 7, {}, 30),
        ("poison-resistance", 1, {"form": "immune-to-all"}, 120),
        ("natural-armor", 1, {"limits": {"body-areas": "torso arms"}}, 9),
        ("natural-armor", 1, {"limits": {"only-against": "a-frequent-attack"}}, 6),
        ("natural-armor", 1, {"limits": {"except-against": "a-frequent-attack"}}, 8),
        (
            "allergy",
            1,
            {"form": "frequent-substance", "limits": {"allergic-reaction": "mild"}},
            -20,
        ),
    ],
)
def test_trait_prices(slug, level, more, points):
    assert prices(BLESSINGS, blessed(slug, level, **more)) == [points]


def test_the_books_inborn_fire_beam():
    born = InbornSpell(spell="fire-beam", stronger=2, quicker=1, cheaper=1)
    assert pricing.spell_cost(book().get(Spell, "fire-beam"), born) == 173


@pytest.mark.parametrize(("worth", "price"), [(400, 290), (100, 100), (-50, -50), (1000, 500)])
def test_the_discount(worth, price):
    assert pricing.discounted(worth, 500) == price


def test_strength_is_doubled_after_it_is_bought_and_adjusted():
    sheet = blessed("increased-strength", 2, person(strength=13))
    sheet.race.slug = "dwarf"
    assert Figures(book(), sheet).score("strength") == (13 + 2) * 4


def test_armor_covers_only_the_areas_that_were_paid_for():
    sheet = blessed("natural-armor", 3, blessed("reduced-size", 3), limits={"body-areas": "torso"})
    assert body.protection(book(), sheet) == body.Protection(armor=3, times=4)
    assert body.protection(book(), sheet, "head").armor == 0


def test_creatures_without_hands_buy_strength_cheaply():
    sheet = blessed("no-grip-manipulators", sheet=person(strength=14))
    assert ledger.spent(book(), sheet) == -100 + 40


def test_a_racial_skill_is_paid_for_once_and_leaves_with_the_race():
    run = at_the_hub()
    say(run, "race")
    say(run, "dwarf")
    sheet = run.tale.sheet
    assert Figures(book(), sheet).level("mining") == 5
    assert ledger.spent(book(), sheet) == pricing.worth(book(), book().get(Race, "dwarf"))
    say(run, "race")
    say(run, "human")
    assert (sheet.skills, ledger.spent(book(), sheet)) == ({}, 0)


def test_a_built_race_can_be_played():
    run = begun("build-race")
    say(run, name="Salamander")
    say(run, strength=9)
    say(run, "natural-armor")
    say(run, level=2, **{"limit:body-areas:torso": 1, "limit:body-areas:arms": 1})
    with pytest.raises(RuleError, match="Amphibious"):
        say(run, "increased-swimming-speed")
    say(run, "done")
    say(run, picks=["fire-beam"])
    say(run, **{"fire-beam:cheaper": 1})
    say(run)
    rules = Rulebook(book().options, [*book().packs, Pack(run.tale.entries)])

    run = at_the_hub(rules)
    for choice in ("race", "salamander"):
        say(run, choice)
    say(run, **{"inborn:fire-beam": 10})
    say(run, "attributes")
    say(run, strength=13)
    assert ledger.spent(rules, run.tale.sheet) == 180 + 18 + 90 + 30 + 60
    assert Figures(rules, run.tale.sheet).score("strength") == 22


def test_an_inborn_spell_costs_its_magery_in_ed_even_when_it_fails():
    sheet = person(intelligence=12)
    sheet.race.slug, sheet.race.skills = "cinderkin", {"inborn:fire-beam": 4}
    result, _ = rolled(sheet, "inborn:fire-beam", 10)
    assert (result.total, sheet.combat.ed_lost) == (10 + 33 + 20, 2)


def test_a_character_of_every_race_can_be_generated():
    for seed, race in enumerate(book().all(Race)[1:]):
        sheet = GAME.generate(book(), RandomDice(seed), {"race": race.slug})
        assert sheet.race.slug == race.slug
        assert not ledger.account(book(), sheet).problems
        assert "race" in [each.slug for each in GAME.sections(book(), sheet)]


def test_levels_of_an_advantage_are_priced_on_top_of_the_races():
    """Night vision is 30 + 15 a level, and an elf is born with level 1."""
    elf = person()
    elf.race.slug = "elf"
    before = ledger.spent(book(), elf)
    add_row(elf.advantages, Held(slug="night-vision", level=2))
    assert ledger.spent(book(), elf) - before == 30
    assert Figures(book(), elf).advantage("night-vision") == 3
