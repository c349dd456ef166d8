"""How strangers take to a character, and what terror does (OMNIROLE, 8.23 and 8.28)."""

from dataclasses import dataclass

from rules.engine.checks import Modifier, nonzero
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.time import span
from rules.games.omnirole.combat import damage
from rules.games.omnirole.combat.kinds import Panic, ReactionBand
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.options import Rules
from rules.games.omnirole.rolling import TARGET, throw
from rules.games.omnirole.sheet import AVERAGE, OmniSheet

NEUTRAL = 25
TURN_SECONDS = 2

_LOST = {"in": "intelligence", "ht": "health"}
_AFTERMATH = (("unconscious", "1d6*30"), ("fleeing", "1d6"), ("frenzied", "2d6"))


@dataclass(frozen=True)
class Fright:
    told: list[str]
    condition: str
    turns: int | None


def impression(figures: Figures) -> tuple[Modifier, ...]:
    """5 for each full 2 points by which looks and charm differ from the average, and any
    reputation that counts with everyone."""
    found = (
        Modifier(slug.capitalize(), 5 * int((figures.score(slug) - AVERAGE) / 2))
        for slug in ("appearance", "charisma")
    )
    fame = (
        Modifier(tie.name, tie.worth)
        for tie in figures.sheet.ties.values()
        if tie.kind == "reputation" and tie.reach == 100
    )
    return tuple(nonzero((*found, *fame)))


def reaction(rules: Rules, total: int) -> str:
    bands = sorted(rules.all(ReactionBand), key=lambda each: each.least)
    if not bands:
        raise RuleError("These rules have no table of reactions.")
    band = next((each for each in reversed(bands) if total >= each.least), bands[0])
    return f"{band.name}. {band.description}"


def survives(figures: Figures, times: int, dice: Dice) -> bool:
    """An HT check that no DM touches."""
    return throw(dice).value + times * figures.score("health") >= TARGET


def panic(rules: Rules, sheet: OmniSheet, margin: int, dice: Dice) -> Fright:
    """Roll what a failed check leads to. Lasting losses go on the sheet."""
    rows = sorted(rules.all(Panic), key=lambda each: each.most)
    if not rows:
        raise RuleError("These rules have no panic table.")
    total = dice.roll(100) - margin
    row = next((each for each in rows if total <= each.most), rows[-1])
    told = [f"Panic, {total}: {row.name}. {row.description}"]
    if row.fatal and not survives(Figures(rules, sheet), 5, dice):
        sheet.combat.dead = True
        return Fright([*told, f"{sheet.name} dies of fright."], "", None)
    if slug := _LOST.get(row.loses):
        lost = damage.roll(row.loss, dice)
        sheet.scores[slug] = max(sheet.bought(slug) - lost, 1)
        told.append(f"{sheet.name} loses {lost} {row.loses.upper()}.")
    condition, length = (
        (row.condition, row.turns) if row.condition else _AFTERMATH[(dice.roll(6) - 1) // 2]
    )
    turns = damage.roll(length, dice) if length else None
    told.append(
        f"{sheet.name} is {condition}" + (f" for {span(turns * TURN_SECONDS)}." if turns else ".")
    )
    sheet.combat.unconscious |= condition == "unconscious" and turns is None
    return Fright(told, condition, turns)
