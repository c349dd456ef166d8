"""Traveller Map needs every one of these columns, even when it is empty."""

from collections.abc import Mapping, Sequence

from rules.games.classic.worlds import World

_HEADERS = "Hex Name UWP Remarks {Ix} (Ex) [Cx] Nobility Bases Zone PBG W Allegiance Stars"


def _table(worlds: Sequence[World]) -> list[list[str]]:
    rows = [[*_HEADERS.split(), "LegacyBase"], *map(_row, worlds)]
    return rows if any(world.base_letter for world in worlds) else [row[:-1] for row in rows]


def _row(world: World) -> list[str]:
    return [
        world.hex,
        world.name,
        world.uwp,
        " ".join(world.remarks),
        world.importance,
        world.economy,
        world.culture,
        world.nobility,
        world.bases,
        world.zone_letter or world.zone,
        world.pbg,
        world.world_count,
        world.allegiance,
        world.stars,
        world.base_letter,
    ]


def _file(name: str, subsectors: Mapping[str, str] | None, lines: Sequence[str]) -> str:
    comments = [f"# Name: {name}"] * bool(name)
    comments += [f"# Subsector {key}: {title}" for key, title in sorted((subsectors or {}).items())]
    return "\n".join([*comments, *lines]) + "\n"


def write_tabs(
    worlds: Sequence[World], name: str = "", subsectors: Mapping[str, str] | None = None
) -> str:
    return _file(name, subsectors, ["\t".join(row) for row in _table(worlds)])


def write_columns(
    worlds: Sequence[World], name: str = "", subsectors: Mapping[str, str] | None = None
) -> str:
    header, *rows = _table(worlds)
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    lines = [
        " ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True))
        for row in (header, ["-" * width for width in widths], *rows)
    ]
    return _file(name, subsectors, lines)
