"""How a character's sheet is drawn."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rules.engine.checks import total_of
from rules.engine.entries import as_words
from rules.engine.errors import RuleError
from rules.engine.fields import signed
from rules.engine.sheet import (
    Action,
    Block,
    Editor,
    Fact,
    Facts,
    Layout,
    Line,
    Listing,
    Scores,
    Section,
    Track,
    story_section,
)
from rules.engine.time import counted
from rules.games.omnirole import advancement, trials
from rules.games.omnirole.basics import READING, unlearnt
from rules.games.omnirole.checks import CHECKS
from rules.games.omnirole.combat import display
from rules.games.omnirole.combat.editors import combat_editors
from rules.games.omnirole.creation import ledger
from rules.games.omnirole.creation.means import tie_title
from rules.games.omnirole.creation.skills import Skills
from rules.games.omnirole.creation.traits import trait_title
from rules.games.omnirole.editors import editors
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.kinds import Advantage, Attribute, Handicap, Package, Skill, Trait
from rules.games.omnirole.options import OmniOptions, Rules
from rules.games.omnirole.races.boosts import race_of
from rules.games.omnirole.sheet import (
    ATTRIBUTES,
    FLUENCIES,
    PURSE,
    RATINGS,
    SENSES,
    Held,
    OmniSheet,
)

MOST_BOXES = 20


class OmniLayout(Layout[OmniOptions, OmniSheet]):
    def sections(self, rules: Rules, sheet: OmniSheet) -> Sequence[Section]:
        figures = Figures(rules, sheet)
        health, arms, kit = display.sections(figures)
        bought = [] if sheet.combat.block else [_standing(figures), _advancement(figures)]
        own = [_identity(figures), _scores(figures), health, arms, _skills(figures)]
        return [*own, _traits(figures), kit, *bought, story_section(sheet)]

    def editors(self, rules: Rules, sheet: OmniSheet) -> Mapping[str, Editor]:
        found = editors(rules) | combat_editors(rules, sheet)
        if sheet.combat.block:
            del found["standing"], found["advancement"]
        return found

    def tagline(self, rules: Rules, sheet: OmniSheet) -> str:
        race, block = race_of(rules, sheet), sheet.combat.block
        beast = rules.lookup("creature", block.creature) if block else None
        names = [*(each.name for each in (beast, race) if each), rules.name(Package, sheet.package)]
        if sheet.budget:
            worth = counted(ledger.spent(rules, sheet), "point")
        else:
            figures = Figures(rules, sheet)
            worth = f"LF {figures.lifeforce}, ED {figures.endurance}"
        return ", ".join(filter(None, [" ".join(names).strip(), worth]))

    def digest(self, rules: Rules, sheet: OmniSheet) -> dict[str, Any]:
        figures = Figures(rules, sheet)
        known = {trials.skill_title(rules, r.skill, r.specialty): r for r in sheet.skills.values()}
        return {
            "name": sheet.name,
            "age": sheet.age,
            "package": rules.name(Package, sheet.package),
            "points": ledger.spent(rules, sheet),
            "scores": {rules.name(Attribute, slug): figures.score(slug) for slug in ATTRIBUTES},
            "skills": {name: row.level for name, row in known.items()},
            "values": {name: figures.value(r.skill, r.specialty) for name, r in known.items()},
            "lifeforce": figures.lifeforce,
            "endurance": figures.endurance,
            "advantages": [line.label for line in _held(figures, Advantage, sheet.advantages)],
            "handicaps": [line.label for line in _held(figures, Handicap, sheet.handicaps)],
            "money": sheet.money / 100,
            "spending": {
                outlay.slug: {cost.label: cost.points for cost in costs}
                for outlay in ledger.OUTLAYS
                if (costs := list(outlay.costs(rules, sheet)))
            },
        }


def _identity(figures: Figures) -> Section:
    sheet = figures.sheet
    facts = [
        Fact("Package", figures.rules.name(Package, sheet.package)),
        Fact("Age", "" if sheet.age is None else str(sheet.age)),
        Fact("Speed level", f"{figures.speed:g}"),
    ]
    return Section("identity", "Identity", [Facts(facts)])


def _scores(figures: Figures) -> Section:
    rules, sheet = figures.rules, figures.sheet

    def line(slug: str) -> Line:
        boosts = (f"{b.origin} {signed(b.amount)}" for b in figures.boosts if b.target == slug)
        name, score = rules.name(Attribute, slug), str(figures.score(slug))
        return Line(name, score, ", ".join(boosts), roll=f"attribute:{slug}")

    blocks: list[Block] = [
        Scores([line(slug) for slug in (*ATTRIBUTES, "willpower", "pain-resistance")]),
        Listing([line(sense) for sense in SENSES], "Senses", folded=True),
    ]
    if rules.options.luck and (luck := min(figures.score("luck"), MOST_BOXES)):
        spent = min(sheet.luck_spent, MOST_BOXES)
        blocks.append(Track("Luck spent", spent, luck, "luck_spent", "back after the adventure"))
    return Section("scores", "Attributes", blocks)


def _skill_line(figures: Figures, slug: str, specialty: str = "", *notes: str) -> Line:
    """The value leaves out wounds and load, which the check itself shows."""
    title = trials.skill_title(figures.rules, slug, specialty)
    entry = (Skill.kind, slug) if figures.rules.find(Skill, slug) else None
    try:
        trial = trials.trial_of(figures, slug, specialty)
    except RuleError:
        return Line(title, "", ", ".join(filter(None, notes)), entry=entry)
    die = {1: "d100(+)", -1: "d100(−)"}.get(trial.bias, "")
    hint = ", ".join(filter(None, [*notes, die]))
    return Line(title, signed(total_of(trial.modifiers)), hint, roll=trial.key, entry=entry)


def _skills(figures: Figures) -> Section:
    rules, sheet = figures.rules, figures.sheet
    known = [
        _skill_line(
            figures,
            row.skill,
            row.specialty,
            f"level {figures.level(row.skill, row.specialty)}",
            row.focus,
            f"{bound} experience" if (bound := sheet.skill_experience.get(row.key)) else "",
        )
        for row in sorted(sheet.skills.values(), key=lambda row: row.skill)
    ]
    others = unlearnt(rules, sheet)
    universal = [_skill_line(figures, each.slug) for each in others if each.universal]
    improvised = [_skill_line(figures, each.slug) for each in others if not each.universal]
    blocks = [
        Listing(known, empty="None learnt yet."),
        Listing(universal, "Skills that everyone has", folded=True),
        Listing(improvised, "Improvise another", folded=True),
    ]
    return Section("skills", "Skills", blocks, advice=list(Skills().problems(rules, sheet)))


def _held(figures: Figures, kind: type[Trait], rows: dict[str, Held]) -> Iterator[Line]:
    """Those that were bought, and then those that came with a race or an implant."""
    rules, prefix = figures.rules, f"{kind.kind}:"
    granted = [
        ("", Held(slug=boost.target.removeprefix(prefix), level=max(boost.amount, 0)), boost.origin)
        for boost in figures.boosts
        if boost.target.startswith(prefix)
    ]
    for key, row, origin in [*((key, row, "") for key, row in rows.items()), *granted]:
        if (trait := rules.find(kind, row.slug)) is None:
            yield Line(as_words(row.slug), hint=origin)
            continue
        value = roll = ""
        if isinstance(trait, Advantage) and trait.attributes and figures.advantage(row.slug):
            roll = prefix + row.slug
            trial = CHECKS.chapter(roll).trial(rules, figures.sheet, roll)
            value = signed(total_of(trial.modifiers))
        elif isinstance(trait, Handicap) and trait.appears and key:
            value, roll = signed(row.chance), f"enemy:{key}"
        hint = origin * (origin != trait.name)
        yield Line(trait_title(trait, row), value, hint, roll=roll, entry=(kind.kind, row.slug))


def _traits(figures: Figures) -> Section:
    listings = [
        Listing(list(_held(figures, Advantage, figures.sheet.advantages)), "Advantages"),
        Listing(list(_held(figures, Handicap, figures.sheet.handicaps)), "Handicaps"),
    ]
    held = [listing for listing in listings if listing.lines]
    blocks = held or [Listing([], empty="None.")]
    return Section("traits", "Advantages and handicaps", blocks, in_play=bool(held))


def _standing(figures: Figures) -> Section:
    sheet = figures.sheet
    literacy = counted(sheet.alphabets, "alphabet") if sheet.alphabets else "No"
    lines = [
        Line(each.name, hint=FLUENCIES[each.level], roll=f"language:{key}")
        for key, each in sheet.languages.items()
    ]
    if sheet.alphabets:
        lines.append(Line("Decipher writing", roll=READING))
    for key, tie in sheet.ties.items():
        ratings = [
            Line(as_words(rating), signed(getattr(tie, rating)), roll=f"tie:{key}:{rating}")
            for rating in RATINGS.get(tie.kind, ())
        ]
        lines.append(Line(tie_title(tie), children=ratings))
    facts = [Fact("Money", PURSE.show(sheet.money)), Fact("Reads and writes", literacy)]
    return Section("standing", "Money, languages and ties", [Facts(facts), Listing(lines)])


def _advancement(figures: Figures) -> Section:
    rules, sheet = figures.rules, figures.sheet
    lines, worth = [], 0
    for outlay in ledger.OUTLAYS:
        if costs := list(outlay.costs(rules, sheet)):
            items = [Line(cost.label, _points(cost.points)) for cost in costs]
            total = sum(cost.points for cost in costs)
            lines.append(Line(outlay.title, _points(total), children=items))
            worth += total
    facts = [
        Fact("Character points", _points(worth)),
        Fact("General experience", f"{sheet.experience:,}"),
        Fact("Skill experience", str(sum(sheet.skill_experience.values()) or "")),
    ]
    return Section(
        "advancement",
        "Points and experience",
        [Facts(facts), Listing(lines, "Where the points are", "Nowhere yet.", folded=True)],
        actions=[Action(each.title, name) for name, each in advancement.PROCEDURES.items()],
        in_play=bool(sheet.experience or any(sheet.skill_experience.values())),
    )


def _points(points: int) -> str:
    return f"{points:,}".replace("-", "−")
