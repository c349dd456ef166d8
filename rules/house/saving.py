"""Saving an entry's form, when another referee may have saved the same entry meanwhile."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from typing import Any

from django.db import transaction

from marchen.accounts.models import User
from rules.compendium.difference import in_words
from rules.engine.amending import Amendment, original
from rules.engine.entries import Entry, slugify
from rules.engine.errors import FieldErrors
from rules.engine.shapes import shape_of, written
from rules.engine.writing import manuscript_of, read_entry
from rules.house.amendments import amend, hold, standing, title_of
from rules.models import Ruleset
from rules.rulebooks import AnyRulebook

LONGEST_SLUG = 80
LONGEST_QUOTATION = 600


class ClashError(FieldErrors):
    """`seen` holds the marks of the other referee's values, which have now been shown."""

    def __init__(self, errors: dict[str, str], seen: dict[str, str]) -> None:
        super().__init__(errors)
        self.seen = seen


def marks_of(entry: Entry) -> dict[str, str]:
    """A fingerprint of each field, by which a form remembers what it started from."""
    return {
        name: hashlib.sha256(json.dumps(value).encode()).hexdigest()[:16]
        for name, value in written(entry).items()
    }


@transaction.atomic
def add(ruleset: Ruleset, author: User, kind: type[Entry], manuscript: Mapping[str, Any]) -> Entry:
    rules = hold(ruleset)
    entry = read_entry(kind, _free_slug(rules, kind, manuscript["name"]), manuscript)
    for other in rules.all(kind):
        if other.origin == "house" and written(other) == written(entry):
            return other
        if other.name.casefold() == entry.name.casefold():
            raise FieldErrors({"name": f"These rules have {title_of(other)} already."})
    amend(ruleset, author, [Amendment(entry)], f"Added {title_of(entry)}.")
    return entry


def _free_slug(rules: AnyRulebook, kind: type[Entry], name: str) -> str:
    stem = slugify(name)[:LONGEST_SLUG].strip("-") or kind.kind
    slugs = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(slug for slug in slugs if rules.find(kind, slug) is None)


@transaction.atomic
def change(
    ruleset: Ruleset,
    author: User,
    entry: Entry,
    manuscript: Mapping[str, Any],
    started_from: Mapping[str, str],
) -> Entry:
    rules, kind, key = hold(ruleset), type(entry), (entry.kind, entry.slug)
    current = rules.get(kind, entry.slug)
    merged = _merged(rules, read_entry(kind, entry.slug, manuscript), current, started_from)
    now, in_the_book = standing(ruleset, key), original(rules.packs[0], key)
    if written(merged) == written(current) and (in_the_book or not now.removed):
        return current
    if in_the_book and written(merged) == written(in_the_book):
        amended = replace(now, removed=True)
    else:
        amended = replace(now, entry=merged, removed=False)
    amend(ruleset, author, [amended], f"Changed {title_of(merged)}.")
    return merged


def _merged(rules: AnyRulebook, mine: Entry, theirs: Entry, was: Mapping[str, str]) -> Entry:
    shape, values = shape_of(type(mine)), written(mine)
    my_marks, their_marks, their_values = marks_of(mine), marks_of(theirs), written(theirs)
    clashes = {}
    for part in shape.parts:
        name = part.name
        if my_marks[name] == was.get(name):
            values[name] = their_values[name]
        elif their_marks[name] not in {was.get(name), my_marks[name]}:
            words = in_words(rules, part.shape, their_values[name]) or "nothing"
            cut = words if len(words) <= LONGEST_QUOTATION else f"{words[:LONGEST_QUOTATION]}…"
            clashes[name] = (
                f"While you were writing, another referee changed this to “{cut}”. "
                "Save again to replace that with what stands here."
            )
    if clashes:
        raise ClashError(clashes, {name: their_marks[name] for name in clashes})
    return read_entry(type(mine), mine.slug, manuscript_of(shape, values))
