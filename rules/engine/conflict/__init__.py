"""A fight in any game, described as data that one tracker draws.

The tracker loads a `Battle` with every fighter's sheet, calls the game, and stores whatever the
game changed (sheets, fighters' states, pending harm) as one step that can be undone. So a game
simply changes the battle in place, says what happened with `battle.tell`, and refuses with
`RuleError`, which stores nothing.

- `battle`: what a fight holds.
- `moves`: what a fighter can do, and how a sheet's own checks become moves.
- `opening`: the ground and the sides that most fights start with.
- `protocol`: `Conflict`, which a game implements.
- `ships`: `ShipConflict`, a form of it that the companies' own ships can enter.
- `turns`: the order of play, which is the same for every game. Tests can fight with it alone.
"""

from rules.engine.conflict.battle import FOES, HEROES, Battle, Condition, Fighter, Pending, Zone
from rules.engine.conflict.moves import Deed, Move, SheetCheck
from rules.engine.conflict.protocol import AnyConflict, Conflict, Recruit, Status, Verdict

__all__ = [
    "FOES",
    "HEROES",
    "AnyConflict",
    "Battle",
    "Condition",
    "Conflict",
    "Deed",
    "Fighter",
    "Move",
    "Pending",
    "Recruit",
    "SheetCheck",
    "Status",
    "Verdict",
    "Zone",
]
