"""Skills: their names, who may use them, and which belong to a profession."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from rules.engine.sheet import add_row
from rules.games.coda.effects import effects_of
from rules.games.coda.kinds import Profession, Skill
from rules.games.coda.naming import COMBAT_SKILLS, SkillName, listed, skill_name, tag
from rules.games.coda.options import Rules
from rules.games.coda.sheet import CodaSheet, Training

SPECIALTY_BONUS = 2
UNTRAINED_PENALTY = -2
_AFFINITY_STEPS = (1, 7, 10, 12)


def title(rules: Rules, name: SkillName) -> str:
    words = rules.name(Skill, name.skill)
    words += f": {name.branch}" if name.branch else ""
    return f"{words} ({name.specialty})" if name.specialty else words


def in_setting(rules: Rules, skill: Skill) -> bool:
    if skill.slug == "handle-animal":
        return rules.options.handle_animal
    return skill.era in (None, rules.options.era)


def open_skills(rules: Rules, sheet: CodaSheet) -> list[Skill]:
    """Those of this setting for which the character has the attribute."""
    return [
        skill
        for skill in rules.all(Skill)
        if in_setting(rules, skill) and skill.attributes[0] in sheet.scores
    ]


def samples(skill: Skill) -> list[SkillName]:
    return [SkillName(skill.slug, branch) for branch in skill.branches or ("",)]


def known(rules: Rules, sheet: CodaSheet) -> list[Training]:
    trained = (each for each in sheet.skills.values() if each.ranks)
    return sorted(trained, key=lambda each: title(rules, each.name))


def known_names(rules: Rules, sheet: CodaSheet) -> Iterator[SkillName]:
    """Each skill with ranks, followed by its specialties."""
    for each in known(rules, sheet):
        yield from with_specialties(each)


def with_specialties(training: Training) -> list[SkillName]:
    specialties = ("", *listed(training.specialties))
    return [SkillName(training.skill, training.branch, each) for each in specialties]


def usable_untrained(rules: Rules, sheet: CodaSheet) -> list[Skill]:
    allowed = {tag(on) for each in effects_of(rules, sheet, "untrained-use") for on in each.targets}
    return [s for s in open_skills(rules, sheet) if not s.trained or s.slug in allowed]


def tags_of(skill: Skill, name: SkillName) -> set[str]:
    """Every name by which a rule may mean this skill."""
    return set(_tags(skill.slug, skill.category, skill.combat, name.branch, (name.specialty,)))


def names_of(skill: Skill, training: Training) -> frozenset[str]:
    """The same for a skill on a sheet, with all its specialties."""
    specialties = tuple(listed(training.specialties))
    names = _tags(skill.slug, skill.category, skill.combat, training.branch, specialties)
    return names | {f"{skill.slug}-specialty"} if specialties else names


@lru_cache(maxsize=4096)
def _tags(
    slug: str, category: str, combat: bool, branch: str, specialties: tuple[str, ...]
) -> frozenset[str]:
    stems = {slug, f"{slug}-{tag(branch)}".rstrip("-")}
    narrow = {f"{stem}-{tag(each)}" for stem in stems for each in specialties if each}
    return frozenset({*stems, *narrow, f"{category}-skills", *[COMBAT_SKILLS] * combat})


def covers(entries: Iterable[str], name: SkillName) -> bool:
    """Whether a list such as "Observe, Athletics: Run" includes this skill."""
    return any(
        entry.skill == name.skill and tag(entry.branch) in ("", tag(name.branch))
        for entry in map(skill_name, entries)
    )


def profession_skills(rules: Rules, sheet: CodaSheet) -> list[str]:
    names = [slug for slug, declared in sheet.trade_skills.items() if declared]
    for career in sheet.professions.values():
        if career.active and (profession := rules.find(Profession, career.slug)):
            names += profession.skills
    added = effects_of(rules, sheet, "profession-skill")
    return names + [name for each in added for name in each.targets]


def affinity(rules: Rules, sheet: CodaSheet, source: str) -> int:
    """What the best skill that fits `source` lends to another."""
    slug = skill_name(source).skill
    kin = (each for each in sheet.skills.values() if each.skill == slug)
    fitting = (each.ranks for each in kin if covers([source], each.name))
    ranks = max(fitting, default=0)
    bonus = sum(ranks >= step for step in _AFFINITY_STEPS)
    return bonus if rules.options.scaled_affinity else min(bonus, 1)


def learn(sheet: CodaSheet, name: SkillName, ranks: int = 0) -> None:
    """Add ranks, and the specialty if the name has one."""
    training = sheet.training(name)
    if training is None:
        training = Training(skill=name.skill, branch=name.branch)
        add_row(sheet.skills, training)
    training.ranks += ranks
    if name.specialty:
        training.specialties = ", ".join(listed(f"{training.specialties},{name.specialty}"))
