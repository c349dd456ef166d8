"""The creature abilities that apply themselves, to a creature or to a member of a race."""

from collections.abc import Collection

from rules.games.coda.kinds import Size


def edges(abilities: Collection[str]) -> tuple[str, ...]:
    return ("hardy",) if "ganglia" in abilities else ()


def swiftness(abilities: Collection[str]) -> int:
    return 3 * ("ganglia" in abilities)


def hide(size: Size, abilities: Collection[str]) -> int:
    return max(3 + size.strength + size.vitality, 1) if "armor" in abilities else 0


def extra_actions(abilities: Collection[str]) -> int:
    return int("multiple-attacks" in abilities)
