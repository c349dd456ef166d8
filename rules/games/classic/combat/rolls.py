"""Throws by a sheet under all its standing modifiers, and steps run with nobody to ask."""

from collections.abc import Callable

from rules.engine.checks import Checks, Modifier
from rules.engine.dice import Dice
from rules.engine.journal import Run
from rules.engine.procedure import Procedure, Tale
from rules.engine.prompts import Steps
from rules.games.classic import tasks
from rules.games.classic.options import ClassicOptions
from rules.games.classic.rules import ClassicTale, Rules
from rules.games.classic.sheet import ClassicSheet
from rules.games.classic.species.traits import traits_of
from rules.games.classic.throws import TARGET, Task


def checks() -> Checks[ClassicOptions, ClassicSheet]:
    # The game is assembled from its chapters, so a chapter can reach it only once it is called.
    from rules.games.classic.game import GAME

    return GAME.checks


def characteristic_throw(
    rules: Rules, sheet: ClassicSheet, characteristic: str, *extra: Modifier, target: int = TARGET
) -> Task:
    subject = checks().subject(rules, sheet, f"characteristic:{characteristic}")
    return tasks.check(rules, subject, {"target": target}, extra)


def skill_throw(
    rules: Rules,
    sheet: ClassicSheet,
    skill: str,
    characteristic: str | None,
    *extra: Modifier,
    target: int = TARGET,
) -> Task:
    subject = checks().subject(rules, sheet, f"skill:{skill}")
    told = {"target": target, "characteristic": characteristic or tasks.NONE}
    return tasks.check(rules, subject, told, extra)


def has_trait(rules: Rules, sheet: ClassicSheet, slug: str) -> bool:
    return any(trait.slug == slug for trait in traits_of(rules, sheet))


def unattended(
    rules: Rules, sheet: ClassicSheet, steps: Callable[[ClassicTale], Steps[object]], dice: Dice
) -> list[str]:
    """Run steps with nobody to ask, making any choice as an NPC would. Gives what they told."""

    def whole(tale: ClassicTale) -> Steps[None]:
        yield from steps(tale)

    tale = Tale(rules, sheet)
    Run(Procedure("Unattended", whole, "changes"), tale).finish(dice)
    return [told.text for told in tale.story]
