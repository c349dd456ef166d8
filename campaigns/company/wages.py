"""Pay days and the dividing of treasure. `treasury.undo` reverses either."""

from collections import Counter

from django.db import transaction
from django.db.models import QuerySet

from campaigns.company import treasury
from campaigns.company.models import Arrear, Company, Hireling, Transfer
from campaigns.company.treasury import Part, Party
from marchen.accounts.models import User
from rules.engine.errors import RuleError
from rules.engine.hirelings import split_share
from rules.engine.time import counted


def in_service(company: Company) -> QuerySet[Hireling]:
    serving = company.hirelings.filter(
        standing=Hireling.Standing.SERVING, seat__character__archived=False
    )
    return serving.select_related("seat__character__ruleset", "employer__character__ruleset")


def payer_of(hireling: Hireling, company: Company) -> Party:
    return company if hireling.from_purse or not hireling.employer else hireling.employer


@transaction.atomic
def charge(
    company: Company, author: User | None, months: int = 1, *, joint_url: str = "", key: str = ""
) -> Transfer | None:
    """Pay wages and back wages, longest-serving first. What cannot be paid is owed.

    Gives None when nothing is due.
    """
    campaign = company.campaign
    campaign.ruleset.lock()
    company.refresh_from_db(fields=["purse"])
    paid: Counter[Party] = Counter()
    changes, short = {}, 0
    for hireling in in_service(company):
        payer, due = payer_of(hireling, company), hireling.owed + hireling.wage * months
        given = min(due, max(treasury.money_of(campaign, payer) - paid[payer], 0))
        paid[payer] += given
        short += due - given
        if change := due - given - hireling.owed:
            changes[hireling] = change
    parts = [Part(payer, -amount) for payer, amount in paid.items() if amount]
    if not parts and not changes:
        return None
    purse = treasury.purse_of(campaign)
    why = f"Wages for {counted(months, 'month')}" if months else "Back wages"
    news = f"{company}: {why.lower()}, {purse.show(paid.total())} paid"
    news += f" and {purse.show(short)} still owed." if short else "."
    transfer = treasury.record(campaign, author, parts, why, news, joint_url=joint_url, key=key)
    for hireling, change in changes.items():
        hireling.owed += change
        hireling.save(update_fields=["owed"])
        Arrear.objects.create(transfer=transfer, hireling=hireling, change=change)
    return transfer


@transaction.atomic
def divide(company: Company, author: User | None, amount: int, *, key: str = "") -> Transfer:
    """Equal shares for the heroes, less their hirelings' cuts. Odd coins stay in the purse."""
    campaign = company.campaign
    campaign.ruleset.lock()
    purse, heroes = treasury.purse_of(campaign), list(company.heroes())
    if not heroes:
        raise RuleError(f"{company} has no heroes to share it.")
    if not (share := amount // len(heroes)):
        raise RuleError(f"{purse.show(amount)} is too little to share among {len(heroes)}.")
    sharers = list(in_service(company).filter(share__gt=0))
    parts = [Part(company, -share * len(heroes))]
    for hero in heroes:
        followers = [each for each in sharers if each.employer_id == hero.pk]
        kept, cuts = split_share(share, [each.share for each in followers])
        parts.append(Part(hero, kept))
        parts += [Part(each.seat, cut) for each, cut in zip(followers, cuts, strict=True)]
    parts = [part for part in parts if part.money]
    takings = ", ".join(f"{part.party} {purse.show(part.money)}" for part in parts[1:])
    news = f"{company} divides its treasure: {takings}."
    return treasury.record(campaign, author, parts, "Shares of treasure", news, key=key)
