"""Whether what an archive holds can be played: its rules parse, its sheets and its cards draw."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from campaigns.calls.models import Call
from campaigns.calls.standing import Standing
from campaigns.conflict.models import Fight
from campaigns.conflict.scene import Scene
from campaigns.log.cards import KINDS, Card
from campaigns.models import Campaign, LogEntry
from campaigns.ships.models import Ship
from campaigns.shipyard.models import Blueprint
from campaigns.transfer.unpacking import Unpacked
from characters.models import Character, Draft, Revision
from rules.engine.amending import Amendment, house_pack, proofread
from rules.engine.errors import RuleError
from rules.engine.journal import Journal
from rules.engine.rulebook import Rulebook
from rules.engine.shipyard import Shipyard
from rules.engine.voyages import Voyages
from rules.formats.archive import LATER_RELEASE, damaged, reading
from rules.house.packs import check_size
from rules.rulebooks import AnyRulebook, rulebook_of
from rules.rulesets import default_ruleset, offered_games


def _character(character: Character, rules: AnyRulebook) -> None:
    character.game.sections(rules, character.sheet())


def _revision(revision: Revision, _: AnyRulebook) -> None:
    for change in revision.changes:
        if not change.path or not all(isinstance(step, str) for step in change.path):
            raise RuleError("It changes no part of a sheet.")


def _draft(draft: Draft, _: AnyRulebook) -> None:
    game = draft.ruleset.game
    game.sheet.load(draft.start)
    game.options.model_validate(draft.options)
    Journal.load(draft.journal)
    if draft.procedure_name not in game.procedures:
        raise RuleError("This game has no such wizard.")


def _blueprint(blueprint: Blueprint, _: AnyRulebook) -> None:
    if (shipyard := blueprint.campaign.game.feature(Shipyard)) is None:
        raise RuleError("This game has no ships.")
    shipyard.proofread(blueprint.plan)


def _ship(ship: Ship, _: AnyRulebook) -> None:
    voyages: Voyages[Any, Any] | None = ship.campaign.game.feature(Voyages)
    if voyages is None:
        raise RuleError("This game has no ships.")
    voyages.proofread(ship.design, ship.damage)


_PROOFS: dict[str, Callable[[Any, AnyRulebook], object]] = {
    "characters.character": _character,
    "characters.revision": _revision,
    "characters.draft": _draft,
    "company.company": lambda company, _: company.lots,
    "company.leg": lambda leg, _: leg.is_gain,
    "calls.part": lambda part, _: part.made,
    "generators.result": lambda result, _: (result.findings, result.as_rolled),
    "atlas.world": lambda world, _: world.value,
    "shipyard.blueprint": _blueprint,
    "ships.ship": _ship,
}


def prove(unpacked: Unpacked) -> None:
    """Before anything is stored, so that no other table waits while a long log is drawn."""
    rules, characters = _rules(unpacked), unpacked.all("characters.character")
    if any(each.data_version > unpacked.archive.game.sheet.version for each in characters):
        raise RuleError(LATER_RELEASE)
    if len(characters) != len(unpacked.rows["campaigns.seat"]):
        raise damaged("each character needs a seat")
    if any(n.author_id != unpacked.referee for n in unpacked.all("characters.privatenote")):
        raise damaged("it holds someone else's private notes")
    for table, proof in _PROOFS.items():
        for pk, row in unpacked.rows[table].items():
            with reading(f"{table} {pk}"):
                proof(row, rules)
    _prove_log(unpacked.all("campaigns.logentry"))


def prove_stored(campaign: Campaign) -> None:
    """What can only be read from the database, in the transaction that stored it."""
    with reading("a fight"):
        for fight in Fight.objects.filter(campaign=campaign):
            Scene(campaign, fight)
    with reading("a called check"):
        for call in Call.objects.filter(campaign=campaign, is_open=True):
            standing = Standing(campaign, call)
            standing.progress()
            if not (call.card_id or call.whole_card_id):
                raise RuleError("It has no card.")


def _rules(unpacked: Unpacked) -> AnyRulebook:
    game, options = unpacked.archive.game, unpacked.archive.options
    if game not in offered_games():
        raise RuleError(f"This is a campaign of {game.name}, which the host has turned off.")
    book = rulebook_of(default_ruleset(game)).packs[0]
    with reading("a house rule"):
        rows = unpacked.all("rules.entry")
        amendments = [Amendment(row.parsed(game), row.hidden, row.removed) for row in rows]
        check_size(game, book, amendments)
        rules = Rulebook(options, [book, house_pack(book, amendments)])
        written = [each.entry for each in amendments if each.is_written]
        proofread(rules, {each.key: each for each in amendments}, written)
    return rules


def _prove_log(entries: list[LogEntry]) -> None:
    updates = defaultdict(list)
    for entry in sorted(entries, key=lambda entry: entry.number):
        if not _is_in_order(entry):
            raise damaged(f"entry {entry.number} of the log is out of order")
        updates[entry.card_id].append(entry)
    for card in updates[None]:
        if card.kind not in KINDS:
            raise RuleError(LATER_RELEASE)
        with reading(f"entry {card.number} of the log"):
            Card(card, updates[card.pk]).html()


def _is_in_order(entry: LogEntry) -> bool:
    if card := entry.card:
        is_plain = entry.place is None and entry.latest is None
        return (
            is_plain and card.card_id is None and card.number < entry.number <= (card.latest or 0)
        )
    return (
        0 < entry.number <= (entry.place or 0) <= (entry.latest or 0) <= entry.campaign.last_number
    )
