"""Taking hirelings on, putting them to the test, and letting them go."""

from dataclasses import asdict
from typing import Any

from django.db import transaction

from campaigns.checks.rolling import words_of
from campaigns.company import treasury, wages
from campaigns.company.models import Company, Hireling
from campaigns.company.telling import TOPIC, audience_for, tell
from campaigns.live import bus
from campaigns.log import posting
from campaigns.models import Campaign, LogEntry, Seat
from campaigns.roster.npcs import add_npc
from characters import revisions
from characters.checks.attempts import Rolled
from marchen.accounts.models import User
from rules.engine.checks import Subject
from rules.engine.dice import Dice, ScriptedDice
from rules.engine.errors import RuleError
from rules.engine.fields import Values
from rules.engine.hirelings import (
    Hirelings,
    HirelingSort,
    Recruiting,
    Service,
    Trial,
    Verdict,
)
from rules.engine.sheet import Connection, add_row
from rules.engine.time import counted
from rules.rulebooks import rulebook_of

MOST_HIRELINGS = 100
MOST_IN_BAND = 1000
ENEMY_RANK = -3
TEMPER = ("standing", "morale", "devoted")
"""What a verdict changes in a hireling, and an amendment puts back."""


def hirelings_in(campaign: Campaign) -> Hirelings[Any, Any]:
    hirelings: Hirelings[Any, Any] | None = campaign.game.feature(Hirelings)
    if hirelings is None:
        raise RuleError("This game has no hirelings.")
    return hirelings


def service_of(hireling: Hireling) -> Service[Any]:
    employer = hireling.employer.character.sheet() if hireling.employer else None
    standing: Any = hireling.standing
    return Service(hireling.retained, standing, hireling.morale, hireling.devoted, employer)


def temper_of(hireling: Hireling) -> dict[str, Any]:
    return {name: getattr(hireling, name) for name in TEMPER}


def lasting_of(verdict: Verdict) -> list[str]:
    """What a verdict does beyond the hireling."""
    return ["bonus"] * bool(verdict.bonus_months) + ["enemy"] * verdict.hostile


def trial_named(campaign: Campaign, slug: str) -> Trial[Any, Any] | None:
    return next((trial for trial in hirelings_in(campaign).trials if trial.slug == slug), None)


def morale_of(seat: Seat) -> int:
    """0 for anyone who is not in service."""
    serving = seat.engagements.filter(standing=Hireling.Standing.SERVING, company__removed=None)
    if (hireling := serving.last()) is None:
        return 0
    rules = rulebook_of(seat.campaign.ruleset)
    return hirelings_in(seat.campaign).morale(rules, service_of(hireling)) or 0


@transaction.atomic
def offer(
    company: Company,
    author: User | None,
    sort: HirelingSort,
    employer: Seat,
    order: Values,
    dice: Dice,
    *,
    npc: Seat | None = None,
    name: str = "",
    band: int = 1,
    from_purse: bool = True,
    settled: bool = True,
    key: str = "",
) -> Hireling:
    """Hire an `npc` from the roster, or someone new. An offer that is not `settled` awaits its
    answer. `order` answers the game's own questions."""
    campaign = company.campaign
    campaign.ruleset.lock()
    npc = npc or _recruit(campaign, sort, order, name, dice)
    terms = hirelings_in(campaign).terms(
        rulebook_of(campaign.ruleset), sort, order, npc.character.sheet(), band
    )
    hireling = Hireling(
        company=company,
        seat=npc,
        employer=employer,
        retained=sort.retained,
        band=band,
        from_purse=from_purse,
        share=sort.share,
        standing=Hireling.Standing.SERVING if settled else Hireling.Standing.OFFERED,
        **asdict(terms),
    )
    require_room(hireling)
    hireling.save()
    wage = treasury.purse_of(campaign).show(hireling.wage)
    verb = "hires" if settled else "offers work to"
    text = f"{employer} {verb} {npc} ({hireling.role}) at {wage} a month."
    tell(campaign, author, text, about=[npc], key=key)
    return hireling


def _recruit(campaign: Campaign, sort: HirelingSort, order: Values, name: str, dice: Dice) -> Seat:
    rules, hirelings = rulebook_of(campaign.ruleset), hirelings_in(campaign)
    if sort.retained:
        sheet = campaign.game.generate(rules, dice)
    else:
        sheet = hirelings.muster(rules, sort, order)
        sheet.name = name or hirelings.terms(rules, sort, order, sheet, 1).role
    return add_npc(campaign, sheet, "Came for hire", hidden=False, tags=["hireling"])


def require_room(hireling: Hireling) -> None:
    campaign, employer = hireling.company.campaign, hireling.employer
    others = Hireling.objects.filter(
        company__campaign=campaign, company__removed=None, seat__character__archived=False
    )
    others = others.exclude(standing=Hireling.Standing.GONE).exclude(pk=hireling.pk)
    if others.filter(seat=hireling.seat).exists():
        raise RuleError(f"{hireling} is spoken for already.")
    if others.filter(company=hireling.company).count() >= MOST_HIRELINGS:
        raise RuleError(f"A company can have at most {MOST_HIRELINGS} hirelings or bands.")
    if hireling.retained and employer:
        hero = employer.character
        limit = hirelings_in(campaign).retainer_limit(hero.rules, hero.sheet())
        if others.filter(employer=employer, retained=True).count() >= limit:
            raise RuleError(f"{employer} can keep at most {counted(limit, 'retainer')}.")


