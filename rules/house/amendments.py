"""Changing a ruleset's house rules. Every change passes through `amend`, and so through the same
guards."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.db import transaction

from marchen.accounts.models import User
from rules import signals
from rules.engine.amending import Amendment, Key, house_pack, noun, original, proofread
from rules.engine.entries import Entry as Rule
from rules.engine.errors import RuleError
from rules.engine.rehearsal import rehearse
from rules.engine.rulebook import Rulebook
from rules.house import packs
from rules.models import Entry, Ruleset
from rules.rulebooks import AnyRulebook, amendments_in, rulebook_of

SHEETS_REHEARSED = 12


def hold(ruleset: Ruleset) -> AnyRulebook:
    """Lock the rules until the transaction ends, and give them as they now stand."""
    ruleset.lock()
    ruleset.refresh_from_db(fields=["revision", "options"])
    return rulebook_of(ruleset)


def amendments_of(ruleset: Ruleset) -> dict[Key, Amendment]:
    return {each.key: each for each in amendments_in(ruleset.house_rows(), ruleset.game)}


def vet(ruleset: Ruleset, changes: Sequence[Amendment]) -> AnyRulebook:
    """The rules that the changes would make, or a refusal."""
    now = rulebook_of(ruleset)
    book = now.packs[0]
    amendments = amendments_of(ruleset) | {each.key: each for each in changes}
    if not all(each.removed for each in changes):
        packs.check_size(ruleset.game, book, amendments.values())
    proposed = Rulebook(now.options, [book, house_pack(book, amendments.values())])
    changed = [found for each in changes if (found := proposed.lookup(*each.key))]
    proofread(proposed, amendments, changed)
    answers: list[tuple[Any, Any]] = signals.sheets_wanted.send(
        Ruleset, ruleset=ruleset, most=SHEETS_REHEARSED
    )
    sheets = [sheet for _receiver, found in answers for sheet in found]
    rehearse(ruleset.game, now, proposed, changed, sheets)
    return proposed


@transaction.atomic
def amend(ruleset: Ruleset, author: User, changes: Sequence[Amendment], news: str) -> None:
    book = hold(ruleset).packs[0]
    vet(ruleset, changes)
    house = ruleset.packs.get(is_book=False)
    rows = []
    for each in changes:
        if not each.hidden and each.entry == original(book, each.key):
            house.entries.filter(kind=each.entry.kind, slug=each.entry.slug).delete()
        else:
            columns = Entry.columns(each.entry)
            rows.append(Entry(pack=house, hidden=each.hidden, removed=each.removed, **columns))
    Entry.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["pack", "kind", "slug"],
        update_fields=["name", "source", "origin", "data", "hidden", "removed"],
    )
    house.mark_changed()
    ruleset.refresh_from_db(fields=["revision"])
    signals.house_rules_changed.send(Ruleset, ruleset=ruleset, author=author, news=news)


def title_of(entry: Rule) -> str:
    return f"the {noun(entry.kind)} {entry.name}"


def standing(ruleset: Ruleset, key: Key) -> Amendment:
    """An entry's house rule, or the book's entry as one that changes nothing."""
    in_the_book = original(rulebook_of(ruleset).packs[0], key)
    rows = ruleset.house_rows().filter(kind=key[0], slug=key[1])
    for each in amendments_in(rows, ruleset.game):
        is_a_copy = in_the_book and each.hidden and each.entry.origin != "house"
        return replace(each, entry=in_the_book) if in_the_book and is_a_copy else each
    if in_the_book is None:
        raise RuleError("These rules have no such entry.")
    return Amendment(in_the_book)


@transaction.atomic
def set_hidden(ruleset: Ruleset, author: User, key: Key, hidden: bool) -> str:
    rules, now = hold(ruleset), standing(ruleset, key)
    name = title_of(rules.lookup(*key) or now.entry)
    news = f"Hid {name}." if hidden else f"Offered {name} again."
    if now.hidden != hidden:
        amend(ruleset, author, [replace(now, hidden=hidden)], news)
    return news


@transaction.atomic
def set_removed(ruleset: Ruleset, author: User, key: Key, removed: bool) -> str:
    """Delete what was written, or restore it. Over one of the book's entries, the book returns."""
    in_the_book = original(hold(ruleset).packs[0], key)
    now = standing(ruleset, key)
    if now.entry == in_the_book:
        raise RuleError(f"{now.entry.name} is as the book has it.")
    if not removed:
        news = f"Restored {title_of(now.entry)}."
    elif in_the_book:
        news = f"Went back to the book for {title_of(in_the_book)}."
    else:
        news = f"Deleted {title_of(now.entry)}."
    if now.removed != removed:
        amend(ruleset, author, [replace(now, removed=removed)], news)
    return news
