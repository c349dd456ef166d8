"""Limitations and improvements, whose percentages compound."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from math import prod

from rules.engine.fields import Choice, Field, Flag, Number, Option, Values, signed
from rules.games.omnirole.options import Rules
from rules.games.omnirole.powers.kinds import Limitation, Sort, Step
from rules.games.omnirole.powers.state import Limited
from rules.games.omnirole.prices import half_up

_GROUP = "Limitations and improvements"


def _share(percent: float) -> Fraction:
    return 1 + Fraction(str(percent)) / 100


def compounded(points: Fraction | float, percents: Iterable[float]) -> int:
    """Rounded once, at the end, with a credit rounded as a cost of that size would be."""
    return _rounded(Fraction(points) * prod(map(_share, percents)))


def _rounded(exact: Fraction) -> int:
    return half_up(exact) if exact >= 0 else -half_up(-exact)


def chosen(rules: Rules, thing: Limited) -> Iterator[tuple[Limitation, list[Step]]]:
    for slug, names in thing.limits.items():
        limitation = rules.find(Limitation, slug)
        if limitation and (found := [s for s in limitation.steps if s.slug in names.split()]):
            yield limitation, found


def steps(rules: Rules, thing: Limited) -> list[Step]:
    return [step for _, found in chosen(rules, thing) for step in found]


def price(rules: Rules, thing: Limited, points: float, discount: int = 0) -> int:
    shares = (sum(_share(step.percent) for step in found) for _, found in chosen(rules, thing))
    return _rounded(Fraction(points) * prod(shares) * _share(thing.percent) * _share(-discount))


def reliability(rules: Rules, thing: Limited) -> int | None:
    """The activation or function value of something that does not always work."""
    return min((s.value for s in steps(rules, thing) if s.value is not None), default=None)


def words(rules: Rules, thing: Limited) -> str:
    told = [
        f"{limitation.name}: {', '.join(step.name for step in found)}."
        for limitation, found in chosen(rules, thing)
    ]
    return " ".join(told + [f"Agreed {signed(thing.percent)}%."] * bool(thing.percent))


def _label(step: Step) -> str:
    return f"{step.name} ({signed(round(step.percent))}%)"


def fields(rules: Rules, thing: Limited, own: Sequence[str], sort: Sort | None) -> list[Field]:
    """The `own` limitations come first, then those open to everything of this `sort`."""
    offered = [rules.get(Limitation, slug) for slug in own]
    offered += [each for each in rules.all(Limitation) if sort in each.general]
    asked: list[Field] = []
    for each in dict.fromkeys(offered):
        taken = thing.limits.get(each.slug, "").split()
        if each.areas:
            asked += [
                Flag(
                    f"limit:{each.slug}:{step.slug}",
                    f"{step.name} ({round(100 + step.percent)}% of the price)",
                    default=step.slug in taken,
                    group=each.name,
                    folded=True,
                )
                for step in each.steps
            ]
            continue
        options = [Option("", "As usual"), *(Option(s.slug, _label(s)) for s in each.steps)]
        usual = next((s.slug for s in each.steps if s.slug in taken), "")
        name = f"limit:{each.slug}"
        asked.append(Choice(name, each.name, options, default=usual, group=_GROUP, folded=True))
    agreed = Number(
        "percent",
        "Another change of price, in percent",
        -90,
        1000,
        default=thing.percent,
        help="As agreed with the referee.",
        group=_GROUP,
        folded=True,
    )
    return [*asked, agreed]


def read(values: Values) -> dict[str, str]:
    limits: dict[str, list[str]] = {}
    for name, value in values.items():
        if name.startswith("limit:") and value:
            slug, _, area = name.removeprefix("limit:").partition(":")
            limits.setdefault(slug, []).append(area or value)
    return {slug: " ".join(names) for slug, names in limits.items()}
