"""The one way for money and goods to move: a transfer, which is made and undone as a whole.

Money is a whole number of the game's smallest coin.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from django.db import transaction
from django.urls import reverse

from campaigns.company.models import WHY_LIMIT, Company, Leg, Transfer
from campaigns.company.telling import tell
from campaigns.models import Campaign, Seat
from characters import revisions
from characters.models import Revision
from marchen.accounts.models import User
from rules.engine.changes import read_path, write_path
from rules.engine.errors import RuleError
from rules.engine.goods import Belongings, Lot, require, stacked
from rules.engine.money import Purse

MOST_KINDS = 200
MOST_OF_ONE = 1_000_000

Party = Company | Seat


@dataclass(frozen=True)
class Part:
    """What one party gains. A loss is negative."""

    party: Party
    money: int = 0
    goods: Sequence[Lot] = ()

    def reversed(self) -> "Part":
        return Part(self.party, -self.money, [lot.of(-lot.quantity) for lot in self.goods])


def purse_of(campaign: Campaign) -> Purse:
    if campaign.game.purse is None:
        raise RuleError("This game keeps no count of money.")
    return campaign.game.purse


def belongings_of(campaign: Campaign) -> Belongings[Any, Any]:
    belongings: Belongings[Any, Any] | None = campaign.game.feature(Belongings)
    if belongings is None:
        raise RuleError("This game keeps no list of goods.")
    return belongings


def money_of(campaign: Campaign, party: Party) -> int:
    if isinstance(party, Company):
        return party.purse
    return read_path(party.character.data, purse_of(campaign).field.name.split(".")) or 0


def goods_of(campaign: Campaign, party: Party) -> list[Lot]:
    if isinstance(party, Company):
        return party.lots
    return belongings_of(campaign).lots(party.character.sheet())


def receive(
    company: Company,
    author: User | None,
    money: int,
    goods: Sequence[Lot],
    why: str,
    *,
    joint_url: str = "",
    key: str = "",
) -> Transfer:
    """Treasure or earnings from the wider world."""
    campaign = company.campaign
    return move(campaign, author, None, company, money, goods, why, joint_url=joint_url, key=key)


def pay(
    company: Company,
    author: User | None,
    money: int,
    goods: Sequence[Lot],
    why: str,
    *,
    joint_url: str = "",
    key: str = "",
) -> Transfer:
    """A payment to the wider world. Raises `RuleError` when the company has too little.

    Give a `joint_url` when it buys something, so that the ledger alone cannot refund it.
    """
    campaign = company.campaign
    return move(campaign, author, company, None, money, goods, why, joint_url=joint_url, key=key)


def move(
    campaign: Campaign,
    author: User | None,
    giver: Party | None,
    taker: Party | None,
    money: int,
    goods: Sequence[Lot] = (),
    why: str = "",
    *,
    joint_url: str = "",
    key: str = "",
) -> Transfer:
    """None stands for the wider world."""
    if money < 0 or any(lot.quantity < 1 for lot in goods):
        raise RuleError("Amounts must be above nothing.")
    if not money and not goods:
        raise RuleError("Name some money or some goods.")
    if giver == taker:
        raise RuleError("The giver and the taker must differ.")
    parts = [Part(giver, money, goods).reversed()] if giver else []
    parts += [Part(taker, money, goods)] if taker else []
    what = worded(purse_of(campaign), money, goods)
    if giver and taker:
        plain, news = "Handed over", f"{what} passed from {giver} to {taker}"
    else:
        plain = "Paid out" if giver else "Received"
        news = f"{giver or taker} {plain.lower()} {what}"
    news += f": {why}" if why else "."
    return record(campaign, author, parts, why or plain, news, joint_url=joint_url, key=key)


def worded(purse: Purse, money: int, goods: Sequence[Lot]) -> str:
    return ", ".join([purse.show(money)] * bool(money) + [str(lot) for lot in goods])


@transaction.atomic
def record(
    campaign: Campaign,
    author: User | None,
    parts: Sequence[Part],
    why: str,
    news: str,
    *,
    joint_url: str = "",
    key: str = "",
) -> Transfer:
    """Carry out every part or none, write them in the ledger, and tell the table the `news`."""
    campaign.ruleset.lock()
    transfer = campaign.transfers.create(author=author, why=why[:WHY_LIMIT], joint_url=joint_url)
    for part in parts:
        transfer.legs.create(
            company=part.party if isinstance(part.party, Company) else None,
            seat=part.party if isinstance(part.party, Seat) else None,
            revision=_apply(campaign, author, part, f"Ledger: {transfer.why}"),
            name=str(part.party),
            money=part.money,
            goods=[asdict(lot) for lot in part.goods],
        )
    tell(campaign, author, news, about=_seats(parts), key=key)
    return transfer


@transaction.atomic
def undo(transfer: Transfer, author: User | None) -> None:
    """Send everything back. It is refused whole if anyone no longer has what they gained."""
    campaign = transfer.campaign
    campaign.ruleset.lock()
    if not campaign.transfers.filter(pk=transfer.pk, undone=False).update(undone=True):
        raise RuleError("That has been undone already.")
    legs = transfer.legs.select_related("company", "seat__character__ruleset", "revision")
    returns = [(_part(leg).reversed(), leg.revision) for leg in legs]
    for part, revision in returns:
        _apply(campaign, author, part, f"Undid: {transfer.why}", undoes=revision)
    for arrear in transfer.arrears.select_related("hireling"):
        arrear.hireling.owed -= arrear.change
        if arrear.hireling.owed < 0:
            raise RuleError("Those back wages have been paid since. Undo that payment first.")
        arrear.hireling.save(update_fields=["owed"])
    seats = _seats([part for part, _ in returns])
    tell(campaign, author, f"Undone in the ledger: {transfer.why}", about=seats)


def _seats(parts: Sequence[Part]) -> list[Seat]:
    return [part.party for part in parts if isinstance(part.party, Seat)]


def _part(leg: Leg) -> Part:
    party = leg.company or leg.seat
    if party is None:
        raise RuleError(f"{leg.name} has left the table, so that cannot be undone.")
    return Part(party, leg.money, leg.lots)


def _apply(
    campaign: Campaign, author: User | None, part: Part, what: str, undoes: Revision | None = None
) -> Revision | None:
    if isinstance(part.party, Company):
        _apply_to_company(campaign, part.party, part)
        return None
    if not campaign.seats.filter(pk=part.party.pk).exists():
        raise RuleError(f"{part.party} has left the table.")
    character, ledger = part.party.character, reverse("company-ledger", args=[campaign.pk])
    # Goods are found by what they are. Reversing a revision would trust a row's number, and the
    # row may hold something else by now.
    with revisions.changing(character, author, what, undoes=undoes, joint_url=ledger) as operation:
        data, path = operation.sheet.dump(), tuple(purse_of(campaign).field.name.split("."))
        write_path(data, path, _balance(campaign, part))
        operation.sheet = sheet = operation.sheet.load(data)
        for lot in part.goods:
            belongings = belongings_of(campaign)
            if lot.quantity > 0:
                belongings.give(character.rules, sheet, lot)
            else:
                require(_called(part.party), belongings.lots(sheet), lot.of(-lot.quantity))
                belongings.take(sheet, lot.of(-lot.quantity))
    return operation.revision


def _apply_to_company(campaign: Campaign, company: Company, part: Part) -> None:
    company.refresh_from_db(fields=["purse", "stores", "removed"])
    if company.removed:
        raise RuleError(f"{company} has disbanded. Restore it first.")
    for lot in stacked(part.goods):
        require(company.name, company.lots, lot.of(-lot.quantity))
    stores = stacked([*company.lots, *part.goods])
    if len(stores) > MOST_KINDS or any(lot.quantity > MOST_OF_ONE for lot in stores):
        raise RuleError(
            f"Stores hold at most {MOST_KINDS} different things, and {MOST_OF_ONE:,} of each."
        )
    company.purse, company.stores = _balance(campaign, part), [asdict(lot) for lot in stores]
    company.save(update_fields=["purse", "stores"])


def _balance(campaign: Campaign, part: Part) -> int:
    purse, held = purse_of(campaign), money_of(campaign, part.party)
    if part.money < 0 and held + part.money < 0:
        raise RuleError(
            f"That takes {purse.show(-part.money)} from {_called(part.party)}, "
            f"who has {purse.show(held)}."
        )
    most = purse.field.MOST * 10**purse.field.places
    if part.money > 0 and held + part.money >= most:
        raise RuleError(f"A purse must hold less than {purse.show(most)}.")
    return held + part.money


def _called(party: Party) -> str:
    return "someone unseen" if isinstance(party, Seat) and party.hidden else str(party)
