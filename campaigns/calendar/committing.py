"""The end of a period: every hero's activity takes effect, and its time passes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from django.db import transaction

from campaigns.calendar import periods, succession
from campaigns.calendar.choosing import stay_of
from campaigns.calendar.models import Passage, Period, Pursuit
from campaigns.calendar.passages import Passing, company_of
from campaigns.company.models import Arrear
from campaigns.log.cards import Card, fold
from campaigns.models import Member, Seat
from characters.checks.attempts import Rolled
from characters.revisions import Operation
from rules.engine.checks import Result
from rules.engine.dice import Dice, RandomDice
from rules.engine.downtime import Deed, Downtime, Plan, Stay
from rules.engine.errors import RuleError
from rules.engine.fields import chosen
from rules.rulebooks import AnyRulebook


def results_of(pursuit: Pursuit) -> list[Result]:
    cards = fold([roll.card for roll in pursuit.rolls.select_related("card")])
    return [Rolled.load(card.data["rolled"]).result for card in cards]


@dataclass
class _Turn:
    """One hero's share of the period."""

    downtime: Downtime[Any, Any]
    rules: AnyRulebook
    stay: Stay
    dice: Dice

    def _pursue(self, operation: Operation, plan: Plan, results: Sequence[Result]) -> Deed[Any]:
        sheet = operation.sheet.model_copy(deep=True)
        chosen(self.downtime.activities(self.rules, sheet, self.stay), plan.activity, "Activity")
        deed = self.downtime.pursue(self.rules, sheet, self.stay, plan, results, self.dice)
        operation.sheet = sheet
        return deed

    def take(self, operation: Operation, pursuit: Pursuit) -> tuple[str, Deed[Any]]:
        """The activity that was carried out. One that no longer fits gives way to the idle one."""
        if not pursuit.activity:
            return self.downtime.idle, Deed(["No activity was chosen."])
        try:
            plan = Plan(pursuit.activity, pursuit.answers)
            return plan.activity, self._pursue(operation, plan, results_of(pursuit))
        except RuleError as error:
            name = self.downtime.name_of(self.rules, pursuit.activity)
            reason = str(error).removeprefix(f"{name}: ")
            return self.downtime.idle, Deed([f"{name} fell through. {reason}"])


def _spend(passing: Passing, period: Period, seat: Seat, pursuit: Pursuit, stay: Stay) -> None:
    downtime, rules = passing.downtime, seat.character.rules
    turn = _Turn(downtime, rules, stay, RandomDice(period.seed + seat.character_id))
    with passing.changing(seat, str(period)) as operation:
        activity, deed = turn.take(operation, pursuit)
        name = downtime.name_of(rules, activity)
        operation.what = f"{period}: {name}"
        aged = downtime.elapse(rules, operation.sheet, passing.lapse, activity, turn.dice)
    outcome = deed.lines + [passing.bestow(seat, grant) for grant in deed.grants]
    if not (outcome or aged):
        outcome = ["Nothing on the sheet changes."]
    passing.tell(seat.character.name, name, [*outcome, *aged])
    if deed.heir:
        succession.hand_on(seat, pursuit, deed.heir)
        passing.passage.traces.create(succession=pursuit)


@transaction.atomic
def commit(period: Period, referee: Member, version: int | None = None) -> Passage:
    """`version` is the one that the referee previewed."""
    periods.hold(period)
    if version not in (None, period.version):
        raise RuleError("Someone has chosen since that preview. Look it over once more.")
    passing = Passing(period.campaign, referee.user, period.seconds, str(period), period=period)
    seats = list(period.campaign.heroes())
    pursuits = {s: period.pursuits.get_or_create(character=s.character)[0] for s in seats}
    companies = {seat: company_of(seat) for seat in seats}
    stays = {seat: stay_of(period, seat, pursuits[seat]) for seat in seats}
    for seat in seats:
        choices = {pursuits[s].activity for s in seats if companies[s] == companies[seat]}
        stay = replace(stays[seat], together=choices.pop() if len(choices) == 1 else "")
        _spend(passing, period, seat, pursuits[seat], stay)
    passing.pay_wages()
    Period.objects.filter(pk=period.pk).update(status=Period.Status.COMMITTED)
    return passing.finish()


@transaction.atomic
def preview(period: Period, referee: Member) -> dict[str, Any]:
    """The real commit, rolled back, so that the two cannot disagree."""
    passage = commit(period, referee)
    assert passage.card
    paid = passage.traces.exclude(wages=None).values_list("wages", flat=True)
    legs = period.campaign.transfers.filter(pk__in=paid).values_list("legs__name", "legs__money")
    purse = period.campaign.game.purse
    wages = [f"{who} pays {purse.show(-sum_)} in wages." for who, sum_ in legs if purse and sum_]
    short = Arrear.objects.filter(transfer__in=paid, hireling__owed__gt=0)
    wages += [
        f"{arrear.hireling} is left owed {purse.show(arrear.hireling.owed)}."
        for arrear in short.select_related("hireling__seat__character")
        if purse
    ]
    data = Card(passage.card).data | {"wages": wages}
    transaction.set_rollback(True)
    return data
