"""What a check did to a sheet, kept so that another result can take its place."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from copy import copy, deepcopy
from dataclasses import dataclass, field
from typing import Any

from rules.engine.changes import Change, ChangedMeanwhile, difference, read_path, write_path
from rules.engine.dice import Dice, ScriptedDice
from rules.engine.sheet import SheetT

Faces = dict[str, list[int]]
"""In the order rolled, under the die and what it was for: "d100 cost"."""


class KeptDice:
    """Gives the `faces` that it has before it rolls new ones, which it adds to them."""

    def __init__(self, faces: Faces, source: Dice) -> None:
        self._faces, self._source, self._purpose = faces, source, ""
        self._used: dict[str, int] = {}

    def named(self, purpose: str) -> "KeptDice":
        """The same dice, with the same count of those used."""
        named = copy(self)
        named._purpose = purpose
        return named

    def roll(self, sides: int) -> int:
        name = f"d{sides} {self._purpose}".strip()
        faces, used = self._faces.setdefault(name, []), self._used.get(name, 0)
        self._used[name] = used + 1
        if used == len(faces):
            faces.append(self._source.roll(sides))
        # A stored face may have come in an archive, so it is read as a typed one is.
        return ScriptedDice([faces[used]]).roll(sides)


def dice_for(purpose: str, dice: Dice) -> Dice:
    """Set dice apart in `Checks.settle`, so that another result reads them for nothing else."""
    return dice.named(purpose) if isinstance(dice, KeptDice) else dice


@dataclass(frozen=True)
class Settlement:
    """What `Checks.settle` said, changed and rolled. Faces that go unused are still kept."""

    told: tuple[str, ...] = ()
    changes: tuple[Change, ...] = ()
    faces: Faces = field(default_factory=dict)


def resettled(
    sheet: SheetT,
    settlement: Settlement,
    old: Callable[[SheetT, Dice], Sequence[str]],
    new: Callable[[SheetT, Dice], Sequence[str]],
    dice: Dice,
) -> tuple[Settlement, list[Change]]:
    """The `new` result's settlement, and the changes that put it in the place of the `old`.

    Both results are settled on the sheet as the roll found it, and only what differs between them
    is changed. So what both pay is paid once, and may have been spent again since. Raises
    `RuleError` when the sheet has moved on too far.
    """
    today, faces = sheet.dump(), deepcopy(settlement.faces)
    found = sheet.load(_rewound(today, settlement.changes)).dump()

    def settled(settle: Callable[[SheetT, Dice], Sequence[str]]) -> tuple[tuple[str, ...], Any]:
        fresh = sheet.load(found)
        return tuple(settle(fresh, KeptDice(faces, dice))), fresh.dump()

    said, was = settled(old)
    if said != settlement.told or not _holds(was, settlement.changes):
        raise ChangedMeanwhile
    told, now = settled(new)
    changes = list(difference(was, now))
    for change in changes:
        _check_fit(change, today, settlement.changes, sheet.counters)
    return Settlement(told, tuple(difference(found, now)), faces), changes


def _rewound(data: dict[str, Any], changes: Iterable[Change]) -> dict[str, Any]:
    data = deepcopy(data)
    for change in changes:
        if not change.path or not isinstance(read_path(data, change.path[:-1]), dict):
            raise ChangedMeanwhile
        write_path(data, change.path, deepcopy(change.before))
    return data


def _holds(data: Mapping[str, Any], changes: Iterable[Change]) -> bool:
    return all(read_path(data, change.path) == change.after for change in changes)


def _check_fit(
    change: Change, today: Mapping[str, Any], made: Iterable[Change], counters: Collection[str]
) -> None:
    """What `applied` would let through, and should not here."""
    if ".".join(change.path) in counters and None not in (change.before, change.after):
        # Winnings that were spent, or fatigue that was slept off, are not there to take back.
        step = change.after - change.before
        if step < 0 and (read_path(today, change.path) or 0) + step < min(change.after, 0):
            raise ChangedMeanwhile
    # A part of something that the roll made may by now belong to something else in its place.
    elif not _holds(today, (m for m in made if m.path == change.path[: len(m.path)])):
        raise ChangedMeanwhile
