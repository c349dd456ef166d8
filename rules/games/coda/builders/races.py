"""The race builder. What it makes is a background, on offer in the wizard at once."""

from collections.abc import Sequence

from rules.engine.builders import header, naming
from rules.engine.entries import Entry, as_words
from rules.engine.fields import Choice, Field, Number, Option, Values
from rules.engine.generators import entry_choice
from rules.engine.prompts import Build, Ledger, Pick, Steps
from rules.engine.sheet import Fact
from rules.games.coda import skills
from rules.games.coda.builders import inborn
from rules.games.coda.builders.kinds import CreatureAbility, RacePrice
from rules.games.coda.kinds import Adjustment, Background, Edge, Effect, Flaw, Size, Skill
from rules.games.coda.options import Rules
from rules.games.coda.prerequisites import Standing, acquire
from rules.games.coda.sheet import ATTRIBUTES, REACTIONS, CodaSheet, CodaTale

HUMAN_PICKS = 13
FIGURES = (*REACTIONS, "courage", "health", "renown")
_KNACKS = ("first", "second")
_HOMEWORLD = (
    "A homeworld suggests some. Thin air: Perception +1; thick: −1. Gravity up to 0.6 G: "
    "Strength −2; to 0.8: −1; past 1.2: +1; past 1.4: +2. Cool or colder: Vitality +1; "
    "very hot: −1."
)


def _options(entries: Sequence[Entry]) -> list[Option]:
    return [Option(each.slug, each.name, each.description) for each in entries]


def cost(rules: Rules, values: Values, birthright: int) -> int:
    """`birthright` is what its edges, flaws and abilities come to."""

    def price(slug: str) -> int:
        return rules.get(RacePrice, slug).picks

    total = birthright + price("attribute") * sum(values[slug] for slug in ATTRIBUTES)
    for figure in FIGURES:
        total += values[figure] * price("reaction" if figure in REACTIONS else figure)
    for slot in _KNACKS:
        if skill := rules.find(Skill, values[slot]):
            total += values[f"{slot}-bonus"] * price("skill-group" if skill.branches else "skill")
    return int(total)


def _gift_fields(rules: Rules) -> list[Field]:
    fields: list[Field] = [Number(s, as_words(s), -4, 4, group="Attributes") for s in ATTRIBUTES]
    fields += [Number(s, as_words(s), 0, 4, group="Other figures") for s in FIGURES]
    for slot in _KNACKS:
        fields += [
            entry_choice(slot, f"A {slot} gifted skill", rules.all(Skill), blank="None"),
            Number(f"{slot}-bonus", f"Bonus to the {slot} skill", 1, 4, default=1),
        ]
    return fields


def _effects(rules: Rules, gifts: Values) -> tuple[Effect, ...]:
    raises = (Effect(does="raise", on=(as_words(f),), amount=gifts[f]) for f in FIGURES if gifts[f])
    bonuses = (
        Effect(does="bonus", on=(rules.name(Skill, gifts[slot]),), amount=gifts[f"{slot}-bonus"])
        for slot in _KNACKS
        if gifts[slot]
    )
    return (*raises, *bonuses)


def _failings(rules: Rules, edges: Sequence[str]) -> list[Option]:
    """A flaw that is taken for a subject belongs to one person, not to a race."""
    child = CodaSheet()
    for slug in edges:
        acquire(child, rules.get(Edge, slug))
    standing = Standing(rules, child)
    return [
        Option(each.slug, each.name, each.description, barred=standing.conflict(each))
        for each in rules.all(Flaw)
        if not each.about
    ]


def build_race(tale: CodaTale) -> Steps[None]:
    rules = tale.rules
    sizes = [Option(each.slug, each.name) for each in rules.all(Size) if abs(each.step) <= 1]
    named = yield from naming(
        rules,
        Background,
        "Who are they?",
        "New people",
        Choice("size", "Size", sizes, default="medium"),
        Number("budget", "Picks to spend", 0, 200, default=HUMAN_PICKS, help="Humans have 13."),
    )

    def account(spent: int) -> Ledger:
        over = [f"That is {spent} picks, of {named['budget']}."] if spent > named["budget"] else []
        return Ledger([Fact("Picks", f"{spent} of {named['budget']}")], over)

    edges = yield from Pick(
        "edges", "Edges they are all born with", _options(rules.all(Edge)), 0, 4
    )
    failings = yield from Pick(
        "failings", "Flaws they are all born with", _failings(rules, edges), 0, 4
    )
    priced = [
        Option(each.slug, f"{each.name} ({each.picks})", each.description)
        for each in rules.all(CreatureAbility)
        if each.picks is not None
    ]
    abilities = yield from Pick("abilities", "Creature abilities that they share", priced, 0, 4)
    birthright = (
        len(edges) * rules.get(RacePrice, "edge").picks
        + len(failings) * rules.get(RacePrice, "flaw").picks
        + sum(rules.get(CreatureAbility, slug).picks or 0 for slug in abilities)
    )
    gifts = yield from Build(
        "gifts",
        "What sets them apart?",
        _gift_fields(rules),
        text=_HOMEWORLD,
        account=lambda values: account(cost(rules, values, birthright)),
    )
    usual = [s for s in rules.all(Skill) if skills.in_setting(rules, s) and s.category != "psionic"]
    taught = yield from Pick("skills", "Skills they grow up with", _options(usual), 4, 12)
    flaws = yield from Pick("flaws", "Flaws common among them", _options(rules.all(Flaw)), 0, 6)
    swiftness = gifts["swiftness"] + inborn.swiftness(abilities)
    race = Background(
        **header(named, named["description"] or "A people of this campaign."),
        size=named["size"],
        adjustments=tuple(Adjustment(attribute=s, amount=gifts[s]) for s in ATTRIBUTES if gifts[s]),
        gifts=tuple(edges),
        failings=tuple(failings),
        abilities=tuple(abilities),
        effects=_effects(rules, gifts | {"swiftness": swiftness}),
        skills=tuple(rules.name(Skill, slug) for slug in taught),
        flaws=tuple(flaws),
    )
    tale.entries.append(race)
    picks = cost(rules, gifts, birthright)
    tale.tell(f"{race.name}: {picks} picks. Heroes may now be of this race.")
