"""How a hero's sheet is drawn."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rules.engine.checks import total_of
from rules.engine.entries import Entry
from rules.engine.fields import signed
from rules.engine.rulebook import E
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
from rules.engine.wording import joined
from rules.games.aspects import advice, tree
from rules.games.aspects.burning import BURN, BURNING
from rules.games.aspects.editors import editors
from rules.games.aspects.hero import DEMIGOD, Hero
from rules.games.aspects.kinds import (
    Aspect,
    Career,
    Characteristic,
    Gear,
    KnowledgeArea,
    TechLevel,
    Trait,
)
from rules.games.aspects.options import AspectsOptions, Rules


class HeroLayout(Layout[AspectsOptions, Hero]):
    def sections(self, rules: Rules, sheet: Hero) -> Sequence[Section]:
        parts = (_identity, _scores, _skills, _harm, _gear, _standing, _nature, _careers)
        story = story_section(sheet)
        return [*(part(rules, sheet) for part in parts), story]

    def editors(self, rules: Rules, sheet: Hero) -> Mapping[str, Editor]:
        return editors(rules, sheet)

    def tagline(self, rules: Rules, sheet: Hero) -> str:
        careers = [service.name for service in sheet.careers.values()]
        if sheet.aspects and not (careers or sheet.home or sheet.age):
            scores = (f"{a.name} {signed(sheet.aspect(a.slug))}" for a in rules.all(Aspect))
            return ", ".join(scores)
        calling = careers[-1] if careers else "Hero"
        who = f"{calling} from {sheet.home}" if sheet.home else calling
        return who if sheet.age is None else f"{who}, aged {sheet.age}"

    def digest(self, rules: Rules, sheet: Hero) -> dict[str, Any]:
        aspects = {each.name: sheet.aspect(each.slug) for each in rules.all(Aspect)}
        characteristics = {
            each.name: sheet.characteristic(each.slug) for each in rules.all(Characteristic)
        }
        stored = sheet.dump()
        return {
            "name": sheet.name,
            "age": sheet.age,
            "people": sheet.people,
            "home": sheet.home,
            "tech_level": sheet.native_tech_level(rules),
            "scores": aspects | characteristics,
            "skills": {
                rules.name(KnowledgeArea, area): sheet.skills[area]
                for area in tree.known_areas(rules, sheet)
            },
            "treasure": sheet.treasure,
            **{
                rows: list(stored[rows].values())
                for rows in ("competencies", "careers", "connections", "gear", "traits", "goals")
            },
        }


def _named(rules: Rules, kind: type[E], name: str) -> E | None:
    return next((each for each in rules.all(kind) if each.name.casefold() == name.casefold()), None)


def _link(entry: Entry | None) -> tuple[str, str] | None:
    return (entry.kind, entry.slug) if entry else None


def _identity(rules: Rules, hero: Hero) -> Section:
    level = hero.native_tech_level(rules)
    eras = [each.era or each.descriptor for each in rules.all(TechLevel) if each.level == level]
    facts = [
        Fact("People", hero.people),
        Fact("Home", hero.home),
        Fact("Age", "" if hero.age is None else str(hero.age)),
        Fact("Tech level", ", ".join([str(level), *eras[:1]])),
    ]
    return Section("identity", "Identity", [Facts(facts)])


def _scores(rules: Rules, hero: Hero) -> Section:
    def line(entry: Entry, score: int, children: Sequence[Line] = ()) -> Line:
        key = f"{entry.kind}:{entry.slug}"
        return Line(entry.name, signed(score), roll=key, entry=_link(entry), children=children)

    tiles = [
        line(
            aspect,
            hero.aspect(aspect.slug),
            [
                line(each, hero.characteristic(each.slug))
                for each in tree.characteristics_of(rules, aspect.slug)
            ],
        )
        for aspect in rules.all(Aspect)
    ]
    return Section("scores", "Aspects", [Scores(tiles)], advice=list(advice.on_scores(rules, hero)))


def _skills(rules: Rules, hero: Hero) -> Section:
    known = tree.known_areas(rules, hero)
    # An untrained area is listed with the known ones while a competency still hangs on it.
    stranded = sorted({each.area for each in hero.competencies.values()} - set(known))
    untrained = [area for area in tree.untrained_areas(rules, hero) if area not in stranded]
    blocks = [
        Listing(
            [_skill(rules, hero, area) for area in known + stranded],
            empty="No knowledge areas yet.",
        ),
        Listing([_skill(rules, hero, area) for area in untrained], "Untrained", folded=True),
    ]
    return Section("skills", "Skills", blocks, advice=list(advice.on_skills(rules, hero)))


def _skill(rules: Rules, hero: Hero, area: str) -> Line:
    level = hero.skills.get(area)
    entry = rules.find(KnowledgeArea, area)
    rollable = level is not None or (entry is not None and rules.options.untrained)
    return Line(
        rules.name(KnowledgeArea, area),
        signed(total_of(tree.skill_path(rules, hero, area))),
        tree.branch(rules, area) if level is None else tree.level_title(rules, level),
        roll=f"skill:{area}" if rollable else "",
        entry=_link(entry),
        actions=[Action(BURNING.title, BURN, area)] if (level or 0) >= DEMIGOD else [],
        children=list(_competencies(rules, hero, area)),
    )


def _competencies(rules: Rules, hero: Hero, area: str) -> Iterator[Line]:
    for key, competency in hero.competencies_in(area).items():
        foreign = competency.tech_level not in (None, hero.native_tech_level(rules))
        yield Line(
            competency.name,
            signed(total_of(tree.competency_path(rules, hero, key))),
            f"Level {competency.level}" + (f", TL {competency.tech_level}" if foreign else ""),
            roll=f"competency:{key}" if area in hero.skills else "",
        )


def _harm(rules: Rules, hero: Hero) -> Section:
    tracks = [
        Track(
            aspect.name,
            hero.damage.get(aspect.slug, 0),
            hero.threshold(aspect.slug),
            f"damage.{aspect.slug}",
            f"Past {hero.threshold(aspect.slug)}: {aspect.trial}",
        )
        for aspect in rules.all(Aspect)
    ]
    conditions = [
        Line(each.name, hint=rules.name(Aspect, each.aspect)) for each in hero.conditions.values()
    ]
    blocks: list[Block] = [*tracks, Listing(conditions, "Conditions", "None.")]
    return Section("harm", "Damage", blocks, advice=list(advice.on_damage(rules, hero)))


def _gear(rules: Rules, hero: Hero) -> Section:
    lines = []
    for item in hero.gear.values():
        entry = _named(rules, Gear, item.name)
        hint = joined(entry.stats if entry else "", item.notes)
        quantity = "" if item.quantity == 1 else f"×{item.quantity:,}"
        lines.append(Line(item.name, quantity, hint, entry=_link(entry)))
    means = [
        Fact("Treasure", f"{hero.treasure:,}"),
        Fact("Supply", f"{hero.supply:,}"),
        Fact("Experience", f"{hero.experience:,}"),
    ]
    return Section("gear", "Gear and means", [Facts(means), Listing(lines, empty="Empty pockets.")])


def _standing(rules: Rules, hero: Hero) -> Section:
    lines = [Line(each.name, signed(each.value)) for each in hero.standing.values()]
    listing = Listing(lines, empty="No name among any people yet.")
    return Section("standing", "Standing", [listing], in_play=bool(lines))


def _nature(rules: Rules, hero: Hero) -> Section:
    traits = []
    for trait in hero.traits.values():
        entry = _named(rules, Trait, trait.name)
        traits.append(Line(trait.name, hint=entry.description if entry else ""))
    goals = [Line(goal.name) for goal in hero.goals.values()]
    blocks = [Listing(traits, "Traits", "None yet."), Listing(goals, "Goals", "None yet.")]
    return Section("nature", "Traits and goals", blocks)


def _careers(rules: Rules, hero: Hero) -> Section:
    lines = [
        Line(each.name, counted(each.years, "year"), entry=_link(_named(rules, Career, each.name)))
        for each in hero.careers.values()
    ]
    return Section("careers", "Careers", [Listing(lines, empty="None served.")], in_play=False)
