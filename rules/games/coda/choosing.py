"""The small questions that creation and advancement share."""

from dataclasses import replace

from rules.engine.dice import pick
from rules.engine.errors import RuleError
from rules.engine.fields import Option, Text, Values
from rules.engine.prompts import Build, Choose, Ledger, Steps
from rules.engine.sheet import add_row
from rules.games.coda import skills
from rules.games.coda.advice import MOST_ACTIVE
from rules.games.coda.kinds import Ability, CombatTrait, Profession, Skill, Trait
from rules.games.coda.naming import SkillName, listed, tag
from rules.games.coda.prerequisites import Standing, acquire
from rules.games.coda.sheet import Career, CodaTale

MOST_NAME = 40
UNNAMED = "undecided"


def require(condition: bool, otherwise: str) -> None:
    if not condition:
        raise RuleError(otherwise)


def name_problems(name: str) -> list[str]:
    """Brackets, colons and commas are how skills' names are told apart."""
    marked = any(mark in name for mark in "():,") or not tag(name)
    return [f"“{name}” must be a name, with no brackets, colons or commas."] if marked else []


def named(trait: Trait, about: str) -> str:
    return f"{trait.name} ({about})" if about and not about.startswith(UNNAMED) else trait.name


def _skill_subjects(tale: CodaTale, standing: Standing, trait: Trait) -> list[Option]:
    rules, sheet = tale.rules, tale.sheet
    names = list(skills.known_names(rules, sheet))
    if trait.answer == "any-skill":
        offered = (name for s in skills.open_skills(rules, sheet) for name in skills.samples(s))
        names = [name for name in (*names, *offered) if not name.specialty]
    titles = dict.fromkeys(skills.title(rules, name) for name in names)
    return [Option(title, title, barred=standing.barred(trait, title)) for title in titles]


def trait_option(tale: CodaTale, standing: Standing, trait: Trait, group: str = "") -> Option:
    barred = standing.barred(trait)
    if trait.answer == "own-skill" and not barred:
        subjects = _skill_subjects(tale, standing, trait)
        barred = "needs a skill to apply to." if all(each.barred for each in subjects) else ""
    if isinstance(trait, Ability) and not group:
        group = tale.rules.name(Profession, trait.profession) if trait.profession else "Open to all"
    elif isinstance(trait, CombatTrait) and not group:
        group = trait.style.capitalize()
    level = standing.level(trait)
    label = f"{trait.name} {level + 1}" if 0 < level < trait.most else trait.name
    hint = trait.description + (" Needs the referee's leave." if trait.approval else "")
    return Option(trait.slug, label, hint, group=group, barred=barred)


def open_first(options: list[Option]) -> list[Option]:
    """Within each group, so that a phone's first screen has something to take."""
    groups = list(dict.fromkeys(option.group for option in options))
    return sorted(options, key=lambda option: (groups.index(option.group), bool(option.barred)))


def _fighting_first(tale: CodaTale, trait: Trait) -> list[str]:
    """The skills that an NPC would take a trait for: weapons for a weapon's trait."""
    martial = any(word in trait.about for word in ("weapon", "combat", "unarmed"))
    return [
        skills.title(tale.rules, name)
        for name in skills.known_names(tale.rules, tale.sheet)
        if (skill := tale.rules.find(Skill, name.skill))
        and (skill.combat if martial else skill.category == "academic")
    ]


def subject_of(tale: CodaTale, key: str, trait: Trait) -> Steps[str]:
    """What a trait is taken for, if it asks."""
    if not trait.about:
        return ""
    standing, title = Standing(tale.rules, tale.sheet), f"{trait.name}: {trait.about}?"
    if trait.answer:
        options, favoured = _skill_subjects(tale, standing, trait), _fighting_first(tale, trait)
        return (yield from Choose(f"{key}/skill", title, options, favoured=favoured))

    def account(values: Values) -> Ledger:
        barred = standing.barred(trait, values["about"])
        return Ledger(problems=[f"{trait.name} {barred}"] if barred else [])

    held = [each.about for each in tale.sheet.held(type(trait)).values() if each.slug == trait.slug]
    drafts = [UNNAMED, *(f"{UNNAMED} {number}" for number in range(2, 40))]
    answer = yield from Build(
        f"{key}/about",
        title,
        [Text("about", trait.about, required=True, suggestions=held)],
        text=trait.description,
        account=account,
        invent=lambda _: {"about": next(d for d in drafts if not standing.barred(trait, d))},
    )
    return str(answer["about"])


