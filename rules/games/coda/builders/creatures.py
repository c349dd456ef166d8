"""Creatures from a form, a role and a size: built by hand, or rolled."""

from collections.abc import Sequence
from typing import Any

from rules.engine.builders import header, naming
from rules.engine.dice import pick
from rules.engine.entries import as_words
from rules.engine.fields import Choice, Field, Number, Option, Text, Values
from rules.engine.generators import Generated, Scribe, entry_choice
from rules.engine.prompts import Build, Ledger, Pick, Steps
from rules.engine.sheet import Fact
from rules.games.coda import vitals
from rules.games.coda.builders import inborn
from rules.games.coda.builders.kinds import CreatureAbility, Form, Role
from rules.games.coda.combat import arms
from rules.games.coda.combat.kinds import Foe, Knack, Raise, Score
from rules.games.coda.kinds import Size
from rules.games.coda.options import Rules
from rules.games.coda.sheet import ATTRIBUTES, REACTIONS, CodaTale

PICKS_A_POINT = 3
PICKS_A_RANK = 2
PICKS_A_TN = 3
_RAISES = {**dict.fromkeys(REACTIONS, 2), "health": 3}
"""The picks for +1 to each."""


def _size_field(rules: Rules) -> Choice:
    return Choice(
        "size", "Size", [Option(s.slug, s.name) for s in rules.all(Size)], default="medium"
    )


def creature(rules: Rules, plan: Values, abilities: Sequence[CreatureAbility], **head: Any) -> Foe:
    """`plan` holds the form, role and size, the scores before those, and what else was bought."""
    form, role = rules.get(Form, plan["form"]), rules.get(Role, plan["role"])
    size, has = rules.get(Size, plan["size"]), {each.slug for each in abilities}
    scores = {slug: plan[slug] for slug in ATTRIBUTES}
    scores["strength"] += size.strength
    scores["vitality"] += size.vitality
    for each in role.adjustments:
        scores[each.attribute] = scores.get(each.attribute, 0) + each.amount
    ranks = {arms.NATURAL_SKILL: plan["ranks"] + ("natural-weapons" in has)}
    for knack in (*form.skills, *role.skills):
        ranks[knack.skill] = ranks.get(knack.skill, 0) + knack.ranks
    raised = {figure: plan.get(figure, 0) for figure in _RAISES}
    raised["swiftness"] += inborn.swiftness(has)
    for gain in role.raised:
        raised[gain.figure] += gain.amount
    return Foe(
        **head,
        size=size.slug,
        scores=tuple(Score(attribute=slug, score=max(score, 0)) for slug, score in scores.items()),
        raised=tuple(
            Raise.model_validate({"figure": figure, "amount": amount})
            for figure, amount in raised.items()
            if amount
        ),
        skills=tuple(Knack(skill=skill, ranks=count) for skill, count in ranks.items() if count),
        edges=inborn.edges(has),
        courage=plan["courage"],
        natural=plan["natural"],
        hide=inborn.hide(size, has),
        extra_actions=inborn.extra_actions(has),
        target=plan["target"],
    )


def cost(rules: Rules, plan: Values, abilities: Sequence[CreatureAbility]) -> int:
    size = rules.get(Size, plan["size"])
    points = sum(plan[slug] for slug in ATTRIBUTES) + size.strength + size.vitality
    bought = PICKS_A_POINT * points + PICKS_A_RANK * (plan["ranks"] + plan["courage"])
    bought += sum(picks * plan[figure] for figure, picks in _RAISES.items())
    prices = {each.slug: each.picks or 0 for each in abilities}
    if "mineral-body" in prices:
        bought -= plan["strength"] + prices.get("armor", 0) // 2
    return int(bought + sum(prices.values()) + plan.get("varied", 0))


def _describe(abilities: Sequence[CreatureAbility]) -> str:
    return " ".join(f"{each.name}: {each.description}" for each in abilities)


