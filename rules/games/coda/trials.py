"""What is being tested, before traits, wounds and the situation have their say."""

from dataclasses import dataclass, replace

from rules.engine.checks import Modifier
from rules.engine.entries import as_words
from rules.engine.errors import RuleError
from rules.games.coda import skills, vitals
from rules.games.coda.kinds import Attribute, Reaction, Skill
from rules.games.coda.naming import PROFESSION_SKILLS, SkillName, tag
from rules.games.coda.options import Rules
from rules.games.coda.sheet import CodaSheet

NO_SUCH_TEST = "There is no such test on this sheet."


@dataclass(frozen=True, slots=True)
class Offer:
    """A modifier, or a third die, that holds only `when` the player says so."""

    name: str
    origin: str
    when: str
    value: int = 0
    best_two: bool = False
    percent_less_time: int = 0


@dataclass(frozen=True)
class Trial:
    """`tags` are the names that effects may call it by. An effect whose condition is among them,
    such as `dodging`, applies without being asked about."""

    key: str
    title: str
    category: str
    tags: frozenset[str]
    modifiers: tuple[Modifier, ...]
    offers: tuple[Offer, ...] = ()
    specialty: str = ""
    feels_wounds: bool = True

    def for_purpose(self, key: str, title: str, *conditions: str) -> "Trial":
        """The same test under another name, in conditions that are known to hold."""
        return replace(self, key=key, title=title, tags=self.tags | set(map(tag, conditions)))


def _attribute(rules: Rules, sheet: CodaSheet, slug: str) -> Modifier:
    return Modifier(rules.name(Attribute, slug), sheet.modifier(slug))


def attribute_trial(rules: Rules, sheet: CodaSheet, slug: str) -> Trial:
    entry = rules.find(Attribute, slug)
    if entry is None or slug not in sheet.scores:
        raise RuleError(NO_SUCH_TEST)
    modifiers = (_attribute(rules, sheet, slug),)
    return Trial(f"attribute:{slug}", entry.name, entry.category, frozenset({slug}), modifiers)


def reaction_trial(rules: Rules, sheet: CodaSheet, slug: str) -> Trial:
    entry = rules.find(Reaction, slug)
    if entry is None:
        raise RuleError(NO_SUCH_TEST)
    modifiers = (Modifier(entry.name, vitals.reaction(rules, sheet, slug)),)
    return Trial(f"reaction:{slug}", entry.name, "reaction", frozenset({slug}), modifiers)


def skill_trial(rules: Rules, sheet: CodaSheet, name: SkillName, attribute: str = "") -> Trial:
    """A specialty counts if the sheet has it. Naming the `attribute` leaves no choice of it."""
    skill = rules.find(Skill, name.skill)
    if skill is None:
        raise RuleError(NO_SUCH_TEST)
    kin = (each for each in sheet.skills.values() if each.ranks and each.skill == skill.slug)
    mine = {each.key: each for training in kin for each in skills.with_specialties(training)}
    plain = SkillName(name.skill, name.branch)
    name = mine.get(name.key) or mine.get(plain.key, plain)._replace(specialty=name.specialty)
    used = attribute or skill.attributes[0]
    modifiers = [_attribute(rules, sheet, used), _ranks(rules, sheet, skill, plain)]
    if name.specialty and name.key in mine:
        modifiers.append(Modifier("Specialty", skills.SPECIALTY_BONUS))
    tags = skills.tags_of(skill, name)
    if skills.covers(skills.profession_skills(rules, sheet), name):
        tags.add(PROFESSION_SKILLS)
    if name.specialty and name.key in mine:
        tags.add("using-a-specialty")
    offers = [] if attribute else _other_attributes(rules, sheet, skill)
    return Trial(
        name.key,
        skills.title(rules, name),
        skill.category,
        frozenset(tags),
        tuple(modifiers),
        (*offers, *_affinities(rules, sheet, skill)),
        name.specialty,
    )


def named_in(rules: Rules, key: str) -> SkillName:
    """The skill that a subject key stands for."""
    slug, branch, specialty, *_ = [*key.split(":")[1:], "", "", ""]
    skill = rules.find(Skill, slug)
    spellings = {tag(name): name for name in (skill.branches if skill else ())}
    return SkillName(slug, spellings.get(branch, as_words(branch)), as_words(specialty))


def _ranks(rules: Rules, sheet: CodaSheet, skill: Skill, name: SkillName) -> Modifier:
    if ranks := sheet.ranks(name):
        return Modifier("Ranks", ranks)
    if skill.trained and skill not in skills.usable_untrained(rules, sheet):
        raise RuleError(f"{skills.title(rules, name)} cannot be attempted without training.")
    return Modifier("Untrained", skills.UNTRAINED_PENALTY)


def _other_attributes(rules: Rules, sheet: CodaSheet, skill: Skill) -> list[Offer]:
    usual = _attribute(rules, sheet, skill.attributes[0])
    others = (_attribute(rules, sheet, slug) for slug in skill.attributes[1:])
    return [
        Offer(tag(each.origin), each.origin, f"in place of {usual.origin}", gain)
        for each in others
        if (gain := each.value - usual.value)
    ]


def _affinities(rules: Rules, sheet: CodaSheet, skill: Skill) -> list[Offer]:
    return [
        Offer(f"affinity-{slug}", f"{rules.name(Skill, slug)} affinity", "", bonus)
        for slug in skill.affinities
        if (bonus := skills.affinity(rules, sheet, slug))
    ]