def one_trait(
    tale: CodaTale,
    key: str,
    title: str,
    traits: list[Trait],
    *,
    usual: tuple[str, ...] = (),
    declining: str = "",
    text: str = "",
) -> Steps[str]:
    """Take one of the traits, and give its name. With `usual`, the rest need the referee's leave.

    `declining` labels the choice of none, which gives a blank.
    """
    standing = Standing(tale.rules, tale.sheet)
    others = "With the referee's leave" if usual else ""
    options = [
        *(trait_option(tale, standing, each, "Usual") for each in traits if each.slug in usual),
        *(trait_option(tale, standing, each, others) for each in traits if each.slug not in usual),
    ]
    favoured = list(usual) or [trait.slug for trait in traits if not trait.approval]
    if declining or all(option.barred for option in options):
        options.insert(0, Option("none", declining or "None"))
        favoured += ["none"] * len(favoured)
    slug = yield from Choose(key, title, open_first(options), text=text, favoured=favoured)
    trait = next((each for each in traits if each.slug == slug), None)
    if trait is None:
        return ""
    about = yield from subject_of(tale, key, trait)
    acquire(tale.sheet, trait, about, tale.rules.options.rank_cap)
    return named(trait, about)


def _new_name(key: str, title: str, field: Text, taken: list[str]) -> Steps[str]:
    known = {tag(name) for name in taken}
    fresh = [name for name in field.suggestions if tag(name) not in known]

    def account(values: Values) -> Ledger:
        name = values[field.name]
        again = [f"You have {name} already."] if tag(name) in known else []
        return Ledger(problems=[*again, *name_problems(name)])

    answer = yield from Build(
        key,
        title,
        [replace(field, suggestions=fresh)],
        account=account,
        invent=lambda whim: {field.name: pick(whim, fresh or [f"Number {len(known) + 1}"])},
    )
    return str(answer[field.name])


def new_branch(tale: CodaTale, key: str, skill: Skill) -> Steps[SkillName]:
    taken = [each.branch for each in tale.sheet.skills.values() if each.skill == skill.slug]
    field = Text("branch", "Name", MOST_NAME, required=True, suggestions=skill.branches)
    branch = yield from _new_name(f"{key}/branch", f"A new {skill.name} skill", field, taken)
    return SkillName(skill.slug, branch)


def new_specialty(tale: CodaTale, key: str, name: SkillName) -> Steps[SkillName]:
    training, samples = tale.sheet.training(name), tale.rules.get(Skill, name.skill).specialties
    field = Text("specialty", "Specialty", MOST_NAME, required=True, suggestions=samples)
    title = f"A specialty in {skills.title(tale.rules, name)}"
    taken = listed(training.specialties if training else "")
    return name._replace(specialty=(yield from _new_name(f"{key}/specialty", title, field, taken)))


def join(tale: CodaTale, profession: Profession, key: str) -> Steps[str]:
    careers = tale.sheet.professions
    active = {row: career for row, career in careers.items() if career.active}
    if len(active) >= MOST_ACTIVE:
        options = [Option(row, tale.rules.name(Profession, c.slug)) for row, c in active.items()]
        text = f"Only {MOST_ACTIVE} can be active. You keep what this one taught you."
        left = yield from Choose(f"{key}/leave", "Which do you leave?", options, text=text)
        careers[left].active = False
    earlier = next((row for row, career in careers.items() if career.slug == profession.slug), "")
    served = careers.pop(earlier).advancements if earlier else 0
    add_row(careers, Career(slug=profession.slug, advancements=served))
    return f"the profession of {profession.name}"
