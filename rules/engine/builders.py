"""What the builders of a campaign's own entries have in common."""

from itertools import chain, count
from typing import Any

from rules.engine.entries import Entry, slugify
from rules.engine.fields import Field, Text, Values
from rules.engine.prompts import Build, Ledger
from rules.engine.rulebook import Rulebook


def naming(rules: Rulebook[Any], kind: type[Entry], title: str, name: str, *more: Field) -> Build:
    """The first step of a builder. A name that is taken would replace its entry."""

    def account(values: Values) -> Ledger:
        slug = slugify(values["name"])
        if not slug:
            return Ledger(problems=["The name needs a letter from A to Z, or a digit."])
        taken = rules.find(kind, slug)
        return Ledger(problems=[f"These rules already have {taken.name}."] if taken else [])

    names = chain([name], (f"{name} {number}" for number in count(2)))
    free = next(each for each in names if not rules.find(kind, slugify(each)))
    fields = [
        Text("name", "Name", 60, default=free, required=True),
        Text("description", "Description", 1000, long=True),
        *more,
    ]
    return Build("name", title, fields, account=account)


def header(named: Values, description: str) -> dict[str, Any]:
    own = {"name": named["name"], "slug": slugify(named["name"]), "description": description}
    return own | {"source": "House rules", "origin": "house"}
