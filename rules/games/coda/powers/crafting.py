"""Making arms and poisons: extended Craft tests, a stage at a time."""

from collections.abc import Sequence
from math import ceil

from rules.engine.checks import Result
from rules.engine.errors import RuleError
from rules.engine.fields import Amount, Choice, Option
from rules.engine.prompts import Build, Roll, RollOn, Steps
from rules.engine.sheet import add_row
from rules.engine.tables import RandomTable
from rules.engine.time import counted
from rules.games.coda import skills
from rules.games.coda.combat import hazards
from rules.games.coda.combat.kinds import Armor, Weapon
from rules.games.coda.options import Rules
from rules.games.coda.powers.kinds import Mishap, Mishaps
from rules.games.coda.rolling import degree_of
from rules.games.coda.sheet import PURSE, CodaSheet, CodaTale, Possession

MOST_FAILURES = 10
SMALL_COIN = 25
COMPLETE_FAILURE = -6
TOXIN_ASPECTS = ("type", "onset", "potency", "treatment", "effect", "stages")
_SIZE_MODIFIERS = {"medium": 3, "large": 1}


def crafts(rules: Rules, sheet: CodaSheet) -> list[Option]:
    names = (name for name in skills.known_names(rules, sheet) if name.skill == "craft")
    return [Option(name.key, skills.title(rules, name)) for name in names]


def craft_field(tale: CodaTale) -> Choice:
    if not (options := crafts(tale.rules, tale.sheet)):
        raise RuleError("That takes ranks in a Craft skill.")
    return Choice.among("skill", "Using", options)


def stage_target(level: int) -> int:
    return 7 + 5 * (level - 1)


def materials(item: Weapon | Armor, price: int) -> int:
    share = 2 if item.name.endswith("Hauberk") else 4
    return price // share + SMALL_COIN * (item.rating if isinstance(item, Armor) else item.bonus)


def _work(tale: CodaTale, skill: str, targets: Sequence[int]) -> Steps[list[Result] | None]:
    """Every roll made, or None if the work was given up."""
    results: list[Result] = []
    for stage, target in enumerate(targets, 1):
        while sum(each.outcome.success for each in results) < stage:
            if len(results) - stage + 1 == MOST_FAILURES:
                tale.tell(f"After {MOST_FAILURES} failures the work is given up.")
                return None
            text = f"Stage {stage} of {len(targets)}."
            results.append(
                (yield from hazards.throw(tale, f"try-{len(results)}", skill, target, text))
            )
    return results


def _figures(item: Weapon | Armor, total: int, botches: int) -> dict[str, int]:
    if isinstance(item, Armor):
        absorbs = total * item.rating - 5 * botches
        return {"TDA": absorbs, "AL": absorbs // 5}
    size, share = _SIZE_MODIFIERS.get(item.size, 5), 2 if item.name.endswith("bow") else 1
    hardness = ceil(3.5 * item.dice) + item.bonus - size
    return {"HP": (total // 10 - size) // share, "HD": hardness // share, "WL": total}


def _botched(result: Result) -> bool:
    return result.margin <= COMPLETE_FAILURE or all(d.face == 1 for d in result.dice if d.kept)


def describe(row: Mishap) -> str:
    return f"{row.figure} −{row.loss}{'%' * (row.figure == 'Value')}" if row.figure else "No harm"


def make_arms(tale: CodaTale) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    every: list[Weapon | Armor] = [*rules.all(Weapon), *rules.all(Armor)]
    items = {f"{each.kind}:{each.slug}": each for each in every if each.craft}
    options = [
        Option(k, f"{e.name} (difficulty {e.craft})", group=e.plural) for k, e in items.items()
    ]
    fields = [
        Choice("item", "Item", options, default=next(iter(items), "")),
        craft_field(tale),
        Amount("price", "Its selling price", 2, help="Leave it at 0 if the materials are to hand."),
    ]
    asked = yield from Build("item", "What will you make?", fields)
    item = items[asked["item"]]
    level, cost = item.craft or 1, materials(item, asked["price"]) if asked["price"] else 0
    if cost > sheet.money:
        raise RuleError(f"The materials cost {PURSE.show(cost)}, which is more than you have.")
    sheet.money -= cost
    results = yield from _work(tale, asked["skill"], [stage_target(level)] * (level + 2))
    if results is None:
        return
    botches = sum(map(_botched, results))
    figures = _figures(item, sum(each.total for each in results if each.outcome.success), botches)
    flaws = []
    for number in range(botches):
        rows = rules.get(Mishaps, item.kind).rows
        row = yield from RollOn(f"mishap-{number}", "A flaw in the work", "2d6", rows, describe)
        if row.figure in figures:
            figures[row.figure] -= yield from Roll(f"loss-{number}", "Lost to the flaw", row.loss)
        elif row.figure:
            flaws.append(describe(row))
    notes = ", ".join([*(f"{name} {max(value, 1)}" for name, value in figures.items()), *flaws])
    add_row(sheet.gear, Possession(name=item.name, notes=notes))
    days = (level + 2) * (7 * level if isinstance(item, Armor) else 1) + len(results) - level - 2
    tale.tell(f"{item.name}, made in {counted(days, 'day')}: {notes}.")


def brew_poison(tale: CodaTale) -> Steps[None]:
    rules = tale.rules
    fields = [craft_field(tale)]
    for aspect in TOXIN_ASPECTS:
        table = rules.get(RandomTable, f"toxin-{aspect}")
        # Any one way into the body is as easy as another.
        levels = [1 + (r.low == 5) if aspect == "type" else r.low for r in table.rows]
        options = [
            Option(f"{level}:{row.text}", f"{row.text} (TN {stage_target(level)})")
            for level, row in zip(levels, table.rows, strict=True)
        ]
        fields.append(Choice.among(aspect, aspect.capitalize(), options))
    asked = yield from Build("poison", "What kind of poison?", fields)
    chosen = {aspect: asked[aspect].partition(":") for aspect in TOXIN_ASPECTS}
    results = yield from _work(
        tale, asked["skill"], [stage_target(int(c[0])) for c in chosen.values()]
    )
    if results:
        notes = "; ".join(f"{aspect}: {choice[2]}" for aspect, choice in chosen.items())
        add_row(tale.sheet.gear, Possession(name="Poison", notes=notes.capitalize()))
        minutes = sum(ceil(10 * degree_of(rules, each.margin).time) for each in results)
        tale.tell(f"The poison is ready in {counted(minutes, 'minute')}.")
