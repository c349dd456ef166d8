"""The wizard: one page lists what points can buy, and every other page leads back to it.

No page accepts an overspent or illegal character, so one can be finished from any point.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import count

from rules.engine.dice import Dice
from rules.engine.entries import NameList
from rules.engine.fields import Choice, Field, Flag, Number, Option, Text, Values
from rules.engine.names import invent_name
from rules.engine.prompts import Build, Choose, Ledger, Steps
from rules.engine.sheet import Connection, add_row
from rules.engine.time import counted
from rules.games.omnirole import costs, youth
from rules.games.omnirole.creation import ledger
from rules.games.omnirole.creation.ledger import OUTLAYS
from rules.games.omnirole.creation.plans import packages
from rules.games.omnirole.kinds import Package
from rules.games.omnirole.options import LEAST_BUDGET, MOST_BUDGET, Rules
from rules.games.omnirole.outlay import Outlay, Visit
from rules.games.omnirole.sheet import NATIVE, Language, OmniProcedure, OmniSheet, OmniTale

STAGES = ("Concept", "Points")
DONE = "done"
SCRATCH = "none"
MODERN_FROM = 8
ESSENTIAL, OPTIONAL = "All that you need", "If you like"

_PERCENTS = {"attributes": 36, "secondary": 4, "advantages": 12}
_RANKS = {"ally": 4, "contact": 1, "patron": 2}


def _concept(tale: OmniTale) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet

    def invent(whim: Dice) -> Values:
        era = "modern" if rules.options.tech_level >= MODERN_FROM else "archaic"
        names = rules.find(NameList, era)
        name = invent_name(names, whim) if names else "Stranger"
        return {"name": name, "age": 17 + whim.roll(12) + sheet.budget // 100}

    def account(values: Values) -> Ledger:
        grown = values["child"] and values["age"] >= youth.GROWN_AT
        return Ledger(problems=[f"A child is under {youth.GROWN_AT}."] * grown)

    note = f"Each year under {youth.GROWN_AT} earns 5 points. Attributes start lower, and grow."
    fields = [
        Text("name", "Name", required=True),
        Number("age", "Age", 1, 9999, default=25),
        Flag("child", "Still a child", help=note),
    ]
    answer = yield from Build("name", "Who are you?", fields, account=account, invent=invent)
    sheet.name, sheet.age, sheet.child = answer["name"], answer["age"], answer["child"]
    offered = [Option(each.slug, each.name, each.description) for each in packages(rules)]
    chosen = yield from Choose(
        "package",
        "A starting package",
        [*offered, Option(SCRATCH, "None", "Begin from an average person with no skills.")],
        text="A package only suggests attributes and skills, which you are free to change.",
        favoured=[tale.order["package"]] if "package" in tale.order else [o.value for o in offered],
    )
    sheet.package = "" if chosen == SCRATCH else chosen
    calling = rules.name(Package, sheet.package).lower() or "adventurer"
    article = "an" if calling[0] in "aeiou" else "a"
    tale.tell(f"At {sheet.age}, {sheet.name} set out as {article} {calling}.")


def _allowances(tale: OmniTale, spent: Mapping[str, int], visited: set[str]) -> dict[str, int]:
    """What each part would get of the points left, if the rest were improvised."""
    sheet, package = tale.sheet, tale.rules.find(Package, tale.sheet.package)
    left = max(sheet.budget - sum(spent.values()), 0)
    purse = max(sheet.budget - spent.get("race", 0), 0)
    shares: dict[str, int] = {s.part: s.percent for s in package.shares} if package else {}
    mundane = purse * max(100 - sum(shares.values()), 0) // 100
    wishes = {
        **{part: purse * percent // 100 for part, percent in shares.items()},
        **{part: mundane * percent // 100 for part, percent in _PERCENTS.items()},
        "languages": costs.ALPHABET * bool(package and package.literate and mundane >= 100),
    }
    allowances = {"race": left // 3, "money": left, "equipment": left}
    for part, wish in wishes.items():
        if part in spent and part not in visited:
            allowances[part] = max(min(wish - spent[part], left), 0)
            left -= allowances[part]
    return allowances | {"skills": left}


def _entry(outlay: Outlay, points: int, needed: set[str], *, visited: bool) -> Option:
    label = f"{outlay.title}: {points}".replace(": -", ": −") if points else outlay.title
    group = ESSENTIAL if outlay.slug in needed else OPTIONAL
    return Option(outlay.slug, label + " ✓" * visited, outlay.hint, group=group)


def _spend(tale: OmniTale) -> Steps[int]:
    """Gives the points that are left."""
    rules, sheet = tale.rules, tale.sheet
    visited: set[str] = set()
    package = rules.find(Package, sheet.package)
    needed = {"attributes", "skills", "equipment"}
    needed |= {share.part for share in package.shares} if package else set()
    for number in count(1):
        spent = ledger.subtotals(rules, sheet)
        left, allowances = sheet.budget - sum(spent.values()), _allowances(tale, spent, visited)
        offered = {each.slug: each for each in OUTLAYS if each.offered(rules, sheet)}
        wanted = (
            slug
            for slug, outlay in offered.items()
            if slug not in visited and outlay.wanted(tale, allowances.get(slug, 0))
        )
        kept = f"Keep {counted(left, 'point')} as experience." if left > 0 else "All is spent."
        entries = [_entry(o, spent[s], needed, visited=s in visited) for s, o in offered.items()]
        entries.append(Option(DONE, "Done", kept, group=ESSENTIAL))
        choice = yield from Choose(
            f"visit-{number}",
            f"{left} of {sheet.budget} points left",
            sorted(entries, key=lambda each: each.group == OPTIONAL),
            text="Take these in any order, and come back as often as you like.",
            favoured=[next(wanted, DONE)],
        )
        if choice == DONE:
            break
        allowance = min(allowances.get(choice, 0), max(left, 0))
        account = partial(ledger.trying, rules, sheet)
        yield from offered[choice].steps(
            tale, Visit(f"visit-{number}/{choice}", left, allowance, account)
        )
        visited.add(choice)
    return left


def _create(tale: OmniTale) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    sheet.budget = tale.order.get("points", rules.options.budget)
    sheet.money = costs.starting_money(rules, 0)
    sheet.alphabets = int(rules.options.common_literacy)
    add_row(sheet.languages, Language(name="Mother tongue", level=NATIVE))
    tale.begin("Concept", "Setting out")
    yield from _concept(tale)
    tale.begin("Points", "Setting out")
    sheet.experience = max((yield from _spend(tale)), 0)
    for tie in sheet.ties.values():
        if tie.kind in _RANKS:
            bond = "patron" if tie.kind == "patron" else ""
            add_row(sheet.connections, Connection(name=tie.name, rank=_RANKS[tie.kind], bond=bond))


def _order_fields(rules: Rules) -> Sequence[Field]:
    offered = [Option("", "Any"), *(Option(each.slug, each.name) for each in packages(rules))]
    note = f"Left blank, it is a hero's {rules.options.budget}. An ordinary person has 100."
    return [
        Choice("package", "Package", offered),
        Number(
            "points", "Points", LEAST_BUDGET, MOST_BUDGET, default=None, optional=True, help=note
        ),
        *(field for outlay in OUTLAYS for field in outlay.order_fields(rules)),
    ]


def _fits(sheet: OmniSheet, order: Values) -> bool:
    return bool(order.get("package", sheet.package) == sheet.package)


CREATE = OmniProcedure(
    "Make a character", _create, "character", stages=STAGES, order_fields=_order_fields, fits=_fits
)
