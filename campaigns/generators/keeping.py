"""Where a result can go: the journal, the roster, a fight, a company's purse and the clock."""

from itertools import takewhile
from typing import Any

from django.db import transaction

from campaigns.calendar import clock
from campaigns.company import treasury
from campaigns.company.models import Company
from campaigns.conflict import fleet, mustering
from campaigns.generators.models import Kept, Result
from campaigns.generators.reading import Line, as_markdown, in_words, lines_of, treasure_in
from campaigns.journal.models import Note
from campaigns.journal.notes import write_note
from campaigns.log import posting
from campaigns.log.audience import REFEREES
from campaigns.models import Member, Seat
from campaigns.roster.npcs import add_npc
from rules.engine.dice import RandomDice
from rules.engine.errors import RuleError
from rules.engine.goods import Lot


@transaction.atomic
def keep_in_journal(referee: Member, result: Result) -> Note:
    """The note holds the secrets too, so it starts as the referees' alone."""
    result.hold()
    if result.note is None or result.note.removed:
        result.note = write_note(referee, result.title, as_markdown(result), REFEREES)
        result.save(update_fields=["note"])
    return result.note


def _sheet(result: Result, line: Line) -> Any:
    if line.finding.sheet is None:
        raise RuleError("There is nobody on that line.")
    sheet = result.campaign.game.sheet.load(line.finding.sheet)
    sheet.name = line.finding.text or sheet.name
    return sheet


def _story_of(lines: list[Line], first: Line) -> str:
    """What follows someone under the same heading is about them: a mood, a job, its catch."""
    about = takewhile(
        lambda line: line.finding.sheet is None and line.finding.heading == first.finding.heading,
        lines[first.index + 1 :],
    )
    said = (f"{line.finding.label}: {' — '.join(in_words(line))}" for line in about)
    return "\n".join(said)


@transaction.atomic
def keep_in_roster(result: Result, index: int) -> Seat:
    """One hidden NPC, however many were met."""
    result.hold()
    if kept := result.kept.filter(index=index).first():
        return kept.seat
    lines = lines_of(result)
    line = lines[index]
    seat = add_npc(
        result.campaign,
        _sheet(result, line),
        "Generated",
        tags=[result.generator],
        secret=_story_of(lines, line),
        face=line.finding.detail,
    )
    Kept.objects.create(result=result, index=index, seat=seat)
    return seat


@transaction.atomic
def send_to_fight(referee: Member, result: Result, index: int, key: str = "") -> None:
    if posting.already_posted(result.campaign, key):
        return
    result.hold()
    line = lines_of(result)[index]
    count, name = line.finding.quantity or 1, line.finding.words
    if foe := line.finding.foe:
        fleet.open_with_ship(referee, "", foe.form, RandomDice())
        mustering.add_foes(referee, foe.value, count, RandomDice(), how=foe.how)
    else:
        sheet = _sheet(result, line)
        mustering.add_sheets(referee, [sheet] * count)
        name = name or sheet.name
    news = f"Sent to the fight from “{result.title}”: {name or 'a foe'}."
    posting.post_news(result.campaign, news, author=referee.user, to=REFEREES, key=key)


@transaction.atomic
def hand_over(referee: Member, result: Result, company: Company) -> None:
    result.hold()
    if result.handed_over:
        raise RuleError("That treasure has been handed over already.")
    treasure = treasure_in(lines_of(result))
    money = sum(found.money or 0 for found in treasure)
    goods = [Lot(found.text, found.quantity, found.detail) for found in treasure if found.quantity]
    if not (money or goods):
        raise RuleError("There is no treasure here to hand over.")
    result.transfer = treasury.receive(company, referee.user, money, goods, result.title)
    result.save(update_fields=["transfer"])


@transaction.atomic
def pass_time(referee: Member, result: Result) -> None:
    result.hold()
    if not result.time_passed:
        clock.advance(result.campaign, result.seconds, referee.user, result.title)
        result.time_passed = True
        result.save(update_fields=["time_passed"])
