"""What is typed at the table: talk, whispers and free rolls, and what can be done to them later."""

from dataclasses import asdict
from typing import Any

from django.db import transaction

from campaigns.log import posting
from campaigns.log.audience import EVERYONE, REFEREES, Audience, with_referees
from campaigns.log.cards import KINDS, Card, CardKind
from campaigns.models import LogEntry, Member
from campaigns.seats.seating import playable_seats
from characters.models import Character
from marchen.accounts.models import User
from marchen.web.pages import whole_number
from rules.engine import notation
from rules.engine.dice import Dice, ScriptedDice
from rules.engine.errors import RuleError
from rules.engine.fields import Answer, Option, Text

KINDS["talk"] = CardKind("Talk")
KINDS["roll"] = CardKind("Free rolls")

MESSAGE = Text("text", "A message", 4000, required=True, long=True)
WHISPER = "whisper"


def audiences(member: Member) -> list[Option]:
    """Named by who sees the entry. For a referee the two private ones are the same."""
    if member.is_referee:
        return [Option("everyone", "Everyone"), Option("referee", "The referee only")]
    return [
        Option("everyone", "Everyone"),
        Option("me-and-referee", "Me and the referee"),
        Option("referee", "The referee only"),
    ]


def audience_named(member: Member, name: str) -> Audience:
    if name == "everyone":
        return EVERYONE
    if name == "referee" or (name == "me-and-referee" and member.is_referee):
        return REFEREES
    if name == "me-and-referee":
        return with_referees(member.user.name, member.user_id)
    raise RuleError("Choose who sees it.")


def _whisper(member: Member, typed: Answer) -> Audience:
    chosen = {whole_number(name.removeprefix("to:")) for name in typed if name.startswith("to:")}
    hearers = list(member.campaign.members.filter(user__in=chosen).select_related("user"))
    if not hearers or len(hearers) != len(chosen):
        raise RuleError("Choose who hears the whisper, from the people at this table.")
    names = ", ".join(hearer.user.name for hearer in hearers)
    return Audience.of([member.user_id, *chosen], f"Whisper to {names}")


def _speaker(member: Member, typed: Answer) -> Character | None:
    if not typed.get("as"):
        return None
    seat = playable_seats(member).filter(character=whole_number(typed["as"])).first()
    if seat is None:
        raise RuleError("You cannot speak as that character.")
    return seat.character


def table_dice(member: Member, typed: Answer) -> str:
    """The faces typed in from a real table, if there are any and this table takes them."""
    faces = typed.get("faces", "").strip()
    if faces and not (member.campaign.allows_table_dice or member.is_referee):
        raise RuleError("At this table, the server rolls the dice.")
    return faces


def _command(text: str) -> notation.Command | None:
    if command := notation.read_command(text):
        return command
    if notation.looks_like_roll(text):
        return notation.Command(notation.parse(text), None)
    # A mistyped /gmroll must not be said aloud to the whole table.
    if text.lstrip().startswith("/"):
        raise RuleError("That is not a command. Try /roll, /gmroll or /blindroll.")
    return None


@transaction.atomic
def say(member: Member, typed: Answer, dice: Dice) -> LogEntry:
    key = posting.submission_key(member, typed)
    if earlier := posting.already_posted(member.campaign, key):
        return earlier
    text = MESSAGE.read(typed.get("text", ""))
    command = _command(typed["text"])
    name = (command and command.audience) or typed.get("audience", "everyone")
    to = _whisper(member, typed) if name == WHISPER else audience_named(member, name)
    kind, data = "talk", {"text": text}
    if command:
        kind, data = "roll", _roll(command.expression, table_dice(member, typed), dice)
        text = f"{command.expression.reading} {command.expression.label}"
    return posting.post(
        member.campaign,
        kind,
        data,
        author=member.user,
        character=_speaker(member, typed),
        to=to,
        search=text,
        key=key,
    )


def _roll(expression: notation.Expression, faces: str, dice: Dice) -> dict[str, Any]:
    scripted = ScriptedDice.from_text(faces) if faces else None
    rolled = asdict(expression.roll(scripted or dice))
    if scripted:
        scripted.finish()
    return {"text": rolled.pop("label"), "roll": rolled, "from_table": scripted is not None}


def may_correct(member: Member, card: Card) -> bool:
    mine = card.entry.kind == "talk" and card.entry.author_id == member.user_id
    return mine and member.plays and "redaction" not in card.last


def may_redact(member: Member, card: Card) -> bool:
    has_words = card.entry.kind in {"talk", "roll"} and bool(card.data["text"])
    return member.is_referee and has_words


def may_reveal(member: Member, card: Card) -> bool:
    """A whisper is its speakers' own; what was hidden behind the referee's screen is not."""
    readers = card.entry.readers
    return member.is_referee and REFEREES.readers in readers and card.entry.kind != "tale"


def correct(member: Member, card: Card, raw: str) -> None:
    text = MESSAGE.read(raw)
    if text != card.data["text"]:
        posting.update(card.entry, "correction", {"text": text}, author=member.user, search=text)


def erase(card: Card, author: User | None) -> None:
    """The one change that erases: the words go from the card and from all its corrections."""
    for entry in (card.entry, *card.updates):
        if entry.data.get("text"):
            entry.data["text"] = ""
            entry.save(update_fields=["data"])
    posting.update(card.entry, "redaction", {}, author=author, search="")


def reveal(member: Member, card: Card) -> None:
    posting.update(card.entry, "reveal", {}, author=member.user, to=EVERYONE, to_end=True)
