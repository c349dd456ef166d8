from collections.abc import Mapping, Sequence
from typing import Any

from rules.engine.entries import Entry
from rules.engine.procedure import Procedure
from rules.engine.sheet import Editor, Section


class Feature:
    """The base of every optional protocol, such as `Conflict` or `Downtime`.

    A page shows when its game has the protocol. A feature may also bring kinds of entry,
    procedures and sheet sections of its own.
    """

    kinds: Sequence[type[Entry]] = ()
    procedures: Mapping[str, Procedure[Any, Any]] = {}

    def sections(self, rules: Any, sheet: Any) -> Sequence[Section]:
        return ()

    def editors(self, rules: Any, sheet: Any) -> Mapping[str, Editor]:
        return {}
