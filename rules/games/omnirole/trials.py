"""What is being checked, before wounds and the situation have their say."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from rules.engine.chapters import NOTHING_TO_ROLL
from rules.engine.checks import Modifier, Subject
from rules.engine.entries import as_words, slugify
from rules.engine.errors import RuleError
from rules.games.omnirole.figures import PER_LEVEL, Figures
from rules.games.omnirole.kinds import Attribute, Skill
from rules.games.omnirole.options import Rules
from rules.games.omnirole.prices import half_up
from rules.games.omnirole.sheet import ATTRIBUTES, SENSES, OmniSheet, skill_key

CHECKED = (*ATTRIBUTES, "willpower", "pain-resistance", *SENSES)
STANDARD_MULTIPLIER = 5


@dataclass(frozen=True)
class Trial:
    """`tags` tell standing modifiers what this is: `attribute` or `skill`, its slug, and for a
    skill its attributes, its table and perhaps `weapon`. `facts` go into the subject.

    An attribute check has the fact `score`, which the difficulty multiplies.
    """

    key: str
    title: str
    modifiers: tuple[Modifier, ...] = ()
    tags: frozenset[str] = frozenset()
    bias: int = 0
    facts: dict[str, int | str] = field(default_factory=dict)

    def for_purpose(self, key: str, title: str, *tags: str) -> "Trial":
        return replace(self, key=key, title=title, tags=self.tags | set(tags))


def attribute_trial(rules: Rules, sheet: OmniSheet, slug: str) -> Trial:
    if slug not in CHECKED:
        raise RuleError(NOTHING_TO_ROLL)
    name = rules.name(Attribute, slug)
    facts: dict[str, int | str] = {"score": Figures(rules, sheet).score(slug), "scored": name}
    return Trial(f"attribute:{slug}", name, tags=frozenset({"attribute", slug}), facts=facts)


def skill_title(rules: Rules, slug: str, specialty: str = "") -> str:
    return rules.name(Skill, slug) + (f" ({specialty})" if specialty else "")


def skill_trial(rules: Rules, sheet: OmniSheet, slug: str, specialty: str = "") -> Trial:
    return trial_of(Figures(rules, sheet), slug, specialty)


def trial_of(figures: Figures, slug: str, specialty: str = "") -> Trial:
    """A skill that was never learnt is improvised, from a related one where that helps."""
    rules = figures.rules
    skill = rules.find(Skill, slug)
    if skill is None or not skill.attributes:
        raise RuleError(NOTHING_TO_ROLL)
    level = figures.level(slug, specialty)
    learnt, bias = Modifier(f"Level {level}", PER_LEVEL * level), figures.talent(slug)
    if not level and not skill.universal:
        if skill.trained:
            raise RuleError(f"{skill.name} cannot be improvised.")
        learnt, bias = _improvised(figures, skill), max(bias - 1, -1)
    names = ", ".join(rules.name(Attribute, each) for each in dict.fromkeys(skill.attributes))
    modifiers = [
        Modifier(names, figures.base(skill.attributes)),
        *([learnt] if learnt.value else []),
        *(Modifier(b.origin, b.amount) for b in figures.boosts if b.target == f"skill:{slug}"),
    ]
    key = skill_key(slug, specialty)
    row = next((row for row in figures.sheet.skills.values() if row.key == key), None)
    facts: dict[str, int | str] = {"technical": 1} if skill.technical else {}
    if row and row.focus:
        facts |= {"focus": row.focus, "narrow": int(row.narrow)}
    tags = {"skill", slug, skill.table, *skill.attributes, *(["weapon"] * skill.weapon)}
    spelt = {slugify(name): name for name in (*skill.specialties, row.specialty if row else "")}
    title = skill_title(rules, slug, spelt.get(slugify(specialty), as_words(specialty)))
    return Trial(key, title, tuple(modifiers), frozenset(tags), bias, facts)


def _improvised(figures: Figures, skill: Skill) -> Modifier:
    rules = figures.rules
    divisors = {"improvisation": 3, **{each.skill: each.divisor for each in skill.substitutes}}
    if skill.slug == "weapon-technology":
        divisors |= {each.slug: 6 for each in rules.all(Skill) if each.weapon}
    if skill.slug == "lance" and not figures.level("riding"):
        divisors.pop("spear", None)
    levels = {slug: half_up(figures.level(slug) / divisor) for slug, divisor in divisors.items()}
    best = max(levels, key=levels.__getitem__)
    return Modifier(f"From {rules.name(Skill, best)}", PER_LEVEL * levels[best])


def subject_of(
    rules: Rules, sheet: OmniSheet, trial: Trial, standing: Iterable[Modifier] = ()
) -> Subject:
    facts = {**trial.facts, "bias": trial.bias, "luck": Figures(rules, sheet).luck_left}
    return Subject(trial.key, trial.title, (*trial.modifiers, *standing), facts)
