"""The race builder. What it makes is on offer in the wizard at once."""

from collections.abc import Callable, Sequence
from typing import Any, get_args

from rules.engine.builders import header, naming
from rules.engine.fields import Field, Flag, Number, Option, Values
from rules.engine.prompts import Build, Ledger, Pick, Steps
from rules.engine.sheet import Fact
from rules.games.omnirole.kinds import Skill
from rules.games.omnirole.magic.kinds import Area, Spell
from rules.games.omnirole.options import Rules
from rules.games.omnirole.powers import shelves
from rules.games.omnirole.powers.browsing import in_points
from rules.games.omnirole.powers.state import Fitted
from rules.games.omnirole.races import pricing
from rules.games.omnirole.races.chapter import SECONDS
from rules.games.omnirole.races.kinds import (
    MOST_ADJUSTMENT,
    Adjustment,
    Inborn,
    InbornSpell,
    Race,
    RacialTrait,
    Schooling,
    Score,
)
from rules.games.omnirole.sheet import ATTRIBUTES, SENSES, OmniTale

STAGES = ("Name", "Attributes", "Traits", "Spells", "Skills")
MOST_SPELLS, MOST_SKILLS = 6, 8
_SCORES: tuple[Score, ...] = get_args(Score)

Account = Callable[..., Ledger]
"""The ledger of the race so far, with some of its fields replaced."""


def _adjustments(account: Account) -> Steps[tuple[Adjustment, ...]]:
    def read(values: Values) -> tuple[Adjustment, ...]:
        return tuple(Adjustment(score=s, amount=values[s]) for s in _SCORES if values[s])

    def group(score: str) -> str:
        return "Attributes" if score in ATTRIBUTES else "Senses" if score in SENSES else "Others"

    values = yield from Build(
        "adjustments",
        "How do they differ from humans?",
        [
            Number(
                each, pricing.score_name(each), -MOST_ADJUSTMENT, MOST_ADJUSTMENT, group=group(each)
            )
            for each in _SCORES
        ],
        text="These are added after a character has bought attributes.",
        account=lambda values: account(adjustments=read(values)),
    )
    return read(values)


def _traits(rules: Rules, account: Account) -> Steps[tuple[Inborn, ...]]:
    def read(rows: dict[str, Fitted]) -> tuple[Inborn, ...]:
        return tuple(Inborn.of(row) for row in rows.values())

    def tally(rows: dict[str, Fitted]) -> Ledger:
        problems = list(shelves.problems(rules, RacialTrait, rows))
        return Ledger(account(traits=read(rows)).facts, problems)

    rows: dict[str, Fitted] = {}
    yield from shelves.browse(rules, RacialTrait, "What are they born with?", rows, tally).steps(
        "traits"
    )
    return read(rows)


def _spell_fields(spell: Spell) -> list[Field]:
    at, name = spell.slug, spell.name
    usual = f"It takes {spell.magery} ED. 20% each."
    return [
        Number(f"{at}:stronger", "Increases of effect", 0, 20, help="30% each.", group=name),
        Number(f"{at}:quicker", "Seconds saved", 0, SECONDS, help="Of two. 20% each.", group=name),
        Number(f"{at}:cheaper", "ED saved", 0, spell.magery, help=usual, group=name),
        Flag(f"{at}:natural", "Not magical", help="No disasters or magic points. 10%.", group=name),
    ]


def _spells(rules: Rules, account: Account) -> Steps[tuple[InbornSpell, ...]]:
    def read(slugs: Sequence[str], values: Values) -> tuple[InbornSpell, ...]:
        def own(slug: str) -> dict[str, Any]:
            return {k.partition(":")[2]: v for k, v in values.items() if k.startswith(f"{slug}:")}

        return tuple(InbornSpell(spell=slug, **own(slug)) for slug in slugs)

    options = [
        Option(
            each.slug,
            f"{each.name}: {pricing.PER_DIFFICULTY * each.difficulty} CP",
            each.description,
            group=rules.name(Area, each.areas[0]),
        )
        for each in sorted(rules.all(Spell), key=lambda each: (each.areas[0], each.name))
    ]
    slugs = yield from Pick(
        "spells",
        "Are they born with any spells?",
        options,
        0,
        MOST_SPELLS,
        text="An inborn spell needs no magery, and little ED.",
        account=lambda slugs: account(spells=read(slugs, {})),
    )
    if not slugs:
        return ()
    values = yield from Build(
        "spells/details",
        "How strong are the spells?",
        [field for slug in slugs for field in _spell_fields(rules.get(Spell, slug))],
        account=lambda values: account(spells=read(slugs, values)),
    )
    return read(slugs, values)


def _skills(rules: Rules, account: Account) -> Steps[tuple[Schooling, ...]]:
    def read(levels: Values) -> tuple[Schooling, ...]:
        return tuple(Schooling(skill=slug, level=level) for slug, level in levels.items())

    plain = (s for s in rules.all(Skill) if not (s.specialties or s.requires or s.literate))
    options = [Option(s.slug, s.name, group=s.group) for s in sorted(plain, key=lambda s: s.group)]
    slugs = yield from Pick("skills", "Skills that all of them have", options, 0, MOST_SKILLS)
    if not slugs:
        return ()
    levels = yield from Build(
        "skills/levels",
        "At what level?",
        [Number(slug, rules.name(Skill, slug), 1, 20, default=5) for slug in slugs],
        account=lambda levels: account(skills=read(levels)),
    )
    return read(levels)


def build_race(tale: OmniTale) -> Steps[None]:
    rules = tale.rules
    tale.begin("Name")
    named = yield from naming(rules, Race, "Who are they?", "New people")
    so_far = header(named, named["description"] or "A people of this campaign.")

    def account(**changed: Any) -> Ledger:
        race = Race(**so_far | changed)
        worth, price = pricing.worth(rules, race), pricing.price(rules, race, rules.options.budget)
        cheaper = [Fact("With the discount", in_points(price))] * (price != worth)
        return Ledger([Fact("The race", in_points(worth)), *cheaper])

    tale.begin("Attributes")
    so_far["adjustments"] = yield from _adjustments(account)
    tale.begin("Traits")
    so_far["traits"] = yield from _traits(rules, account)
    tale.begin("Spells")
    so_far["spells"] = yield from _spells(rules, account)
    tale.begin("Skills")
    so_far["skills"] = yield from _skills(rules, account)
    race = Race(**so_far)
    tale.entries.append(race)
    price = in_points(pricing.price(rules, race, rules.options.budget))
    tale.tell(f"{race.name}: {price}. New characters may now be of this race.")