def _hold(hireling: Hireling) -> Campaign:
    campaign = hireling.company.campaign
    campaign.ruleset.lock()
    hireling.refresh_from_db()
    return campaign


@transaction.atomic
def take_on(hireling: Hireling, author: User | None) -> None:
    """Settle an offer without a throw, or take back someone who left."""
    campaign = _hold(hireling)
    if hireling.standing != Hireling.Standing.SERVING:
        require_room(hireling)
        hireling.standing = Hireling.Standing.SERVING
        hireling.save()
        text = f"{hireling} enters the service of {hireling.company}."
        tell(campaign, author, text, about=[hireling.seat])


@transaction.atomic
def dismiss(hireling: Hireling, author: User | None) -> None:
    campaign = _hold(hireling)
    if hireling.standing != Hireling.Standing.GONE:
        hireling.standing = Hireling.Standing.GONE
        hireling.save()
        tell(campaign, author, f"{hireling} is dismissed.", about=[hireling.seat])


@transaction.atomic
def change_terms(hireling: Hireling, **terms: Any) -> None:
    campaign = _hold(hireling)
    new_employer = terms.get("employer", hireling.employer) != hireling.employer
    for name, value in terms.items():
        setattr(hireling, name, value)
    if new_employer:
        hireling.last_trial = None
        require_room(hireling)
    hireling.save()
    bus.mark_stale(campaign.pk, TOPIC)


@transaction.atomic
def put_to_trial(
    hireling: Hireling,
    author: User | None,
    trial: Trial[Any, Any],
    situation: Values,
    dice: Dice,
    *,
    faces: str = "",
    key: str = "",
) -> LogEntry:
    """`faces` are dice rolled on a real table."""
    campaign = _hold(hireling)
    rules, service = rulebook_of(campaign.ruleset), service_of(hireling)
    if not trial.applies(service):
        raise RuleError(f"{trial.title} is no longer in question for {hireling}.")
    check = trial.check(rules, service, situation)
    scripted = ScriptedDice.from_text(faces) if faces else None
    result = check.roll(scripted or dice)
    if scripted:
        scripted.finish()
    verdict = trial.verdict(rules, situation, result)
    rolled = Rolled(
        Subject(trial.slug, f"{trial.title}: {hireling}"),
        situation,
        rules.options.model_dump(),
        tuple(die.face for die in result.dice),
        check.throw,
        check.odds().success,
        result,
        from_table=scripted is not None,
        followed=(verdict.text,),
    )
    employer = None if trial.referee_only else hireling.employer
    card = posting.post(
        campaign,
        "hireling",
        {
            "rolled": rolled.dump(),
            "before": temper_of(hireling),
            "after": _temper_after(hireling, verdict),
            "lasting": lasting_of(verdict),
        },
        author=author,
        character=employer.character if employer else None,
        to=audience_for([hireling.seat, employer]),
        search=words_of(rolled),
        key=key,
    )
    hireling.last_trial = card
    carry_out(hireling, author, verdict)
    bus.mark_stale(campaign.pk, TOPIC)
    return card


def _temper_after(hireling: Hireling, verdict: Verdict) -> dict[str, Any]:
    most = hirelings_in(hireling.company.campaign).most_morale
    return {
        "standing": verdict.standing or hireling.standing,
        "morale": max(-most, min(hireling.morale + verdict.morale, most)),
        "devoted": hireling.devoted or verdict.devoted,
    }


def carry_out(hireling: Hireling, author: User | None, verdict: Verdict) -> None:
    company, employer = hireling.company, hireling.employer
    for name, value in _temper_after(hireling, verdict).items():
        setattr(hireling, name, value)
    bonus, payer = hireling.wage * verdict.bonus_months, wages.payer_of(hireling, company)
    # A bonus that cannot be paid is owed: refusing it now would let the throw be made again.
    paid = min(bonus, max(treasury.money_of(company.campaign, payer), 0))
    hireling.owed += bonus - paid
    hireling.save()
    if paid:
        treasury.move(company.campaign, author, payer, None, paid, why="A hiring bonus")
    if verdict.hostile and employer and not hireling.seat.hidden:
        _make_enemy(hireling, employer, author)


def _make_enemy(hireling: Hireling, employer: Seat, author: User | None) -> None:
    npc = hireling.seat.character
    with revisions.changing(employer.character, author, f"Made an enemy of {npc}") as operation:
        known = operation.sheet.connections
        if tie := next((each for each in known.values() if each.npc == npc.pk), None):
            tie.rank = min(tie.rank, ENEMY_RANK)
        else:
            history = "Once a retainer, and left in anger."
            add_row(known, Connection(name=npc.name, rank=ENEMY_RANK, history=history, npc=npc.pk))


@transaction.atomic
def search(
    company: Company,
    author: User | None,
    recruiting: Recruiting[Any],
    place: str,
    dice: Dice,
    *,
    key: str = "",
) -> str:
    """Pay for a week's search, and say who was found."""
    campaign = company.campaign
    week = recruiting.search(rulebook_of(campaign.ruleset), place, dice)
    treasury.pay(company, author, week.cost, (), "A week's search for hirelings", key=key)
    found = ", ".join(f"{fact.label} {fact.value}" for fact in week.found) or "nobody"
    text = f"For hire this week: {found}."
    tell(campaign, author, text)
    return text
