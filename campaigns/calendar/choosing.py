"""A player chooses how a hero spends the open period. A choice that rolls dice is final."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from django.db import transaction
from django.db.models import Q

from campaigns.calendar import periods
from campaigns.calendar.models import Period, Pursuit
from campaigns.calendar.passages import company_of, downtime_of
from campaigns.checks.rolling import roll_check
from campaigns.company.models import Boon
from campaigns.log import posting
from campaigns.log.audience import EVERYONE
from campaigns.models import Member, Seat
from characters import revisions
from characters.checks.attempts import Attempt
from rules.engine.dice import Dice, RandomDice
from rules.engine.downtime import SANCTUARY, Plan, Stay
from rules.engine.errors import RuleError
from rules.engine.fields import Answer, Field, Option, chosen, read_answer


def holdings_of(seat: Seat) -> list[str]:
    """The hero's own, and those that their company holds in common."""
    held = Boon.objects.filter(company=company_of(seat), sort=Boon.Sort.HOLDING, removed=None)
    return list(held.filter(Q(seat=None) | Q(seat=seat)).values_list("name", flat=True))


def stay_of(period: Period, seat: Seat, pursuit: Pursuit | None) -> Stay:
    havens = Boon.objects.filter(company=company_of(seat), sort=Boon.Sort.SANCTUARY, removed=None)
    sheltered = period.place.casefold() in {haven.name.casefold() for haven in havens}
    return Stay(
        period.unit,
        (pursuit and pursuit.whereabouts) or period.whereabouts,
        place=period.place,
        amenities=frozenset([*period.amenities, *[SANCTUARY] * sheltered]),
        holdings=holdings_of(seat),
    )


class Prospect:
    """What one hero could do with a period."""

    def __init__(self, period: Period, seat: Seat) -> None:
        self.character, self._downtime = seat.character, downtime_of(period.campaign)
        self._rules, self._sheet = self.character.rules, self.character.sheet()
        self.pursuit = period.pursuits.filter(character=self.character).first()
        self.stay = stay_of(period, seat, self.pursuit)

    def require_unrolled(self) -> None:
        if self.pursuit and self.pursuit.rolls.exists():
            raise RuleError(f"{self.character.name} has rolled already, so the choice stands.")

    def activities(self) -> Sequence[Option]:
        return self._downtime.activities(self._rules, self._sheet, self.stay)

    def activity(self, slug: str) -> Option:
        return chosen(self.activities(), slug, "Activity")

    def questions(self, activity: str) -> Sequence[Field]:
        return self._downtime.questions(self._rules, self._sheet, self.stay, activity)

    def draft(self, activity: str, typed: Answer) -> Plan:
        """A plan from a half-filled form, good enough to show its odds."""
        answers = {}
        for field in self.questions(activity):
            answers[field.name] = field.default
            with suppress(RuleError):
                answers |= read_answer([field], typed)
        return Plan(activity, answers)

    def plan(self, activity: str, typed: Answer) -> Plan:
        """A plan that has been tried on a copy of the sheet."""
        self.activity(activity)
        plan = Plan(activity, read_answer(self.questions(activity), typed))
        copy = self.character.sheet()
        self._downtime.pursue(self._rules, copy, self.stay, plan, (), RandomDice(0))
        return plan

    def attempts(self, plan: Plan) -> list[Attempt]:
        name = self._downtime.name_of(self._rules, plan.activity)
        trials = self._downtime.trials(self._rules, self.stay, plan)
        return [
            titled(Attempt(self.character, trial.subject, {}, fixed=trial.situation), name)
            for trial in trials
        ]


def titled(attempt: Attempt, activity: str) -> Attempt:
    attempt.subject = replace(attempt.subject, title=f"{activity}: {attempt.subject.title}")
    return attempt


@transaction.atomic
def choose(
    member: Member, period: Period, seat: Seat, activity: str, typed: Answer, dice: Dice
) -> Pursuit:
    periods.hold(period)
    revisions.lock(seat.character)
    prospect, key = Prospect(period, seat), posting.submission_key(member, typed)
    if prospect.pursuit and posting.already_posted(member.campaign, key):
        return prospect.pursuit
    prospect.require_unrolled()
    plan = prospect.plan(activity, typed)
    pursuit, _ = period.pursuits.update_or_create(
        character=seat.character, defaults={"activity": activity, "answers": plan.answers}
    )
    for index, attempt in enumerate(prospect.attempts(plan)):
        card = roll_check(member, attempt, dice, EVERYONE, key="" if index else key)
        pursuit.rolls.create(card=card)
    periods.mark_changed(period)
    return pursuit
