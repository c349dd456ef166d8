"""Languages, ties and money."""

from collections.abc import Iterable, Iterator
from functools import partial

from rules.engine.fields import Choice, Field, Flag, Number, Option, Text, Values, signed
from rules.engine.prompts import Build, Choose, Ledger, Steps
from rules.engine.sheet import Fact, add_row
from rules.games.omnirole import costs
from rules.games.omnirole.creation.plans import guide
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.options import Rules
from rules.games.omnirole.outlay import Cost, Improvement, Outlay, Visit
from rules.games.omnirole.sheet import (
    FLUENCIES,
    NATIVE,
    PURSE,
    RATINGS,
    Language,
    OmniSheet,
    OmniTale,
    Tie,
)

MOST_ALPHABETS = 9
MOST_FOR_MONEY = 100
BLANK_LANGUAGES = 2
MOST_IN_SIGNS = 3


def _speak(values: Values, sheet: OmniSheet) -> None:
    sheet.alphabets, sheet.languages = values["alphabets"], {}
    for slot in (name.removeprefix("name-") for name in values if name.startswith("name-")):
        if name := values[f"name-{slot}"]:
            level, difficulty = int(values[f"level-{slot}"]), values[f"difficulty-{slot}"]
            known = Language(name=name, level=level, difficulty=difficulty)
            known.signed = values[f"signed-{slot}"]
            add_row(sheet.languages, known)


def _language_fields(rules: Rules, sheet: OmniSheet) -> Iterator[Field]:
    common = rules.options.common_literacy
    note = "One is free, and none earns 25. More cost 30." if common else "30 points each."
    label = "Alphabets that you read and write"
    yield Number("alphabets", label, 0, MOST_ALPHABETS, default=sheet.alphabets, help=note)
    prices = {**costs.LANGUAGE_COSTS, NATIVE: f"one free, then {costs.LANGUAGE_COSTS[NATIVE]}"}
    levels = [Option(str(n), f"{name} ({prices[n]})") for n, name in FLUENCIES.items()]
    known = [*sheet.languages.values(), *[Language()] * BLANK_LANGUAGES]
    for slot, each in enumerate(known, 1):
        group = f"Language {slot}"
        yield Text(f"name-{slot}", "Name", 60, default=each.name, group=group)
        yield Choice(f"level-{slot}", "Level", levels, default=str(each.level), group=group)
        yield Number(f"difficulty-{slot}", "Difficulty", 1, 9, default=each.difficulty, group=group)
        yield Flag(f"signed-{slot}", "A sign language", default=each.signed, group=group)


class Languages(Outlay):
    slug, title, rank = "languages", "Languages", 40
    hint = "Other tongues, and reading and writing."

    def costs(self, rules: Rules, sheet: OmniSheet) -> Iterable[Cost]:
        if points := costs.literacy_cost(rules, sheet.alphabets):
            yield Cost("Reading and writing" if sheet.alphabets else "Illiterate", points)
        yield from (Cost(each.name, n) for each, n in costs.language_costs(rules, sheet) if n)

    def problems(self, rules: Rules, sheet: OmniSheet) -> Iterable[str]:
        if any(each.signed and each.level > MOST_IN_SIGNS for each in sheet.languages.values()):
            yield f"A sign language goes no higher than {FLUENCIES[MOST_IN_SIGNS]}."

    def wanted(self, tale: OmniTale, allowance: int) -> bool:
        lettered = guide(tale.rules, tale.sheet).literate and not tale.rules.options.common_literacy
        return lettered and not tale.sheet.alphabets and allowance >= costs.ALPHABET

    def steps(self, tale: OmniTale, visit: Visit) -> Steps[None]:
        values = yield from Build(
            visit.key,
            self.title,
            list(_language_fields(tale.rules, tale.sheet)),
            text="One native tongue is free. Any other costs its level times its difficulty. "
            "The deaf pay double for speech; they and the mute pay half for signs. "
            "Come back for more rows.",
            account=lambda values: visit.ledger(partial(_speak, values)),
            invent=lambda _: {"alphabets": 1} if self.wanted(tale, visit.allowance) else {},
        )
        _speak(values, tale.sheet)

    def improvements(self, rules: Rules, sheet: OmniSheet) -> Iterable[Improvement]:
        def read(sheet: OmniSheet) -> None:
            sheet.alphabets += 1

        def study(key: str, sheet: OmniSheet) -> None:
            sheet.languages[key].level += 1

        def begin(sheet: OmniSheet) -> None:
            add_row(sheet.languages, Language(name="A new language"))

        if sheet.alphabets < MOST_ALPHABETS:
            now, then = (costs.literacy_cost(rules, sheet.alphabets + more) for more in (0, 1))
            yield Improvement("alphabet", "Learn an alphabet", then - now, read, group=self.title)
        price = partial(costs.language_cost, Figures(rules, sheet))
        for key, each in sheet.languages.items():
            if 0 < each.level < (MOST_IN_SIGNS if each.signed else NATIVE - 1):
                points = price(each, each.level + 1) - price(each, each.level)
                label, apply = f"{each.name}: {FLUENCIES[each.level + 1]}", partial(study, key)
                yield Improvement(f"language:{key}", label, points, apply, group=self.title)
        label, hint = "Begin a language", "Name it on the sheet afterwards."
        yield Improvement(
            "language", label, price(Language(), 1), begin, group=self.title, hint=hint
        )


