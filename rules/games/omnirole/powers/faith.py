"""Becoming a priest, a druid or a shaman, and gaining faith."""

from collections.abc import Iterable, Iterator
from functools import partial

from rules.engine.dice import Dice, pick
from rules.engine.errors import RuleError
from rules.engine.fields import Field, Flag, Number, Option, Text, Values
from rules.engine.prompts import Build, Choose, Steps
from rules.games.omnirole.options import Rules
from rules.games.omnirole.outlay import Cost, Improvement, Outlay, Visit
from rules.games.omnirole.powers.kinds import Calling, Cult
from rules.games.omnirole.powers.state import MOST_FAITH
from rules.games.omnirole.powers.wonders import calling_of
from rules.games.omnirole.sheet import OmniSheet, OmniTale

FIRST_FAITH = 5
PER_FAITH = 2
NONE = "none"
_TOTEMS = ("Bear", "Eagle", "Oak", "Raven", "Salmon", "Wolf")


def _chooses_a_cult(calling: Calling) -> bool:
    return calling.special and not calling.cult


def ordain(calling: Calling | None, values: Values, sheet: OmniSheet) -> None:
    powers = sheet.powers
    powers.calling = calling.slug if calling else ""
    powers.cult = (calling.cult if calling else "") or values.get("cult", "")
    powers.totem = values.get("totem", "")
    powers.faith = values.get("faith", FIRST_FAITH) if calling and calling.prays else 0
    powers.faith_bought = max(powers.faith - FIRST_FAITH, 0)


def _fields(rules: Rules, sheet: OmniSheet, calling: Calling) -> Iterator[Field]:
    if calling.totem:
        yield Text(
            "totem", "Totem or familiar", 60, default=sheet.powers.totem, suggestions=_TOTEMS
        )
    if calling.prays:
        yield Number(
            "faith",
            "Faith",
            FIRST_FAITH,
            rules.options.faith_cap,
            default=FIRST_FAITH + sheet.powers.faith_bought,
            help="5 are free, and more cost 2 CP each. Faith helps every wonder, and pays for it.",
        )


class Callings(Outlay):
    slug = "faith"
    title = "Priesthood"
    rank = 54
    hint = "A priest, a druid or a shaman."

    def offered(self, rules: Rules, sheet: OmniSheet) -> bool:
        return rules.options.wonders

    def costs(self, rules: Rules, sheet: OmniSheet) -> Iterable[Cost]:
        if calling := calling_of(rules, sheet):
            yield Cost(calling.name, calling.points)
            if bought := sheet.powers.faith_bought:
                yield Cost(f"Faith {FIRST_FAITH + bought}", PER_FAITH * bought)

    def problems(self, rules: Rules, sheet: OmniSheet) -> Iterable[str]:
        if sheet.powers.calling and not rules.options.wonders:
            yield "This campaign has no wonders."
        if FIRST_FAITH + sheet.powers.faith_bought > rules.options.faith_cap:
            yield f"Faith can be at most {rules.options.faith_cap}."

    def steps(self, tale: OmniTale, visit: Visit) -> Steps[None]:
        rules, sheet = tale.rules, tale.sheet
        paid = sum(each.points for each in self.costs(rules, sheet))
        options = [Option(NONE, "None", "An ordinary believer, or none at all.")] + [
            Option(
                each.slug,
                f"{each.name}: {each.points} CP",
                each.description,
                barred="Too few points are left." * (each.points > visit.left + paid),
            )
            for each in rules.all(Calling)
        ]
        within = [c for c in rules.all(Calling) if c.prays and c.points <= visit.allowance + paid]
        best = max(within, key=lambda each: each.points).slug if within else NONE
        favoured = [sheet.powers.calling or best]
        slug = yield from Choose(
            f"{visit.key}/calling", "Which calling?", options, favoured=favoured
        )
        if not (calling := rules.find(Calling, slug)):
            ordain(None, {}, sheet)
            return
        sworn = {}
        if _chooses_a_cult(calling):
            cults = [Option(each.slug, each.name, each.description) for each in rules.all(Cult)]
            kindly = [each.slug for each in rules.all(Cult) if not each.sinister]
            asked = Choose(f"{visit.key}/cult", "Which cult?", cults, favoured=kindly)
            sworn["cult"] = yield from asked

        def invent(whim: Dice) -> Values:
            more = max(visit.allowance + paid - calling.points, 0) // PER_FAITH
            faith = min(FIRST_FAITH + more, rules.options.faith_cap)
            return {"faith": faith, "totem": pick(whim, _TOTEMS)}

        values = yield from Build(
            f"{visit.key}/faith",
            calling.name,
            list(_fields(rules, sheet, calling)),
            account=lambda values: visit.ledger(partial(ordain, calling, values | sworn)),
            invent=invent,
        )
        ordain(calling, values | sworn, sheet)

    def improvements(self, rules: Rules, sheet: OmniSheet) -> Iterable[Improvement]:
        """Listed only once they can be paid for, since there is one for every cult."""
        if sheet.powers.calling or not rules.options.wonders:
            return
        for calling in rules.all(Calling):
            cults = rules.all(Cult) if _chooses_a_cult(calling) else [None]
            for cult in cults if calling.points <= sheet.experience else ():
                yield Improvement(
                    f"calling:{calling.slug}:{cult.slug if cult else ''}",
                    calling.name + (f" of the {cult.name} cult" if cult else ""),
                    calling.points,
                    partial(ordain, calling, {"cult": cult.slug} if cult else {}),
                    group="Take vows",
                    hint="The cult may also ask for service, a quest or a gift.",
                )


def gain_faith(tale: OmniTale) -> Steps[None]:
    sheet, powers = tale.sheet, tale.sheet.powers
    calling = calling_of(tale.rules, sheet)
    if not (calling and calling.prays):
        raise RuleError("Only a priest or a druid has faith.")
    hint = "Seldom more than 5 in an adventure. An offence takes some away."
    fields: list[Field] = [
        Number("points", "Faith gained", -100, 100, default=0 if powers.ban else 1, help=hint),
        Text("deed", "For what"),
    ]
    if powers.ban:
        fields.insert(0, Flag("heard", "The ban is over", default=True, help=powers.ban))
    values = yield from Build("faith", "How does the deity see it?", fields)
    before, powers.faith = powers.faith, min(max(powers.faith + values["points"], 1), MOST_FAITH)
    if values.get("heard"):
        powers.ban = ""
        tale.tell(f"The prayers of {sheet.name} are heard again.")
    if change := powers.faith - before:
        verb, deed = "gains" if change > 0 else "loses", values["deed"].rstrip(".")
        tale.tell(f"{sheet.name} {verb} {abs(change)} faith{f': {deed}' * bool(deed)}.")
