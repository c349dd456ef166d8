"""Psionics, wonders and implants on the sheet."""

from collections.abc import Iterator, Sequence

from rules.engine.checks import total_of
from rules.engine.entries import Entry
from rules.engine.fields import Choice, Field, Number, Option, Text, signed
from rules.engine.sheet import Action, Editor, Fact, Facts, Line, Listing, Rows, Section
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.options import Rules
from rules.games.omnirole.powers import body, limits, psionics, wonders
from rules.games.omnirole.powers.browsing import MOST_ROWS
from rules.games.omnirole.powers.chapter import STRESS, key_of, knack
from rules.games.omnirole.powers.cybertech import IMPLANTS
from rules.games.omnirole.powers.fittings import Had
from rules.games.omnirole.powers.kinds import Calling, Cult, Fitting, PsiPower, Wonder
from rules.games.omnirole.powers.psionics import Gift
from rules.games.omnirole.powers.shelves import MOST_SKILL
from rules.games.omnirole.powers.state import MOST_FAITH, MOST_PSI_LEVEL
from rules.games.omnirole.sheet import OmniSheet

GAIN_FAITH, FIT_IMPLANT = "gain-faith", "fit-implant"
SURGERY = Action("Have implants fitted", FIT_IMPLANT)
_UNTOLD = {"special", "none", "immediate"}


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _psi_line(figures: Figures, gift: Gift) -> Line:
    rules, power = figures.rules, gift.power
    reach = psionics.reach(power, gift.talent.level, gift.halvings)
    label = gift.name + f" ({reach})" * bool(reach)
    hint, entry = (
        _joined(power.description, limits.words(rules, gift.talent)),
        (power.kind, power.slug),
    )
    if power.difficulty is None:
        return Line(label, "Always on", hint, entry=entry)
    if psionics.asleep(rules, figures.sheet, gift):
        return Line(label, "Activate", hint, roll=f"activate:{power.slug}", entry=entry)
    trial = psionics.control(figures, gift)
    return Line(label, signed(total_of(trial.modifiers)), hint, roll=trial.key, entry=entry)


def _psi(figures: Figures) -> Iterator[Section]:
    if gifts := psionics.gifts(figures.rules, figures.sheet.powers.psi):
        strength = Fact("Psionic strength", str(sum(each.talent.level for each in gifts)))
        lines = Listing([_psi_line(figures, each) for each in gifts])
        yield Section("psionics", "Psionics", [lines, Facts([strength])])


def _wonder_line(figures: Figures, wonder: Wonder) -> Line:
    terms = {"faith": str(wonder.cost), "takes": wonder.time}
    terms |= {"range": wonder.range, "lasts": wonder.duration}
    told = " · ".join(f"{name} {term}" for name, term in terms.items() if term not in _UNTOLD)
    return Line(
        wonder.name,
        signed(total_of(wonders.modifiers(figures, wonder))),
        told[0].upper() + told[1:],
        roll="" if figures.sheet.powers.ban else f"wonder:{wonder.slug}",
        entry=(wonder.kind, wonder.slug),
    )


def _faith(figures: Figures) -> Iterator[Section]:
    rules, powers = figures.rules, figures.sheet.powers
    if not (calling := wonders.calling_of(rules, figures.sheet)):
        return
    cult = rules.name(Cult, calling.cult or powers.cult) if calling.special else ""
    facts = [
        Fact("Faith", str(powers.faith) * calling.prays),
        Fact("Cult", cult),
        Fact("Totem", powers.totem),
    ]
    granted = wonders.granted(rules, figures.sheet)
    own = [_wonder_line(figures, each) for each in granted if each.cult]
    general = [_wonder_line(figures, each) for each in granted if not each.cult]
    about = Line(calling.name, hint=calling.description, entry=(calling.kind, calling.slug))
    listings = [
        Listing(own, f"Wonders of {cult}"),
        Listing(general, "General wonders", folded=bool(own)),
        Listing([about] * (not granted)),
    ]
    label = "End the ban" if powers.ban else "Gain or lose faith"
    yield Section(
        "faith",
        calling.name,
        [Facts(facts), *(each for each in listings if each.lines)],
        actions=[Action(label, GAIN_FAITH)] * calling.prays,
        advice=[powers.ban] * bool(powers.ban),
    )