def build_creature(tale: CodaTale) -> Steps[None]:
    rules = tale.rules
    kin = [
        entry_choice("form", "Form", rules.all(Form)),
        entry_choice("role", "Role", rules.all(Role)),
    ]
    named = yield from naming(rules, Foe, "What is it?", "New creature", *kin, _size_field(rules))
    form, role = rules.get(Form, named["form"]), rules.get(Role, named["role"])
    options = [
        Option(
            each.slug,
            f"{each.name} ({'varies' if each.picks is None else each.picks})",
            each.description,
            group="Usual for its role" if each.name in role.abilities else "Others",
            barred="its form rules this out." if each.name in form.bars else "",
        )
        for each in sorted(rules.all(CreatureAbility), key=lambda a: a.name not in role.abilities)
    ]
    slugs = yield from Pick("abilities", "What can it do?", options, 0, 10)
    abilities = [rules.get(CreatureAbility, slug) for slug in slugs]

    def made(values: Values) -> Foe:
        text = (
            f"{named['description'] or f'{form.name}, {role.name.lower()}.'} {_describe(abilities)}"
        )
        return creature(rules, named | values, abilities, **header(named, text.strip()))

    def account(values: Values) -> Ledger:
        picks = cost(rules, named | values, abilities)
        price = Fact("Picks", str(picks)), Fact("TN by picks", str(max(picks // PICKS_A_TN, 1)))
        return Ledger([*price, *_figures(rules, made(values))])

    fields: list[Field] = [
        *(
            Number(s, as_words(s), 0, 40, default=5, group="Before role and size")
            for s in ATTRIBUTES
        ),
        Text("natural", "Natural weapon", 60, default="Bite", required=True),
        Number("ranks", "Further ranks with it", 0, 12),
        Number("courage", "Courage", 0, 10),
        Number("target", "TN", 1, 100, default=10, help="Also the experience for beating it."),
        *(Number(figure, f"Further {as_words(figure)}", 0, 20, folded=True) for figure in _RAISES),
    ]
    if varied := [each.name for each in abilities if each.picks is None]:
        fields.append(Number("varied", f"Picks for {', '.join(varied)}", -200, 200))
    foe = made((yield from Build("scores", "How strong is it?", fields, account=account)))
    tale.entries.append(foe)
    tale.tell(f"{foe.name} can now be added to any fight.")


def _figures(rules: Rules, foe: Foe) -> list[Fact]:
    sheet = arms.sheet_of(rules, foe)
    return [
        Fact("Defense", str(vitals.defense(rules, sheet))),
        Fact("Health", str(vitals.health(rules, sheet))),
        Fact("AR", str(foe.hide)),
        Fact("Damage", arms.damage_in_words(sheet, arms.weapons(rules, sheet)[0])),
    ]


def experience(target: int, count: int) -> int:
    """Each doubling of their number adds 2."""
    return target + 2 * (count.bit_length() - 1)


def fields(rules: Rules) -> list[Field]:
    return [
        entry_choice("form", "Form", rules.all(Form)),
        entry_choice("role", "Role", rules.all(Role), blank="Any"),
        _size_field(rules),
    ]


def roll_creature(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    role = rules.find(Role, asked["role"]) or pick(scribe.unseen, rules.all(Role))
    size, form = rules.get(Size, asked["size"]), rules.get(Form, asked["form"])
    usual = [each for each in rules.all(CreatureAbility) if each.name in role.abilities]
    abilities = [each for each in usual if scribe.unseen.roll(2) == 1]
    plan = {slug: scribe.roll("1d3" if slug == "intellect" else "2d6") for slug in ATTRIBUTES}
    natural = pick(scribe.unseen, ("Bite", "Claw", "Hoof", "Horn", "Stinger", "Tail"))
    bought = {"role": role.slug, "natural": natural, "ranks": 0, "courage": 0}
    target, name = 5 + 5 * max(size.step, 0), f"{size.name} {role.name.lower()}"
    head = header({"name": name}, f"{form.description} {_describe(abilities)}".strip())
    foe = creature(rules, asked | plan | bought | {"target": target}, abilities, **head)
    figures = ", ".join(f"{fact.label} {fact.value}" for fact in _figures(rules, foe))
    sheet = arms.sheet_of(rules, foe).dump()
    scribe.note("Creature", name, detail=foe.description, secret=figures, quantity=1, sheet=sheet)
    for part in ("climate", "terrain", "territory", "lair", "organization"):
        scribe.draw(rules, f"creature-{part}", part.capitalize())
    return scribe.result(name, foe.data() | {"name": name})


def encounter_fields(rules: Rules) -> list[Field]:
    return [
        entry_choice("foe", "Creature", [each for each in rules.all(Foe) if each.natural]),
        Number("count", "How many", 1, 20, default=1),
    ]


def roll_encounter(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    foe, count = rules.get(Foe, asked["foe"]), asked["count"]
    worth = f"Worth {experience(foe.target, count)} experience, or 5 more in its lair."
    sheet = arms.sheet_of(rules, foe).dump()
    scribe.note("Met", foe.name, detail=foe.description, secret=worth, quantity=count, sheet=sheet)
    scribe.draw(rules, "creature-activity", "Activity")
    scribe.draw(rules, "creature-demeanor", "Demeanor", secret=True)
    return scribe.result(foe.name)
