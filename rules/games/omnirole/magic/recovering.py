"""Ending what magic has left on a sheet. There is no clock, so the player says when."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from rules.engine.errors import RuleError
from rules.engine.fields import Option
from rules.engine.prompts import Pick, Steps
from rules.engine.time import counted
from rules.games.omnirole.kinds import Attribute
from rules.games.omnirole.magic import values
from rules.games.omnirole.options import Rules
from rules.games.omnirole.outlay import Change
from rules.games.omnirole.sheet import OmniSheet, OmniTale


class Lingering(NamedTuple):
    key: str
    label: str
    hint: str
    end: Change


def _drop(row: str, sheet: OmniSheet) -> None:
    del sheet.magic.maintained[row]


def _fade(slug: str, sheet: OmniSheet) -> None:
    del sheet.magic.enchantments[slug]


def _return_point(slug: str, sheet: OmniSheet) -> None:
    sheet.magic.sacrificed[slug] -= 1
    if not sheet.magic.sacrificed[slug]:
        del sheet.magic.sacrificed[slug]


def _restore(sheet: OmniSheet) -> None:
    sheet.magic.drained, sheet.magic.cut_off = 0, False


def lingering(rules: Rules, sheet: OmniSheet) -> Iterator[Lingering]:
    magic = sheet.magic
    for row, name in magic.maintained.items():
        yield Lingering(
            f"spell-{row}", name, "Kept up: −20 to all but defence.", partial(_drop, row)
        )
    for power in values.enchantments(rules, sheet):
        hint = f"On the staff, for {counted(magic.enchantments[power.slug], 'hour')}."
        yield Lingering(f"staff-{power.slug}", power.name, hint, partial(_fade, power.slug))
    for slug, points in magic.sacrificed.items():
        label = f"{rules.name(Attribute, slug)} −{points}"
        yield Lingering(slug, label, "One point returns each day.", partial(_return_point, slug))
    if magic.drained or magic.cut_off:
        label = "Cut off from magic" if magic.cut_off else f"Magery −{magic.drained}"
        yield Lingering("disaster", label, "For the hours that the disaster rolled.", _restore)


def end(tale: OmniTale) -> Steps[None]:
    found = {each.key: each for each in lingering(tale.rules, tale.sheet)}
    if not found:
        raise RuleError("No magic is running.")
    keys = [tale.argument]
    if tale.argument not in found:
        options = [Option(each.key, each.label, each.hint) for each in found.values()]
        keys = yield from Pick("ended", "What has ended?", options, 1, len(options))
    for each in (found[key] for key in keys if key in found):
        each.end(tale.sheet)
        tale.tell(f"Over for {tale.sheet.name}: {each.label}.")
