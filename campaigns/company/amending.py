"""The referee changes the modifiers of a hireling's latest throw. Its dice stay."""

from dataclasses import replace

from django.db import transaction

from campaigns.checks.rolling import words_of
from campaigns.company import hiring
from campaigns.company.models import Hireling
from campaigns.company.telling import TOPIC
from campaigns.live import bus
from campaigns.log import posting
from campaigns.log.cards import Card
from campaigns.models import Member
from characters.checks.attempts import Rolled
from rules.engine.dice import ScriptedDice
from rules.engine.errors import RuleError
from rules.engine.fields import Answer, Field, read_answer
from rules.rulebooks import rulebook_of

_MOVED_ON = "Only a hireling’s latest throw can be amended, while it is all that has changed them."


def hireling_of(member: Member, card: Card) -> Hireling | None:
    """Whom the throw was about, so long as they are as it left them."""
    hireling = Hireling.objects.filter(
        company__campaign=member.campaign_id, company__removed=None, last_trial=card.entry
    ).first()
    return hireling if hireling and hiring.temper_of(hireling) == card.data.get("after") else None


def fields_of(member: Member, rolled: Rolled) -> list[Field]:
    trial = hiring.trial_named(member.campaign, rolled.subject.key)
    rules = rulebook_of(member.campaign.ruleset, rolled.options)
    return list(trial.situation(rules)) if trial else []


@transaction.atomic
def amend(referee: Member, card: Card, typed: Answer) -> None:
    """The hireling goes back to how they were, and the new verdict is carried out."""
    campaign = referee.campaign
    campaign.ruleset.lock()
    card = Card.of(card.entry)
    rolled, hireling = Rolled.load(card.data["rolled"]), hireling_of(referee, card)
    if hireling is None or not (trial := hiring.trial_named(campaign, rolled.subject.key)):
        raise RuleError(_MOVED_ON)
    changed = [field for field in fields_of(referee, rolled) if field.name in typed]
    situation = rolled.situation | read_answer(changed, typed)
    if situation == rolled.situation:
        return
    had_left = hireling.standing == Hireling.Standing.GONE
    for name in hiring.TEMPER:
        setattr(hireling, name, card.data["before"][name])
    rules = rulebook_of(campaign.ruleset, rolled.options)
    check = trial.check(rules, hiring.service_of(hireling), situation)
    result = check.roll(ScriptedDice(rolled.faces))
    verdict = trial.verdict(rules, situation, result)
    if had_left and verdict.standing != "gone":
        hiring.require_room(hireling)
    # A bonus and an enemy are not taken back here, and so must not be given twice.
    lasting = card.data["lasting"]
    fresh = replace(verdict, bonus_months=0) if "bonus" in lasting else verdict
    hiring.carry_out(hireling, referee.user, fresh)
    amended = replace(
        rolled,
        situation=situation,
        chance=check.odds().success,
        result=result,
        followed=(verdict.text,),
    )
    given = hiring.lasting_of(verdict)
    data = {
        "rolled": amended.dump(),
        "after": hiring.temper_of(hireling),
        "lasting": sorted({*lasting, *given}),
        "stands": [each for each in lasting if each not in given],
    }
    posting.update(card.entry, "amendment", data, author=referee.user, search=words_of(amended))
    bus.mark_stale(campaign.pk, TOPIC)
