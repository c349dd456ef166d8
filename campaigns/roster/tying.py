"""Making connections, and linking them to the roster. No sheet is given a hidden NPC's name."""

from django.db import transaction

from campaigns.models import Member, Seat
from campaigns.roster.finding import known_to
from campaigns.roster.models import SecretTie
from campaigns.roster.npcs import add_npc, rename
from characters import revisions
from rules.engine.connections import BOND, HISTORY, MOST_CONNECTIONS, NAME, RANK
from rules.engine.dice import Dice
from rules.engine.errors import FieldErrors, RuleError
from rules.engine.fields import Answer, Choice, Field, Flag, Option, Text, Values, read_answer
from rules.engine.sheet import Connection, Sheet, add_row
from rules.rulebooks import rulebook_of

TERMS = (RANK, BOND, HISTORY)
SECRET = Flag(
    "secret",
    "Keep it from the players",
    help="A tie from an NPC, or to a hidden one, is always kept from them.",
)


def _people(member: Member, source: Seat, *, hidden: bool) -> list[Option]:
    seats = known_to(member).exclude(pk=source.pk)
    rows = (seats if hidden else seats.filter(hidden=False)).values_list(
        "character", "character__name", "character__owner", "hidden"
    )
    groups = ("Heroes", "NPCs", "Hidden NPCs")
    placed = sorted(
        (0 if owner else 1 + is_hidden, name.casefold(), name, pk)
        for pk, name, owner, is_hidden in rows
    )
    return [Option(str(pk), name, group=groups[group]) for group, _, name, pk in placed]


def new_fields(member: Member, source: Seat) -> list[Field]:
    people = [Option("", "Someone new"), *_people(member, source, hidden=True)]
    name = Text("name", "Name, if someone new", NAME.limit)
    return [Choice("who", "Who", people), name, *TERMS, *[SECRET] * member.is_referee]


def link_field(member: Member, source: Seat) -> Choice:
    return Choice("who", "Who", [Option("", "Nobody"), *_people(member, source, hidden=False)])


def _terms(values: Values) -> Values:
    return {field.name: values[field.name] for field in TERMS}


@transaction.atomic
def connect(member: Member, source: Seat, typed: Answer, key: str = "") -> None:
    member.campaign.ruleset.lock()
    values = read_answer(new_fields(member, source), typed)
    target = known_to(member).get(character=values["who"]) if values["who"] else None
    if target is None and not values["name"]:
        raise FieldErrors({"name": "Choose who it is, or give their name."})
    if target is None and values.get("secret"):
        raise FieldErrors({"who": "A secret tie needs a hero or someone from the roster."})
    if target and member.is_referee and (values["secret"] or target.hidden or source.is_npc):
        if not (key and source.secret_ties.filter(key=key).exists()):
            source.secret_ties.create(target=target, key=key, **_terms(values))
        return
    row = Connection(name=values["name"], **_terms(values))
    if target:
        row.name, row.npc = target.character.name, target.character_id
    with revisions.changing(source.character, member.user, "Made a connection", key=key) as change:
        if revisions.was_submitted(source.character, key):
            return
        if len(change.sheet.connections) >= MOST_CONNECTIONS:
            raise RuleError(f"A sheet can hold at most {MOST_CONNECTIONS} connections.")
        add_row(change.sheet.connections, row)


def row_of(sheet: Sheet, key: str, name: str) -> Connection:
    """`name` is what the page showed, since a removed row's key can pass to a new one."""
    row = sheet.connections.get(key)
    if row is None or row.name != name:
        raise RuleError("That connection has changed meanwhile. Look at it again.")
    return row


@transaction.atomic
def link(member: Member, source: Seat, key: str, typed: Answer) -> None:
    with revisions.changing(source.character, member.user, "Linked a connection") as change:
        who = read_answer([link_field(member, source)], typed)["who"]
        row_of(change.sheet, key, typed.get("name", "")).npc = int(who) if who else None


def flesh_out(referee: Member, source: Seat, key: str, name: str, dice: Dice) -> Seat:
    """A full NPC for a name on a sheet. One whom a player knows of already is not hidden."""
    campaign = referee.campaign
    sheet = campaign.game.generate(rulebook_of(campaign.ruleset), dice)
    with revisions.changing(source.character, referee.user, "Linked a connection") as change:
        row = row_of(change.sheet, key, name)
        if linked := known_to(referee).filter(character=row.npc).first():
            return linked
        rename(sheet, row.name)
        hidden = source.is_npc and source.borrower_id is None
        seat = add_npc(campaign, sheet, "Rolled up", hidden=hidden, face=row.history)
        row.npc = seat.character_id
    return seat


@transaction.atomic
def change_secret(referee: Member, tie: SecretTie, typed: Answer) -> None:
    referee.campaign.ruleset.lock()
    if "remove" in typed:
        tie.remove()
    elif "restore" in typed:
        tie.restore()
    else:
        SecretTie.objects.filter(pk=tie.pk).update(**read_answer(TERMS, typed))
