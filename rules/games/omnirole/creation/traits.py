"""Advantages and handicaps."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import ClassVar

from rules.engine.fields import Choice, Field, Number, Option, Text, Values
from rules.engine.prompts import Build, Ledger, Pick, Steps
from rules.engine.sheet import add_row
from rules.games.omnirole.costs import difficulty_of, holds, trait_cost
from rules.games.omnirole.creation.plans import guide
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.kinds import Advantage, Handicap, Skill, Trait
from rules.games.omnirole.options import Rules
from rules.games.omnirole.outlay import Cost, Improvement, Outlay, Visit
from rules.games.omnirole.sheet import Held, OmniSheet, OmniTale

MOST_AT_ONCE = 20
PROTECTION = "natural-protection"


def trait_title(trait: Trait, held: Held) -> str:
    level = f" {held.level}" if trait.most_levels > 1 else ""
    return f"{trait.name}{level}" + (f" ({held.about})" if held.about else "")


def _cost(figures: Figures, trait: Trait, held: Held) -> int:
    """Levels are bought on top of those that a race or an implant gives."""
    rules, given = figures.rules, figures.added[f"{trait.kind}:{trait.slug}"]
    if given <= 0 or trait.about:
        return trait_cost(rules, trait, held)
    had, both = (
        trait_cost(rules, trait, held.model_copy(update={"level": level}))
        for level in (given, given + max(held.level, 1))
    )
    return both - had


def _price(figures: Figures, trait: Trait) -> str:
    least = abs(_cost(figures, trait, Held()))
    if isinstance(trait, Handicap) and trait.most_points:
        return f"{least} to {trait.most_points}"
    if trait.per_difficulty:
        return f"{least} + " * bool(least) + f"{trait.per_difficulty} × difficulty"
    return f"from {least}" if trait.most_levels > 1 else str(least)


def _most_levels(rules: Rules, trait: Trait) -> int:
    if trait.slug == PROTECTION:
        return rules.options.protection_cap
    return min(trait.most_levels, rules.options.skill_cap)


def _details(rules: Rules, trait: Trait, key: str, held: Held) -> Iterator[Field]:
    if trait.most_levels > 1:
        most = _most_levels(rules, trait)
        yield Number(f"level-{key}", "Level", 1, most, default=held.level, group=trait.name)
    if trait.about:
        names = [each.name for each in rules.all(Skill)] if trait.per_difficulty else []
        yield Text(
            f"about-{key}",
            trait.about,
            80,
            default=held.about,
            suggestions=names,
            help=trait.description,
            group=trait.name,
        )
    if isinstance(trait, Handicap) and trait.most_points:
        yield Number(
            f"points-{key}",
            "Worth, as agreed with the referee",
            trait.points,
            trait.most_points,
            default=max(held.points, trait.points),
            group=trait.name,
        )
    if isinstance(trait, Handicap) and trait.appears:
        yield Choice(
            f"chance-{key}",
            "Chance to turn up",
            [Option(str(chance), str(chance)) for chance in range(10, 100, 20)],
            default=str(held.chance),
            help="Each 20 above 50 doubles the worth, and each 20 below halves it.",
            group=trait.name,
        )


class Traits(Outlay):
    """Its `slug` is also the sheet's field."""

    kind: ClassVar[type[Trait]]

    def rows(self, sheet: OmniSheet) -> dict[str, Held]:
        rows: dict[str, Held] = getattr(sheet, self.slug)
        return rows

    def held(self, rules: Rules, sheet: OmniSheet) -> Iterator[tuple[str, Held, Trait]]:
        for key, row in self.rows(sheet).items():
            if trait := rules.find(self.kind, row.slug):
                yield key, row, trait

    def costs(self, rules: Rules, sheet: OmniSheet) -> Iterable[Cost]:
        if held := list(self.held(rules, sheet)):
            figures = Figures(rules, sheet)
            yield from (Cost(trait_title(t, row), _cost(figures, t, row)) for _, row, t in held)

    def problems(self, rules: Rules, sheet: OmniSheet) -> Iterable[str]:
        titles = [trait_title(trait, row).lower() for _, row, trait in self.held(rules, sheet)]
        if len(set(titles)) < len(titles):
            yield f"The same {self.kind.kind} cannot be taken twice."
        for _, row, trait in self.held(rules, sheet):
            if trait.per_difficulty and difficulty_of(rules, row.about) is None:
                yield f"{trait.name} must name a skill or a spell as these rules spell it."

    def _options(self, rules: Rules, sheet: OmniSheet) -> Iterator[Option]:
        for key, row, trait in self.held(rules, sheet):
            yield Option(f"drop-{key}", f"Give up {trait_title(trait, row)}", group="Yours")
        figures = Figures(rules, sheet)
        for trait in rules.all(self.kind):
            if trait.most_levels == 1 and figures.added[f"{trait.kind}:{trait.slug}"]:
                continue
            if _most_levels(rules, trait) and (
                trait.about or not holds(self.rows(sheet), trait.slug)
            ):
                label = f"{trait.name} ({_price(figures, trait)})"
                yield Option(trait.slug, label, trait.description, group="On offer")

    def _take(self, picked: list[str], values: Values, sheet: OmniSheet) -> None:
        rows = self.rows(sheet)
        dropped = [key for key in rows if f"drop-{key}" in picked]
        for slug in picked:
            if slug.removeprefix("drop-") not in dropped:
                add_row(rows, Held(slug=slug))
        for key in dropped:
            del rows[key]
        for name, value in values.items():
            detail, _, key = name.partition("-")
            if key in rows:
                setattr(rows[key], detail, int(value) if detail == "chance" else value)

    def steps(self, tale: OmniTale, visit: Visit) -> Steps[None]:
        rules = tale.rules

        def details(picked: list[str]) -> list[Field]:
            trial = tale.sheet.copied()
            self._take(picked, {}, trial)
            held = self.held(rules, trial)
            return [field for key, row, trait in held for field in _details(rules, trait, key, row)]

        def account(picked: list[str]) -> Ledger:
            # What a talent is for is asked next. Until then it stands at its least price.
            named = [slug for slug in picked if _needs_naming(rules.find(self.kind, slug))]
            rest = [slug for slug in picked if slug not in named]
            return visit.ledger(partial(self._take, rest, {}))

        picked = yield from Pick(
            f"{visit.key}/pick",
            self.title,
            list(self._options(rules, tale.sheet)),
            0,
            MOST_AT_ONCE,
            text=f"{self.hint} Levels and details come next.",
            favoured=self.favoured(tale, visit),
            account=account,
        )
        values: Values = {}
        if fields := details(picked):
            values = yield from self._detail(tale, visit, picked, fields)
        self._take(picked, values, tale.sheet)
        self._drop_unnamed(rules, tale.sheet)

    def _detail(
        self, tale: OmniTale, visit: Visit, picked: list[str], fields: list[Field]
    ) -> Build:
        def change(values: Values, sheet: OmniSheet) -> None:
            self._take(picked, values, sheet)
            self._drop_unnamed(tale.rules, sheet)

        return Build(
            f"{visit.key}/details",
            f"{self.title}: details",
            fields,
            account=lambda values: visit.ledger(partial(change, values)),
        )

    def _drop_unnamed(self, rules: Rules, sheet: OmniSheet) -> None:
        for key, row, trait in list(self.held(rules, sheet)):
            if _needs_naming(trait) and not row.about:
                del self.rows(sheet)[key]

    def favoured(self, tale: OmniTale, visit: Visit) -> list[str]:
        return []