_SORTS = {
    "ally": "A loyal friend, built like a character: 5 points for each 100 of theirs.",
    "contact": "Someone who finds things out for you, from 5 points.",
    "patron": "A power that helps you and expects service, from 25 points.",
    "reputation": "10 points for each +5 to reactions. A bad name earns as much.",
    "privilege": "Great wealth, a ship or leave to learn what is rare, at the referee's price.",
}
_WORTHS = {
    "ally": Number("worth", "Their character points", 20, 2500, default=100),
    "patron": Number("worth", "Their base price", 25, 2000, default=25),
    "reputation": Number("worth", "Reaction modifier", -50, 50, default=5),
    "privilege": Number("worth", "Its price", 1, 2000, default=25),
}


def tie_title(tie: Tie) -> str:
    what = f"reputation {signed(tie.worth)}" if tie.kind == "reputation" else tie.kind
    return f"{tie.name} ({what})"


def _tie_fields(kind: str) -> Iterator[Field]:
    yield Text("name", "Name" if kind in RATINGS else "For what", 80, help="Blank adds nothing.")
    if kind in _WORTHS:
        yield _WORTHS[kind]
    if kind == "reputation":
        yield Number(
            "reach", "Percent of the price", 20, 100, default=100, help="Less if few care."
        )
    steps = (10, 30, 50, 70, 90, 110 if kind == "contact" else costs.ALWAYS_THERE)
    for rating in RATINGS.get(kind, ()):
        options = [Option(str(step), str(step)) for step in steps]
        note = "Each 20 doubles the price."
        yield Choice(rating, rating.capitalize(), options, default="50", help=note)


def _tie(kind: str, values: Values, sheet: OmniSheet) -> None:
    if values["name"]:
        add_row(sheet.ties, Tie.model_validate({"kind": kind, **values}))


class Ties(Outlay):
    slug, title, rank = "ties", "Allies, contacts and reputation", 70
    hint = "Who will help you, and what is said of you."

    def costs(self, rules: Rules, sheet: OmniSheet) -> Iterable[Cost]:
        return [Cost(tie_title(tie), costs.tie_cost(tie)) for tie in sheet.ties.values()]

    def problems(self, rules: Rules, sheet: OmniSheet) -> Iterable[str]:
        most = sheet.budget * 5 // 4
        if any(tie.kind == "ally" and tie.worth > most for tie in sheet.ties.values()):
            yield f"An ally may be worth at most {most} points."

    def steps(self, tale: OmniTale, visit: Visit) -> Steps[None]:
        def drop(key: str, sheet: OmniSheet) -> None:
            del sheet.ties[key]

        options = [Option(kind, f"Add: {kind}", hint) for kind, hint in _SORTS.items()]
        for key, tie in tale.sheet.ties.items():
            barred = " ".join(visit.ledger(partial(drop, key)).problems)
            options.append(Option(key, f"Give up {tie_title(tie)}", barred=barred))
        options.append(Option("none", "Nothing more"))
        kind = yield from Choose(f"{visit.key}/sort", self.title, options, favoured=["none"])
        if kind in tale.sheet.ties:
            drop(kind, tale.sheet)
        elif kind in _SORTS:
            values = yield from Build(
                f"{visit.key}/{kind}",
                kind.capitalize(),
                list(_tie_fields(kind)),
                text=_SORTS[kind],
                account=lambda values: visit.ledger(partial(_tie, kind, values)),
            )
            _tie(kind, values, tale.sheet)


class Money(Outlay):
    slug, title, rank = "money", "Money", 80
    hint = "Start richer, or poorer."

    def costs(self, rules: Rules, sheet: OmniSheet) -> Iterable[Cost]:
        return [Cost("Starting money", sheet.wealth_points)] if sheet.wealth_points else []

    def steps(self, tale: OmniTale, visit: Visit) -> Steps[None]:
        rules, before = tale.rules, tale.sheet.wealth_points

        def money(values: Values) -> int:
            change = costs.starting_money(rules, values["points"]) - costs.starting_money(
                rules, before
            )
            return tale.sheet.money + change

        def apply(values: Values, sheet: OmniSheet) -> None:
            sheet.money, sheet.wealth_points = max(money(values), 0), values["points"]

        def account(values: Values) -> Ledger:
            ledger = visit.ledger(partial(apply, values))
            spent = ["You have already spent more than that."] * (money(values) < 0)
            purse = Fact("Money", PURSE.show(money(values)))
            return Ledger([*ledger.facts, purse], [*ledger.problems, *spent])

        note = "Each point paid adds 5%. Each point taken, as a negative number, costs 2%."
        values = yield from Build(
            visit.key,
            self.title,
            [Number("points", "Points for money", -50, MOST_FOR_MONEY, default=before, help=note)],
            account=account,
            invent=lambda _: {"points": min(before + visit.allowance, MOST_FOR_MONEY)},
        )
        apply(values, tale.sheet)