def fitting_lines(figures: Figures, things: Sequence[Had[Fitting]]) -> Iterator[Line]:
    rules = figures.rules
    for thing in things:
        name, entry = thing.name(rules), (thing.entry.kind, thing.entry.slug)
        hint = _joined(thing.entry.description, limits.words(rules, thing.row))
        if thing.row.off:
            yield Line(name, "Off", hint, entry=entry)
            continue
        value = limits.reliability(rules, thing.row)
        works = [Line("Does it work?", signed(value), roll=key_of("works", thing))] if value else []
        trial = knack(figures, thing) if thing.entry.is_sense else None
        shown, roll = (signed(total_of(trial.modifiers)), trial.key) if trial else ("", "")
        yield Line(name, shown, hint, roll=roll, entry=entry, children=works)


def _implants(figures: Figures) -> Iterator[Section]:
    rules, sheet = figures.rules, figures.sheet
    if not sheet.powers.implants:
        return
    dm = body.healing_dm(rules, sheet)
    lines = list(fitting_lines(figures, IMPLANTS.things(rules, sheet)))
    if body.stressed(rules, sheet):
        when = "At a panic or morale check, a critical injury, under half LF, or 0 ED."
        lines.insert(
            0, Line("Cyber stress", "Check", when, roll=STRESS, entry=("backlash-table", STRESS))
        )
    facts = [*IMPLANTS.facts(rules, sheet), Fact("To healing checks", signed(dm) * bool(dm))]
    yield Section(
        "implants",
        "Implants",
        [Facts(facts), Listing(lines)],
        actions=[SURGERY] * IMPLANTS.offered(rules, sheet),
        advice=list(IMPLANTS.problems(rules, sheet)),
    )


def sections(rules: Rules, sheet: OmniSheet) -> list[Section]:
    if not (sheet.powers.psi or sheet.powers.calling or sheet.powers.implants):
        return []
    figures = Figures(rules, sheet)
    return [*_psi(figures), *_faith(figures), *_implants(figures)]


def choice_of(path: str, label: str, entries: Sequence[Entry], blank: str = "None") -> Choice:
    return Choice(path, label, [Option("", blank), *(Option(e.slug, e.name) for e in entries)])


def psi_table(rules: Rules) -> Rows:
    columns = [
        choice_of("slug", "Power", sorted(rules.all(PsiPower), key=lambda e: e.name), "Choose"),
        Number("level", "Power level", 1, MOST_PSI_LEVEL, default=1),
        Number("skill", "Skill level", 0, MOST_SKILL),
    ]
    return Rows("powers.psi", "Psionic powers", columns, MOST_ROWS)


def faith_fields(rules: Rules) -> list[Field]:
    return [
        choice_of("powers.calling", "Priestly calling", rules.all(Calling)),
        choice_of("powers.cult", "Cult", rules.all(Cult)),
        Text("powers.totem", "Totem or familiar", 60),
        Number("powers.faith", "Faith", 0, MOST_FAITH),
    ]


def editors(rules: Rules, sheet: OmniSheet) -> Iterator[tuple[str, Editor]]:
    if psionics.gifts(rules, sheet.powers.psi):
        yield "psionics", Editor(rows=[psi_table(rules)])
    if wonders.calling_of(rules, sheet):
        yield "faith", Editor([*faith_fields(rules), Text("powers.ban", "Ban on wonders", 200)])
    if sheet.powers.implants:
        yield "implants", Editor(rows=[IMPLANTS.table(rules)])