def _needs_naming(trait: Trait | None) -> bool:
    return bool(trait and trait.per_difficulty)


class Advantages(Traits):
    slug, title, rank, kind = "advantages", "Advantages", 35, Advantage
    hint = "Inborn gifts, which cannot be bought later."

    def favoured(self, tale: OmniTale, visit: Visit) -> list[str]:
        liked = (tale.rules.get(Advantage, s) for s in guide(tale.rules, tale.sheet).advantages)
        taken, left, figures = [], visit.allowance, Figures(tale.rules, tale.sheet)
        for trait in liked:
            if 0 < (points := _cost(figures, trait, Held())) <= left:
                taken.append(trait.slug)
                left -= points
        return taken

    def improvements(self, rules: Rules, sheet: OmniSheet) -> Iterable[Improvement]:
        def practise(key: str, sheet: OmniSheet) -> None:
            sheet.advantages[key].level += 1

        for key, row, trait in self.held(rules, sheet):
            if isinstance(trait, Advantage) and trait.difficulty:
                figures = Figures(rules, sheet)
                better = row.model_copy(update={"level": row.level + 1})
                yield Improvement(
                    f"advantage:{trait.slug}",
                    trait_title(trait, better),
                    _cost(figures, trait, better) - _cost(figures, trait, row),
                    partial(practise, key),
                    group="Your skills",
                    skill=True,
                )


class Handicaps(Traits):
    slug, title, rank, kind = "handicaps", "Handicaps", 30, Handicap
    hint = "They earn points, and must be played."

    def offered(self, rules: Rules, sheet: OmniSheet) -> bool:
        return rules.options.handicaps

    def improvements(self, rules: Rules, sheet: OmniSheet) -> Iterable[Improvement]:
        def lose(key: str, sheet: OmniSheet) -> None:
            del sheet.handicaps[key]

        for key, row, trait in self.held(rules, sheet):
            label, points = f"Be rid of {trait_title(trait, row)}", -trait_cost(rules, trait, row)
            yield Improvement(
                f"handicap:{key}", label, points, partial(lose, key), group=self.title
            )
