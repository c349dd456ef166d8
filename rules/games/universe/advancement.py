"""Raising a skill with its Experience Points, and what time and the referee award."""

from rules.engine.dice import Dice, pick
from rules.engine.errors import RuleError
from rules.engine.fields import Number, Option, Values
from rules.engine.generators import entry_choice
from rules.engine.prompts import Build, Choose, Ledger, Pick, Roll, Steps
from rules.engine.sheet import Fact
from rules.games.universe import experience, habitat
from rules.games.universe.kinds import Environ, Gravity, Languages, Skill, SubSkill
from rules.games.universe.options import Rules
from rules.games.universe.sheet import MENTAL_POWER, PURSE, UniverseProcedure, UniverseTale

HIGHEST_SUB_SKILL = 9
OTHER_ALPHABETS_FROM = 3
MOST_AWARDED = 20

IMPROVE, AWARD = "improve", "award"


def sub_skills(rules: Rules, skill: str) -> list[SubSkill]:
    return [each for each in rules.all(SubSkill) if each.skill == skill]


def sub_skill_points(level: int) -> int:
    return level * (level + 1) // 2


def what_levels_bring(tale: UniverseTale, skill: Skill) -> Steps[None]:
    """Ask for any sub-skill points and languages that the skill's level has not yet been paid."""
    if skill.category == "vehicle":
        yield from _share_points(tale, skill)
    elif skill.slug == "linguistics":
        yield from _learn_languages(tale)


def _share_points(tale: UniverseTale, skill: Skill) -> Steps[None]:
    sheet, kinds = tale.sheet, sub_skills(tale.rules, skill.slug)
    held = {each.slug: sheet.sub_skills.get(each.slug, 0) for each in kinds}
    room = {slug: max(HIGHEST_SUB_SKILL - level, 0) for slug, level in held.items()}
    points = min(sub_skill_points(sheet.level(skill.slug)) - sum(held.values()), sum(room.values()))
    if points <= 0:
        return

    def account(spent: Values) -> Ledger:
        left = points - sum(spent.values())
        return Ledger([Fact("Points left", str(left))], [f"Share out {points}."] * bool(left))

    def invent(whim: Dice) -> Values:
        spent: list[str] = []
        for _ in range(points):
            spent.append(pick(whim, [s for s in (*room, *spent * 6) if spent.count(s) < room[s]]))
        return {slug: spent.count(slug) for slug in room}

    fields = [
        Number(e.slug, e.name, 0, min(room[e.slug], points), help=f"Now {held[e.slug]}.")
        for e in kinds
    ]
    spent = yield from Build(
        f"sub-skills/{skill.slug}",
        f"{skill.name}: which kinds?",
        fields,
        text="Each point is a level with one kind of vehicle that you have been using.",
        account=account,
        invent=invent,
    )
    for slug, levels in spent.items():
        if levels:
            sheet.sub_skills[slug] = sheet.sub_skills.get(slug, 0) + levels


def _learn_languages(tale: UniverseTale) -> Steps[None]:
    sheet, lists = tale.sheet, tale.rules.all(Languages)
    known = [name.strip() for name in sheet.languages.split(",") if name.strip()]
    level = sheet.level("linguistics")
    hard = [name for each in lists for name in each.others if level >= OTHER_ALPHABETS_FROM]
    names = dict.fromkeys([*(name for each in lists for name in each.roman), *hard])
    options = [Option(name, name) for name in names if name not in known]
    count = min(level - len(known), len(options))
    if count > 0:
        text = "Everyone speaks Universal. Each level of Linguistics adds another."
        picked = yield from Pick("languages", "Languages", options, count, count, text=text)
        sheet.languages = ", ".join([*known, *picked])


def _improve(tale: UniverseTale) -> Steps[None]:
    sheet, skill = tale.sheet, tale.rules.get(Skill, tale.argument)
    if not experience.is_due(sheet, skill):
        raise RuleError(f"{skill.name} is not ready to rise.")
    left = sheet.experience.pop(skill.slug) - experience.cost(sheet, skill.slug)
    sheet.skills[skill.slug] = sheet.level(skill.slug) + 1
    if left and experience.can_learn(sheet, skill):
        sheet.experience[skill.slug] = left
    tale.tell(f"{skill.name} rises to level {sheet.level(skill.slug)}.")
    yield from what_levels_bring(tale, skill)


