"""When NPCs and monsters give up. One throw serves a whole side, each adding their own Morale."""

from rules.engine import notation
from rules.engine.checks import Result
from rules.engine.conflict import Pending
from rules.engine.dice import Dice
from rules.engine.entries import band_for
from rules.engine.fields import Number
from rules.games.classic.combat import wounds
from rules.games.classic.combat.kinds import MoraleTable, Resolve
from rules.games.classic.combat.poise import Battle, Deed, Fighter, Move, is_out

BOTH_AT_ONCE = -2


def wavering(battle: Battle, side: str) -> list[Fighter]:
    return [
        each
        for each in battle.side(side)
        if not (each.player or each.craft or each.state.steadfast or is_out(battle, each))
        and not (each.sheet.beast and each.sheet.beast.fearless)
    ]


def end_round(battle: Battle) -> None:
    for side in sorted({each.side for each in battle.fighters.values()}):
        people = [each for each in battle.side(side) if not each.craft]
        fallen = sum(wounds.down(battle.rules, each.sheet) for each in people)
        shocks = bool(fallen) + (fallen > 0 and 2 * fallen >= len(people))
        fresh = shocks - battle.notes.get(f"shocks:{side}", 0)
        if fresh > 0 and (group := wavering(battle, side)):
            battle.notes[f"shocks:{side}"] = shocks
            text = f"Morale, {'with half the side down' if shocks == 2 else 'after a casualty'}"
            data = {"dm": BOTH_AT_ONCE if fresh == 2 else 0}
            battle.ask(Pending("morale", group[0].key, text, data=data, referee=True))


def _throw(deed: Deed, result: Result | None, dice: Dice) -> None:
    battle = deed.battle
    rows = battle.rules.get(MoraleTable, "morale").rows
    total = notation.roll("2d6", dice) + deed.values["modifier"]
    battle.tell(f"Morale throw: {total}, before each one's own DM.", secret=True)
    results: dict[Resolve, list[str]] = {}
    for each in wavering(battle, deed.actor.side):
        own = each.morale + (each.sheet.beast.morale if each.sheet.beast else 0)
        row = band_for(rows, total + own)
        each.state.morale, each.state.steadfast = row.name, row.final
        results.setdefault(row, []).extend([] if each.hidden else [each.name])
    for row, names in results.items():
        if names:
            battle.tell(f"{', '.join(names)}: {row.name.lower()}. {row.effect}")


def move(dm: int = 0) -> Move:
    added = "The Morale of each monster or hireling is added."
    field = Number("modifier", "DM", -20, 20, default=dm, help=added)
    return Move(
        "morale",
        "Throw for morale",
        _throw,
        group="More",
        fields=lambda _: [field],
        any_time=True,
        referee=True,
    )
