"""Turning experience into picks, and spending them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from rules.engine.fields import Option
from rules.engine.prompts import Choose, Steps
from rules.engine.time import counted
from rules.games.coda import choosing, purchases
from rules.games.coda.kinds import Flaw
from rules.games.coda.purchases import Purchase, Spree
from rules.games.coda.sheet import CodaProcedure, CodaSheet, CodaTale

PICKS = 5
PICK_COST = 200
STOP = "stop"


@dataclass(frozen=True)
class Shelf:
    """`weight` is how often an NPC turns to it."""

    name: str
    stock: Callable[[Spree], Iterable[Purchase]]
    weight: int
    at_creation: bool = True


SHELVES = {
    "rank": Shelf("A skill rank", purchases.ranks, 8),
    "specialty": Shelf("A specialty", purchases.specialties, 1),
    "edge": Shelf("An edge", purchases.edges, 1),
    "combat-trait": Shelf("A combat trait", purchases.combat_traits, 1),
    "ability": Shelf("An ability", purchases.abilities, 3, at_creation=False),
    "figure": Shelf("A reaction, Health, Courage or Renown", purchases.figures, 1),
    "attribute": Shelf("An attribute", purchases.attributes, 1),
    "profession": Shelf("A new profession", purchases.professions, 6),
    "flaw": Shelf("Losing a flaw", purchases.flaw_removals, 0, at_creation=False),
}


def _stocked(spree: Spree) -> dict[str, list[Purchase]]:
    return {
        slug: stock
        for slug, shelf in SHELVES.items()
        if (shelf.at_creation or not spree.creating)
        and (slug != "profession" or spree.rules.options.professions)
        and (stock := list(shelf.stock(spree)))
    }


def _open(spree: Spree, stock: list[Purchase]) -> list[Purchase]:
    return [each for each in stock if not each.option.barred and each.cost <= spree.picks]


def _shelf_option(spree: Spree, slug: str, stock: list[Purchase]) -> Option:
    cheapest = min((each.cost for each in stock if not each.option.barred), default=None)
    if cheapest is None:
        return Option(slug, SHELVES[slug].name, barred="none is open to you yet.")
    price = counted(cheapest, "pick")
    short = f"costs at least {price}." if cheapest > spree.picks else ""
    return Option(slug, SHELVES[slug].name, f"From {price}.", barred=short)


def _buy_one(spree: Spree, key: str) -> Steps[str]:
    """What was gained, or a blank on stopping."""
    stocked = _stocked(spree)
    likely = {
        slug: [each.option.value for each in _open(spree, stock) if each.likely]
        for slug, stock in stocked.items()
    }
    options = [_shelf_option(spree, slug, stock) for slug, stock in stocked.items()]
    options.append(Option(STOP, "Stop here", "What is left waits for your next advancement."))
    weighted = [slug for slug in stocked if likely[slug] for _ in range(SHELVES[slug].weight)]
    title = f"{counted(spree.picks, 'pick')} to spend"
    slug = yield from Choose(key, title, options, favoured=weighted or [STOP])
    if slug not in stocked:
        return ""
    wares = {each.option.value: each for each in stocked[slug]}
    options = choosing.open_first([each.within(spree.picks) for each in wares.values()])
    value = yield from Choose(f"{key}/which", SHELVES[slug].name, options, favoured=likely[slug])
    choosing.require(value in wares, "The rules no longer offer something that was bought.")
    spree.picks -= wares[value].cost
    return (yield from wares[value].take(key))


def spend(spree: Spree, key: str) -> Steps[None]:
    gains: list[str] = []
    while spree.picks > 0 and (gain := (yield from _buy_one(spree, f"{key}/{len(gains) + 1}"))):
        gains.append(gain)
    spree.tale.tell(f"Gained {', '.join(gains)}." if gains else "Saved the picks for later.")


def _count_advancement(sheet: CodaSheet) -> None:
    sheet.advancements += 1
    for career in [each for each in sheet.professions.values() if each.active][-1:]:
        career.advancements += 1


def advance_once(tale: CodaTale, key: str, extra: int = 0) -> Steps[None]:
    spree = Spree(tale, PICKS + extra + tale.sheet.spare_picks)
    yield from spend(spree, key)
    tale.sheet.spare_picks = spree.picks
    _count_advancement(tale.sheet)


def _require_experience(sheet: CodaSheet, needed: int) -> None:
    lack = f"That takes {needed:,} experience, and this character has {sheet.experience:,}."
    choosing.require(sheet.experience >= needed, lack)


def _by_thousands(tale: CodaTale) -> Steps[None]:
    _require_experience(tale.sheet, PICKS * PICK_COST)
    tale.sheet.experience -= PICKS * PICK_COST
    flaw = yield from choosing.one_trait(
        tale,
        "flaw",
        "A new flaw, for a sixth pick?",
        list(tale.rules.all(Flaw)),
        declining="No: five picks will do",
        text="A flaw needs the referee's leave.",
    )
    if flaw:
        tale.tell(f"Took the flaw {flaw}.")
    yield from advance_once(tale, "picks", extra=bool(flaw))


def _by_accumulation(tale: CodaTale) -> Steps[None]:
    sheet, spare = tale.sheet, tale.sheet.spare_picks
    _require_experience(sheet, 0 if spare else PICK_COST)
    available = spare + min(sheet.experience // PICK_COST, PICKS)
    spree = Spree(tale, available)
    yield from spend(spree, "picks")
    spent = available - spree.picks
    paid = max(spent - spare, 0)
    sheet.spare_picks = max(spare - spent, 0)
    sheet.experience -= paid * PICK_COST
    completed, sheet.picks_spent = divmod(sheet.picks_spent + paid, PICKS)
    if completed:
        _count_advancement(sheet)


def _advance(tale: CodaTale) -> Steps[None]:
    tale.begin("Advancement")
    by_thousands = tale.rules.options.experience == "thousand"
    yield from (_by_thousands if by_thousands else _by_accumulation)(tale)


ADVANCEMENT = CodaProcedure("Advance", _advance, "changes")
