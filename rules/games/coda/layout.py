"""How a character's sheet is drawn."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.engine.checks import total_of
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
from rules.games.coda import advice, skills, vitals
from rules.games.coda.basics import RECOGNITION, untrained_names
from rules.games.coda.builders.kinds import CreatureAbility
from rules.games.coda.checks import CHECKS
from rules.games.coda.editors import editors
from rules.games.coda.kinds import (
    TRAITS,
    Attribute,
    Background,
    Profession,
    Reaction,
    Skill,
    Trait,
)
from rules.games.coda.naming import SkillName, listed
from rules.games.coda.options import CodaOptions, Rules
from rules.games.coda.sheet import PURSE, TRAIT_PATHS, CodaSheet, Held

ADVANCE = "advance"


class CodaLayout(Layout[CodaOptions, CodaSheet]):
    def sections(self, rules: Rules, sheet: CodaSheet) -> Sequence[Section]:
        parts = (_identity, _scores, _skills, _harm, _traits, _gear, _advancement)
        story = story_section(sheet)
        return [*(part(rules, sheet) for part in parts), story]

    def editors(self, rules: Rules, sheet: CodaSheet) -> Mapping[str, Editor]:
        return editors(rules, sheet)

    def tagline(self, rules: Rules, sheet: CodaSheet) -> str:
        callings = " and ".join(_callings(rules, sheet))
        who = f"{rules.name(Background, sheet.background)} {callings}".strip()
        who = who or f"Defense {vitals.defense(rules, sheet)}, Health {vitals.health(rules, sheet)}"
        return f"{who}, {counted(sheet.advancements, 'advancement')}" if sheet.advancements else who

    def digest(self, rules: Rules, sheet: CodaSheet) -> dict[str, Any]:
        known = {skills.title(rules, each.name): each for each in skills.known(rules, sheet)}
        return {
            "name": sheet.name,
            "age": sheet.age,
            "background": rules.name(Background, sheet.background),
            "professions": _callings(rules, sheet),
            "scores": {each.name: sheet.scores[each.slug] for each in _attributes(rules, sheet)},
            "reactions": {
                r.name: vitals.reaction(rules, sheet, r.slug) for r in rules.all(Reaction)
            },
            "skills": {name: each.ranks for name, each in known.items()},
            "specialties": {n: listed(e.specialties) for n, e in known.items() if e.specialties},
            "defense": vitals.defense(rules, sheet),
            "health": vitals.health(rules, sheet),
            "courage": vitals.courage(rules, sheet),
            "renown": vitals.renown(rules, sheet),
            "advancements": sheet.advancements,
            **{
                TRAIT_PATHS[kind.kind]: [
                    _trait(rules, kind, held).label for held in sheet.held(kind).values()
                ]
                for kind in TRAITS
            },
        }


def _callings(rules: Rules, sheet: CodaSheet) -> list[str]:
    return [rules.name(Profession, each.slug) for each in sheet.professions.values() if each.active]


def _attributes(rules: Rules, sheet: CodaSheet) -> list[Attribute]:
    return [each for each in rules.all(Attribute) if each.slug in sheet.scores]


def _identity(rules: Rules, sheet: CodaSheet) -> Section:
    race = rules.find(Background, sheet.background)
    inborn = [rules.name(CreatureAbility, slug) for slug in race.abilities] if race else []
    facts = [
        Fact("Background", rules.name(Background, sheet.background)),
        Fact("Profession", ", ".join(_callings(rules, sheet))),
        Fact("Age", "" if sheet.age is None else str(sheet.age)),
        Fact("Size", vitals.size_of(rules, sheet).name),
        Fact("Inborn abilities", ", ".join(inborn)),
    ]
    return Section("identity", "Identity", [Facts(facts)])


def _scores(rules: Rules, sheet: CodaSheet) -> Section:
    def tile(entry: Attribute | Reaction, value: str, hint: str = "") -> Line:
        hint = ", ".join(filter(None, [hint, "favored" if sheet.favored.get(entry.slug) else ""]))
        key = f"{entry.kind}:{entry.slug}"
        return Line(entry.name, value, hint, roll=key, entry=(entry.kind, entry.slug))

    attributes = [
        tile(each, str(sheet.scores[each.slug]), signed(sheet.modifier(each.slug)))
        for each in _attributes(rules, sheet)
    ]
    reactions = [
        tile(r, signed(vitals.reaction(rules, sheet, r.slug))) for r in rules.all(Reaction)
    ]
    return Section(
        "scores",
        "Attributes and reactions",
        [Scores(attributes), Scores(reactions)],
        advice=list(advice.on_scores(rules, sheet)),
    )


def _skill(rules: Rules, sheet: CodaSheet, name: SkillName) -> Line:
    label = name.specialty or skills.title(rules, name)
    try:
        bonus = signed(total_of(CHECKS.subject(rules, sheet, name.key).modifiers))
    except RuleError:
        return Line(label, hint=counted(sheet.ranks(name), "rank"))
    training = sheet.training(name)
    if name.specialty:
        return Line(label, bonus, roll=name.key)
    return Line(
        label,
        bonus,
        counted(training.ranks, "rank") if training else "",
        roll=name.key,
        entry=(Skill.kind, name.skill),
        children=[
            _skill(rules, sheet, name._replace(specialty=specialty))
            for specialty in listed(training.specialties if training and training.ranks else "")
        ],
    )


def _skills(rules: Rules, sheet: CodaSheet) -> Section:
    known = [_skill(rules, sheet, each.name) for each in skills.known(rules, sheet)]
    untrained = [_skill(rules, sheet, name) for name in untrained_names(rules, sheet)]
    blocks = [Listing(known, empty="No skills yet."), Listing(untrained, "Untrained", folded=True)]
    return Section("skills", "Skills", blocks, advice=list(advice.on_skills(rules, sheet)))


def _at_level(name: str, penalty: int) -> str:
    return f"{name}, {signed(penalty)} to tests" if penalty else name


def _harm(rules: Rules, sheet: CodaSheet) -> Section:
    hurt = _at_level(vitals.wound_level(rules, sheet).name, vitals.wound_penalty(rules, sheet))
    weary = vitals.weariness_level(rules, sheet)
    figures = [
        Fact("Defense", str(vitals.defense(rules, sheet))),
        Fact("Health", f"{vitals.health(rules, sheet)} a level"),
    ]
    blocks: list[Block] = [
        Facts(figures),
        Track(
            "Courage spent",
            sheet.courage_spent,
            vitals.courage(rules, sheet),
            "courage_spent",
            f"{vitals.courage_left(rules, sheet)} left",
        ),
        Track(
            "Wounds",
            sheet.wounds,
            vitals.most_wounds(rules, sheet),
            "wounds",
            "Dead" if vitals.is_dead(rules, sheet) else hurt,
        ),
        Track(
            "Weariness",
            sheet.weariness,
            len(vitals.weariness_track(rules)) - 1,
            "weariness",
            _at_level(weary.name, weary.penalty),
        ),
    ]
    return Section("harm", "Health and Courage", blocks)


def _trait(rules: Rules, kind: type[Trait], held: Held) -> Line:
    entry = rules.find(kind, held.slug)
    label = rules.name(kind, held.slug) + (f" {held.level}" if held.level > 1 else "")
    return Line(
        f"{label} ({held.about})" if held.about else label,
        f"used {held.used}" if held.used else "",
        entry.description if entry else "",
        entry=(entry.kind, entry.slug) if entry else None,
    )


def _traits(rules: Rules, sheet: CodaSheet) -> Section:
    blocks = [
        Listing([_trait(rules, kind, held) for held in sheet.held(kind).values()], kind.plural)
        for kind in TRAITS
        if sheet.held(kind)
    ]
    return Section(
        "traits",
        "Traits and abilities",
        blocks or [Listing([], empty="None yet.")],
        advice=list(advice.on_traits(rules, sheet)),
    )


def _gear(rules: Rules, sheet: CodaSheet) -> Section:
    lines = [
        Line(item.name, "" if item.quantity == 1 else f"×{item.quantity:,}", item.notes)
        for item in sheet.gear.values()
    ]
    money = Facts([Fact("Money", PURSE.show(sheet.money))])
    return Section("gear", "Gear", [money, Listing(lines, empty="Empty pockets.")])


def _advancement(rules: Rules, sheet: CodaSheet) -> Section:
    renown = vitals.renown(rules, sheet)
    bonus = vitals.renown_modifier(renown)
    facts = [
        Fact("Experience", f"{sheet.experience:,}"),
        Fact("Advancements", str(sheet.advancements)),
        Fact("Picks saved", str(sheet.spare_picks or "")),
        Fact("Renown", f"{renown} (±{bonus})" if bonus else str(renown)),
    ]
    lines = [
        Line(
            rules.name(Profession, each.slug),
            counted(each.advancements, "advancement"),
            "" if each.active else "Left behind",
        )
        for each in sheet.professions.values()
    ]
    lines.append(Line("Recognize someone", signed(sheet.modifier("intellect")), roll=RECOGNITION))
    return Section(
        "advancement",
        "Experience and Renown",
        [Facts(facts), Listing(lines)],
        actions=[Action("Advance", ADVANCE)],
        advice=list(advice.on_professions(sheet)),
    )