def _tell_all(tale: UniverseTale, sentences: list[str]) -> None:
    for sentence in sentences or ["No experience comes of it."]:
        tale.tell(sentence)


def _points(tale: UniverseTale) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    skills = sorted(
        (skill for skill in rules.all(Skill) if experience.can_learn(sheet, skill)),
        key=lambda skill: skill.name,
    )
    fields = [
        entry_choice("skill", "Skill", skills),
        Number("points", "Points", 1, MOST_AWARDED, default=1),
    ]
    text = "One award never takes a skill past its next level."
    given = yield from Build("points", "Experience Points", fields, text=text)
    slug = given["skill"]
    wanted = experience.cost(sheet, slug) - sheet.experience.get(slug, 0)
    points = min(given["points"], wanted)
    _tell_all(tale, experience.award(rules, sheet, slug, points) if points > 0 else [])


def _environ(tale: UniverseTale) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    fields = [entry_choice("environ", "Environ", rules.all(Environ))]
    slug = (yield from Build("environ", "Where was the week spent?", fields))["environ"]
    habitat.raise_environ(sheet, slug)
    tale.tell(f"{rules.name(Environ, slug)} is at level {sheet.environs[slug]}.")


def _gravity(tale: UniverseTale) -> Steps[None]:
    sheet = tale.sheet
    options = [Option(g.slug, g.name, f"{g.low:g} to {g.high:g}G") for g in tale.rules.all(Gravity)]
    slug = yield from Choose("gravity", "Under which gravity?", options)
    level = sheet.gravities[slug] = min(sheet.gravities.get(slug, 0) + 1, habitat.HIGHEST_GRAVITY)
    tale.tell(f"{tale.rules.name(Gravity, slug)} gravity is at level {level}.")


def _driving(tale: UniverseTale) -> Steps[None]:
    rules = tale.rules
    options = [Option(s.slug, s.name) for s in rules.all(Skill) if s.category == "vehicle"]
    skill = rules.get(Skill, (yield from Choose("vehicle", "What was driven?", options)))
    roll = yield from Roll("safe-driving", "Thirty safe hours", "d100")
    lucky = experience.shows(roll, skill.digits)
    _tell_all(tale, experience.award(rules, tale.sheet, skill.slug) if lucky else [])


def _award(tale: UniverseTale) -> Steps[None]:
    sheet = tale.sheet
    options = [
        Option("points", "Experience Points", "From a teacher, a space battle or a good plan."),
        Option("environ", "A week in the wild", "One level in that environ, up to 6."),
        Option("urban", "A week in a city", "One level of Urban, up to 6."),
        Option("gravity", "Eight weeks in one gravity", "One level in it, up to 5."),
        Option("driving", "Thirty hours of safe driving", "A roll for an Experience Point."),
    ]
    if sheet.mind_lost or sheet.psionics_lost:
        options.append(Option("mind", "A month at a psionic institute", "A point of Mental Power."))
    if sheet.pension:
        options.append(Option("pension", "A year’s pension", PURSE.show(sheet.pension)))
    choice = yield from Choose("award", "What has the referee awarded?", options)
    asking = {"points": _points, "environ": _environ, "gravity": _gravity, "driving": _driving}
    if choice in asking:
        yield from asking[choice](tale)
    elif choice == "urban":
        sheet.urban = min(sheet.urban + 1, habitat.HIGHEST_URBAN)
        tale.tell(f"Urban is at level {sheet.urban}.")
    elif choice == "mind":
        sheet.mind_lost = max(sheet.mind_lost - 1, 0)
        sheet.psionics_lost &= sheet.mind_lost > 0
        tale.tell(f"Mental Power is back to {sheet.current(MENTAL_POWER)}.")
    else:
        sheet.money += sheet.pension
        tale.tell(f"The pension pays {PURSE.show(sheet.pension)}.")


PROCEDURES = {
    IMPROVE: UniverseProcedure("Raise a skill", _improve, "changes"),
    AWARD: UniverseProcedure("Take an award", _award, "changes"),
}
