"""What every move of an Aspects fight is built from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules.engine import conflict
from rules.engine.checks import Check, Modifier, Result, total_of
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Option, signed
from rules.games.aspects import tree
from rules.games.aspects.checks import CHECKS
from rules.games.aspects.harm import wounds
from rules.games.aspects.harm.kinds import OunceAction
from rules.games.aspects.harm.state import Footing
from rules.games.aspects.hero import Hero
from rules.games.aspects.kinds import Aspect
from rules.games.aspects.options import AspectsOptions, Rules

Battle = conflict.Battle[AspectsOptions, Hero, Footing]
Fighter = conflict.Fighter[Hero, Footing]
Deed = conflict.Deed[AspectsOptions, Hero, Footing]
Move = conflict.Move[AspectsOptions, Hero, Footing]
SheetCheck = conflict.SheetCheck[AspectsOptions, Hero, Footing]
Resolve = Callable[[Deed, Result | None, Dice], None]

TURN = 3
"""An ounce holds three minor actions, or one and a significant action."""

RARE = "Other actions"

_ASKED = frozenset({"difficulty", "helpful", "hampering", "advantage", "modifier", "extra_actions"})


def is_out(fighter: Fighter) -> bool:
    return bool(fighter.state.out or fighter.sheet.harm.fate)


def enemies(battle: Battle, fighter: Fighter) -> list[Fighter]:
    return [each for each in battle.enemies(fighter) if not is_out(each)]


def friends(battle: Battle, fighter: Fighter) -> list[Fighter]:
    """Beginning with the fighter."""
    return [fighter, *battle.friends(fighter)]


def action(rules: Rules, slug: str, resolve: Resolve, **more: Any) -> Move:
    """A move that takes its name, cost and hint from the rules."""
    entry = rules.get(OunceAction, slug)
    hint = entry.description.partition(". ")[0].rstrip(".") + "."
    return conflict.Move(slug, entry.name, resolve, **{"cost": entry.cost, "hint": hint, **more})


def skills(rules: Rules, hero: Hero, areas: Sequence[str], weapon: str = "") -> list[Option]:
    """The best area first. A competency goes before it when it is named like the weapon."""
    ranked = []
    for area in areas:
        if not tree.may_attempt(rules, hero, area):
            continue
        ranked.append((True, f"skill:{area}"))
        ranked += [
            (each.name.casefold().removesuffix("s") in weapon.casefold(), f"competency:{row}")
            for row, each in hero.competencies_in(area).items()
        ]
    subjects = [(fits, CHECKS.subject(rules, hero, key)) for fits, key in ranked]
    subjects.sort(key=lambda pair: (pair[0], total_of(pair[1].modifiers)), reverse=True)
    return [
        Option(each.key, f"{each.title} ({signed(total_of(each.modifiers))})")
        for _, each in subjects
    ]


@dataclass(frozen=True)
class Effort:
    """A check of one of several skills. `edges` are the fight's own (dis)advantages."""

    choices: Callable[[Deed], Sequence[Option]]
    extra: Callable[[Deed], Sequence[Modifier]] = lambda _: ()
    edges: Callable[[Deed], set[str]] = lambda _: set()

    def fields(self, deed: Deed) -> list[Field]:
        if not (choices := self.choices(deed)):
            raise RuleError(f"{deed.actor.name} has no skill for that.")
        asked = SheetCheck(CHECKS, choices[0].value).fields(deed)
        return [
            Choice.among("using", "Using", choices),
            *(replace(each, folded=True, group="") for each in asked if each.name in _ASKED),
        ]

    def check(self, deed: Deed) -> Check:
        edges = self.edges(deed) | {deed.values["advantage"]} - {""}
        edge = "both" if len(edges) > 1 else next(iter(edges), "")
        made = SheetCheck(CHECKS, deed.values["using"], self.extra, lambda _: {"advantage": edge})
        return made.check(deed)


def wound(battle: Battle, target: Fighter, aspect: str, points: int, source: str) -> None:
    """Armour takes its share at once, and the rest waits to be confirmed."""
    if aspect == wounds.PHYSICAL and (held := min(points, armour_left(battle.rules, target))):
        target.state.armour_spent += held
        points -= held
        battle.tell(f"{target.name}’s armour takes {held if points else 'all of it'}.")
    if points:
        text = f"{battle.rules.name(Aspect, aspect)} damage from {source}"
        battle.ask(conflict.Pending("damage", target.key, text, points, {"aspect": aspect}))


def armour_left(rules: Rules, fighter: Fighter) -> int:
    return max(0, wounds.armour(rules, fighter.sheet) - fighter.state.armour_spent)
