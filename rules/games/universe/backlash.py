"""What a psionic feat gone wrong does to the mind and body."""

from rules.engine.dice import Dice
from rules.engine.entries import band_for
from rules.games.universe.combat import hits
from rules.games.universe.gear.state import DAMAGES, Item, works, worse
from rules.games.universe.kinds import Backlash, BacklashTable
from rules.games.universe.options import Rules
from rules.games.universe.sheet import MENTAL_POWER, UniverseSheet

TABLE = "psionic-backlash"
RIG = "psionic rig"


def rig_of(sheet: UniverseSheet) -> Item | None:
    """A working rig that is not packed away."""
    at_hand = (it for it in sheet.kit.items.values() if it.quantity and it.place != "stowed")
    return next((it for it in at_hand if it.name.casefold() == RIG and works(it.damage)), None)


def suffer(
    rules: Rules, sheet: UniverseSheet, result: int, dice: Dice, *, rigged: bool | None = None
) -> list[str]:
    """`result` is the table's number before any rig. Unless told, a rig at hand is being worn."""
    table, rig = rules.get(BacklashTable, TABLE), rig_of(sheet)
    rigged = rig is not None if rigged is None else rigged
    row = band_for(table.rows, result - table.rig_relief * rigged)
    said = [f"Psionic backlash: {row.effect}", *_shock(sheet, row, dice), *_harm(sheet, row, dice)]
    if rigged and rig and row.rig != "none":
        rig.damage = worse(rig.damage, row.rig)
        said.append(f"The rig: {DAMAGES[rig.damage].lower()}.")
    return said


def _shock(sheet: UniverseSheet, row: Backlash, dice: Dice) -> list[str]:
    if row.shock != "check":
        return []
    face, mind = dice.roll(10), sheet.current(MENTAL_POWER)
    ending = "passed" if face <= mind else "shocked, for this round and the next"
    return [f"Shock check, {face} against Mental Power {mind}: {ending}."]


def _harm(sheet: UniverseSheet, row: Backlash, dice: Dice) -> list[str]:
    said = []
    if row.endurance != "none":
        points = dice.roll(10) if row.endurance == "d10" else sheet.current("endurance")
        hits.lose(sheet, ["endurance"], points)
        said.append(f"Endurance is now {sheet.current('endurance')}.")
    if row.mind or row.burnt_out:
        left = sheet.current(MENTAL_POWER)
        sheet.mind_lost += min(row.mind or max(left - 1, 0), left)
        said.append(f"Mental Power is now {sheet.current(MENTAL_POWER)}.")
        if sheet.insane:
            said.append("No skill can be used until a psionic institute has healed this mind.")
    sheet.psionics_lost |= row.burnt_out
    sheet.harm.dead |= row.fatal
    return said
