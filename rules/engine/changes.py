"""The difference between two states of a sheet: the unit of history, merging and undo."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from rules.engine.errors import RuleError

Path = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Change:
    """None stands for a key that is absent."""

    path: Path
    before: Any
    after: Any

    def reversed(self) -> "Change":
        return Change(self.path, self.after, self.before)


class ChangedMeanwhile(RuleError):
    def __init__(self) -> None:
        super().__init__("The same part of the sheet has changed since, so nothing was altered.")


def read_path(data: Any, path: Iterable[str]) -> Any:
    for key in path:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def write_path(data: dict[str, Any], path: Path, value: Any) -> None:
    for key in path[:-1]:
        data = data.setdefault(key, {})
    if value is None:
        data.pop(path[-1], None)
    else:
        data[path[-1]] = value


def difference(old: Mapping[str, Any], new: Mapping[str, Any], at: Path = ()) -> Iterator[Change]:
    for key in {**old, **new}:
        before, after = old.get(key), new.get(key)
        if isinstance(before, dict) and isinstance(after, dict):
            yield from difference(before, after, (*at, key))
        elif before != after:
            yield Change((*at, key), before, after)


def applied(
    data: dict[str, Any], changes: Iterable[Change], counters: Collection[str]
) -> dict[str, Any]:
    """The data after changes that were worked out on an earlier state of it.

    A counter moves by the same amount as it did then. Anything else must still hold what it held.
    """
    data = deepcopy(data)
    for change in changes:
        current = read_path(data, change.path)
        amounts = (current, change.before, change.after)
        if ".".join(change.path) in counters and None not in amounts:
            write_path(data, change.path, current + change.after - change.before)
        elif current == change.before:
            write_path(data, change.path, change.after)
        else:
            raise ChangedMeanwhile
    return data
