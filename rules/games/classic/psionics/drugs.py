"""Psi-drugs, inhibitors, and buying psionic technology."""

from rules.engine.checks import Modifier
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Number, Option
from rules.engine.prompts import Build, Choose, Roll, Steps, Throw
from rules.games.classic import tasks
from rules.games.classic.gear.kit import add_possession, holdings, remove, require_cash
from rules.games.classic.psionics.kinds import PsiDrug, PsionicTechnology
from rules.games.classic.psionics.strength import require_recovery, restore
from rules.games.classic.rules import ClassicTale
from rules.games.classic.sheet import CREDIT, PURSE


def buy_technology(tale: ClassicTale) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    entries: list[PsiDrug | PsionicTechnology] = [
        *rules.all(PsiDrug),
        *rules.all(PsionicTechnology),
    ]
    wares = {f"{e.kind}:{e.slug}": (e, e.price * CREDIT) for e in entries if e.price is not None}
    if not wares:
        raise RuleError("These rules have no psionic technology for sale.")
    require_cash(sheet, min(price for _, price in wares.values()), "The cheapest psionic gear")
    options = [
        Option(
            key,
            entry.name,
            f"{PURSE.show(price)}, TL {entry.tech_level}. {entry.description}",
            barred=f"It costs {PURSE.show(price)}." if price > sheet.cash else "",
        )
        for key, (entry, price) in wares.items()
    ]
    text = "Ask the referee what can be found here, openly or otherwise."
    entry, price = wares[(yield from Choose("ware", "Psionic gear", options, text=text))]
    require_cash(sheet, price, entry.name)
    sheet.cash -= price
    add_possession(sheet, entry.name)
    tale.tell(f"Bought {entry.name} for {PURSE.show(price)}.")


def take_drug(tale: ClassicTale) -> Steps[None]:
    rules, sheet, psionics = tale.rules, tale.sheet, tale.sheet.psionics
    if not psionics.strength:
        raise RuleError("A psi-drug does nothing for someone with no Psionic Strength.")
    require_recovery(psionics)
    kit = {h.item.name.casefold(): h for h in holdings(rules, sheet) if h.item.quantity}
    carried = [drug for drug in rules.all(PsiDrug) if drug.name.casefold() in kit]
    if not carried:
        raise RuleError("You have no psi-drug. Buy one, or add it to your gear by its name.")
    options = [Option(drug.slug, drug.name, drug.description) for drug in carried]
    fields = [
        Choice.among("drug", "Drug", options),
        Number("doses", "Doses already taken in the last week", 0, 99),
    ]
    values = yield from Build("dose", "Take a psi-drug", fields)
    drug = rules.get(PsiDrug, values["drug"])
    remove(sheet, kit[drug.name.casefold()], 1)
    if psionics.spent:
        restore(psionics, drug.restores)
    else:
        psionics.boost = max(psionics.boost, drug.boosts)
    tale.tell(f"Took a dose of {drug.name}, and has {psionics.points} Psionic Strength.")
    if values["doses"] >= drug.safe_doses:
        yield from _risk_fever(tale, drug, values["doses"])


def _endures(tale: ClassicTale, title: str, modifier: Modifier, text: str = "") -> Steps[bool]:
    endurance = tasks.characteristic_modifier(tale.rules, tale.sheet, "endurance")
    check = tasks.throw(tale.rules, [endurance, modifier] if modifier.value else [endurance])
    result = yield from Throw("endurance", title, check, text=text)
    return result.outcome.success


def _risk_fever(tale: ClassicTale, drug: PsiDrug, doses: int) -> Steps[None]:
    text = "Failure brings a fever, and costs a point of Psionic Strength for good."
    if (yield from _endures(tale, "Withstand the drug", Modifier("Earlier doses", -doses), text)):
        tale.tell("The dose does no harm.")
        return
    damage = yield from Roll("fever", "Fever damage", drug.fever)
    psionics = tale.sheet.psionics
    psionics.strength = max((psionics.strength or 0) - 1, 0)
    psionics.spent = min(psionics.spent, psionics.strength)
    tale.tell(
        f"Fever: mark {damage} damage. Psionic Strength falls to {psionics.strength} for good."
    )


def shake_off_inhibitor(tale: ClassicTale) -> Steps[None]:
    if not tale.sheet.psionics.inhibited:
        raise RuleError("You are not under an inhibitor drug.")
    title = "Shake off the inhibitor"
    fields = [Number("earlier", "Checks already failed", 0, 99)]
    values = yield from Build("attempts", title, fields, text="You may try once an hour.")
    freed = yield from _endures(tale, title, Modifier("Earlier checks", values["earlier"]))
    tale.sheet.psionics.inhibited = not freed
    tale.tell("Shook off the inhibitor." if freed else "The inhibitor holds for another hour.")
