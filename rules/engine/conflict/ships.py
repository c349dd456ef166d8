"""A form of conflict that saved designs and the companies' own ships can enter."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rules.engine.conflict.battle import Battle, Fighter, StateT
from rules.engine.conflict.protocol import Conflict, Recruit
from rules.engine.options import OptionsT
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import SheetT


@dataclass(frozen=True)
class Aftermath:
    """What a ship takes home: its `damage` in the game's own JSON, and the stores that it lost."""

    damage: dict[str, Any]
    fuel_percent: int = 0
    fuel_tons: int = 0
    cargo_percent: int = 0


class ShipConflict(Conflict[OptionsT, SheetT, StateT]):
    @abstractmethod
    def launch(
        self,
        rules: Rulebook[OptionsT],
        name: str,
        plan: Mapping[str, Any],
        damage: Mapping[str, Any],
    ) -> Recruit[SheetT, StateT]:
        """A craft from a shipyard's plan. An empty `damage` is a sound ship."""

    @abstractmethod
    def post(
        self,
        battle: Battle[OptionsT, SheetT, StateT],
        craft: Fighter[SheetT, StateT],
        person: Fighter[SheetT, StateT],
        posts: Sequence[str],
    ) -> None:
        """Put someone aboard, at the station that suits the crew positions which they hold."""

    @abstractmethod
    def aftermath(
        self, battle: Battle[OptionsT, SheetT, StateT], craft: Fighter[SheetT, StateT]
    ) -> Aftermath: ...
