"""Reads Django-format YAML fixtures into checked entries."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from rules.engine.entries import HEADER, Entry
from rules.engine.errors import RuleError, first_problem

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def build_entry(kinds: Iterable[type[Entry]], fields: Mapping[str, Any]) -> Entry:
    """An entry from its stored form: `kind`, `slug`, `name`, `source`, `origin` and `data`."""
    kind = next((kind for kind in kinds if kind.kind == fields["kind"]), None)
    if kind is None:
        raise RuleError(f"This game has no kind of entry called “{fields['kind']}”.")
    header = {name: fields[name] for name in HEADER if name in fields}
    try:
        return kind.model_validate({**fields["data"], **header})
    except ValidationError as error:
        raise RuleError(f"{fields.get('name')}: {first_problem(error)}") from None


def fixture_files(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.yaml"))


def read_fixture(path: Path, kinds: Iterable[type[Entry]]) -> Iterator[Entry]:
    for record in yaml.load(path.read_text(encoding="utf-8"), _LOADER):
        try:
            if record["model"] != "rules.entry" or record["fields"]["pack"] != [path.parent.name]:
                raise RuleError(f"Every record must be a rules.entry of [{path.parent.name}].")
            yield build_entry(kinds, record["fields"])
        except RuleError as error:
            raise RuleError(f"{path.name}: {error}") from None
