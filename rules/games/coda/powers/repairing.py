"""Mending crafted arms, and judging what they are worth."""

from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Flag, Number, Option
from rules.engine.prompts import Build, Roll, RollOn, Steps
from rules.games.coda import skills
from rules.games.coda.combat import harm, hazards, wear
from rules.games.coda.combat.kinds import Armor, Weapon
from rules.games.coda.naming import tag
from rules.games.coda.options import Rules
from rules.games.coda.powers import crafting
from rules.games.coda.powers.kinds import Setbacks
from rules.games.coda.sheet import CodaSheet, CodaTale, Possession

STRANGERS_WORK = 3
DISASTER = -11
_ERRORS = ((11, 0, 0), (6, 1, 10), (1, 2, 20), (0, 2, 25), (-5, 3, 50), (-10, 3, 75))
"""From each margin up, how far out an appraisal may be: in points, and in percent."""
_WORST_ERROR = (3, 90)
_APPRAISED = {"armor": ("AR", "TDA", "AL"), "weapon": ("HP", "Damage bonus", "WL")}
_IN_POINTS = ("AR", "HP", "Damage bonus")


def restored(lost: int, margin: int) -> int:
    """The TDA that a successful repair gives back."""
    return lost * (1 + harm.grade(margin)) // 4 if margin else min(lost, 1)


def _damaged(rules: Rules, sheet: CodaSheet) -> dict[str, Weapon | Armor]:
    every: list[Weapon | Armor] = [*rules.all(Weapon), *rules.all(Armor)]
    named = {tag(each.name): each for each in every if each.craft}
    found: dict[str, Weapon | Armor] = {}
    for row, item in sheet.gear.items():
        entry = named.get(tag(item.name))
        if entry and (state := wear.read(item, _worn_figure(entry))) and state[0] < state[1]:
            found[row] = entry
    return found


def _worn_figure(entry: Weapon | Armor) -> str:
    return wear.TDA if isinstance(entry, Armor) else "HP"


def _setback(tale: CodaTale, item: Possession, margin: int) -> Steps[None]:
    rows = tale.rules.get(Setbacks, "disastrous" if margin <= DISASTER else "complete").rows
    row = yield from RollOn("setback", "The repair goes wrong", "1d6", rows, crafting.describe)
    if row.figure and (state := wear.read(item, row.figure)):
        loss = yield from Roll("loss", "Lost to the mistake", row.loss)
        wear.write(item, row.figure, state[0] - loss, state[1] - loss)
    elif row.figure:
        item.notes += f", {crafting.describe(row)}"


def repair(tale: CodaTale) -> Steps[None]:
    gear = tale.sheet.gear
    if not (damaged := _damaged(tale.rules, tale.sheet)):
        raise RuleError("No gear has wear in its notes, such as “TDA 125/140” or “HP 2/5”.")
    options = [Option(row, f"{gear[row].name} ({gear[row].notes})") for row in damaged]
    fields = [
        Choice.among("item", "Item", options),
        crafting.craft_field(tale),
        Flag("foreign", f"Someone else made it (+{STRANGERS_WORK} TN)"),
    ]
    asked = yield from Build("item", "What will you repair?", fields)
    item, entry = gear[asked["item"]], damaged[asked["item"]]
    target = crafting.stage_target(entry.craft or 1) + STRANGERS_WORK * asked["foreign"]
    margin = (yield from hazards.throw(tale, "repair", asked["skill"], target)).margin
    figure = _worn_figure(entry)
    left, whole = wear.read(item, figure) or (0, 0)
    if isinstance(entry, Weapon):
        if margin >= 0:
            wear.write(item, figure, whole, whole)
        else:
            item.notes = "Ruined: half damage, and it breaks on a parry or a Disastrous Failure"
    elif margin >= 0:
        # The next repair mends only what is absorbed after this one.
        mended = left + restored(whole - left, margin)
        wear.write(item, figure, mended, mended)
    elif margin <= crafting.COMPLETE_FAILURE:
        yield from _setback(tale, item, margin)
    tale.tell(f"{item.name} is {'repaired' if margin >= 0 else 'not repaired'}. {item.notes}.")


def appraisals(rules: Rules, sheet: CodaSheet) -> list[Option]:
    names = (name for name in skills.known_names(rules, sheet) if name.skill == "appraise")
    return [Option(name.key, skills.title(rules, name)) for name in names]


def _estimate(figure: str, margin: int) -> str:
    points, percent = next((row[1:] for row in _ERRORS if margin >= row[0]), _WORST_ERROR)
    error = str(points) if figure in _IN_POINTS else f"{percent}%"
    return f"{figure} is judged {f'to within {error}' if points else 'exactly'}."


def appraise(tale: CodaTale) -> Steps[None]:
    if not (options := appraisals(tale.rules, tale.sheet)):
        raise RuleError("That takes ranks in an Appraise skill.")
    kinds = [Option(kind, kind.capitalize()) for kind in _APPRAISED]
    fields = [
        Choice("kind", "Item", kinds, default="armor"),
        Choice.among("skill", "Using", options),
        Number("target", "TN", 1, 100, default=10),
    ]
    asked = yield from Build("item", "What will you appraise?", fields)
    for figure, share in zip(_APPRAISED[asked["kind"]], (50, 25, 25), strict=True):
        text = f"Its {figure} makes up {share}% of the price."
        result = yield from hazards.throw(tale, tag(figure), asked["skill"], asked["target"], text)
        tale.tell(_estimate(figure, result.margin))
