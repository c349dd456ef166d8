"""What a burned point buys at a table: a success, or a change in someone else."""

from collections.abc import Sequence

from rules.engine.checks import Outcome, Result
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Option, Values
from rules.engine.linked import Burning
from rules.engine.sheet import Fact
from rules.games.aspects import tree
from rules.games.aspects.burning import burn_point, burnable, require_demigod
from rules.games.aspects.degrees import degree_of_sigma, show_sigma
from rules.games.aspects.hero import APOTHEOSIS, DEMIGOD, Hero
from rules.games.aspects.kinds import KnowledgeArea
from rules.games.aspects.linked.together import area_of
from rules.games.aspects.options import AspectsOptions, Rules
from rules.games.aspects.situation import campaign_dice

_PLAIN_SUCCESS = 1
_STEPS = (Option("1", "Raise it by one"), Option("-1", "Lower it by one"))


class AspectsBurning(Burning[AspectsOptions, Hero]):
    def fuel(self, rules: Rules, sheet: Hero, key: str) -> Sequence[Option]:
        mighty = sheet.skills.get(area_of(sheet, key), 0) >= DEMIGOD
        return burnable(rules, sheet) if mighty else ()

    def succeed(self, rules: Rules, sheet: Hero, key: str, fuel: str) -> tuple[Result, str]:
        require_demigod(sheet, area_of(sheet, key))
        score, degree = burn_point(rules, sheet, fuel), degree_of_sigma(rules, _PLAIN_SUCCESS)
        result = Result(
            (),
            (),
            campaign_dice(rules).success_number,
            Outcome(degree.slug, degree.name, True),
            degree.sigma,
            (Fact("σ", show_sigma(degree.sigma)),),
        )
        return result, f"Burned a point of {score} for a success."

    def gift_fields(self, rules: Rules, giver: Hero) -> Sequence[Field]:
        areas = [
            Option(area, rules.name(KnowledgeArea, area))
            for area in tree.known_areas(rules, giver)
            if giver.skills[area] >= APOTHEOSIS
        ]
        if not areas:
            return ()
        return [
            Choice.among("area", "Knowledge area", areas),
            Choice("step", "Their level", _STEPS, default="1"),
            Choice("fuel", "The point that is burned", burnable(rules, giver)),
        ]

    def bestow(self, rules: Rules, giver: Hero, taker: Hero, gift: Values) -> tuple[str, str]:
        area, step = gift["area"], int(gift["step"])
        name, level = rules.name(KnowledgeArea, area), taker.skills.get(area, -1) + step
        if not 0 <= level <= APOTHEOSIS:
            raise RuleError(
                f"{taker.name} can go no {'higher' if step > 0 else 'lower'} in {name}."
            )
        score = burn_point(rules, giver, gift["fuel"])
        taker.skills[area] = level
        verb, moved = ("raise", "rises") if step > 0 else ("lower", "falls")
        return (
            f"Burned a point of {score} to {verb} another’s {name}.",
            f"{name} {moved} to level {level}, by a deity’s will.",
        )
