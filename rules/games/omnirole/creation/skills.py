"""Choosing skills from a list that can be searched, and then their levels."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from rules.engine.dice import Dice
from rules.engine.fields import Field, Number, Option, Text, Values
from rules.engine.prompts import Build, Pick, Steps
from rules.engine.rulebook import per_rulebook
from rules.engine.sheet import add_row
from rules.games.omnirole.costs import skill_costs
from rules.games.omnirole.creation.plans import PREREQUISITE_ENOUGH, guide, plan_levels
from rules.games.omnirole.kinds import Package, Skill
from rules.games.omnirole.options import Rules
from rules.games.omnirole.outlay import Cost, Improvement, Outlay, Visit
from rules.games.omnirole.prices import skill_cost
from rules.games.omnirole.sheet import OmniSheet, OmniTale, Training, skill_key
from rules.games.omnirole.trials import skill_title

MOST_AT_ONCE = 60
MOST_LEVEL = 99
USUAL = "the-package"
_RARE = "From another age: ask your referee"


def shelf(rules: Rules, skill: Skill) -> str:
    return skill.group if skill.suits(rules.options.tech_level) else _RARE


@per_rulebook
def shelved(rules: Rules) -> list[Skill]:
    return sorted(
        rules.all(Skill), key=lambda s: (shelf(rules, s) == _RARE, shelf(rules, s), s.name)
    )


@per_rulebook
def _prices(rules: Rules) -> dict[str, str]:
    return {
        skill.slug: " / ".join(str(skill_cost(skill, level)) for level in (5, 10, 15))
        for skill in rules.all(Skill)
    }


@per_rulebook
def _on_offer(rules: Rules) -> list[tuple[Skill, Option]]:
    def option(skill: Skill) -> Option:
        hint = f"{skill.description} Level 10 costs {skill_cost(skill, 10)}."
        return Option(skill.slug, skill.name, hint, group=shelf(rules, skill))

    return [(skill, option(skill)) for skill in shelved(rules)]


def _closed(sheet: OmniSheet, skill: Skill) -> str:
    if skill.literate and not sheet.alphabets:
        return f"{skill.name} needs reading and writing."
    return f"{skill.name} needs magery." if skill.magical and not sheet.magic.magery else ""


def lacking(rules: Rules, sheet: OmniSheet, skill: Skill, level: int) -> str:
    """Why a skill cannot stand at this level, if it cannot."""
    if closed := _closed(sheet, skill):
        return closed
    needed = min(level, PREREQUISITE_ENOUGH)
    for slug in skill.requires:
        if not any(row.skill == slug and row.level >= needed for row in sheet.skills.values()):
            return f"{skill.name} {level} needs {rules.name(Skill, slug)} {needed}."
    return ""


def _with_prerequisites(rules: Rules, rows: list[Training], wanted: Training) -> None:
    skill = rules.get(Skill, wanted.skill)
    taken = {row.specialty for row in rows if row.skill == skill.slug}
    untaken = (name for name in skill.specialties if name not in taken)
    wanted.specialty = wanted.specialty or next(untaken, "")
    rows.append(wanted)
    for slug in skill.requires:
        if all(row.skill != slug for row in rows):
            _with_prerequisites(rules, rows, Training(skill=slug, level=wanted.level))


def _suggest(rules: Rules, rows: list[Training], taught: dict[str, str]) -> None:
    for slug, specialty in taught.items():
        if all(row.skill != slug for row in rows):
            _with_prerequisites(rules, rows, Training(skill=slug, specialty=specialty))


def _fields(rules: Rules, rows: list[Training]) -> Iterator[Field]:
    for row, name in zip(rows, _names(rows), strict=True):
        skill = rules.get(Skill, row.skill)
        most, note = rules.options.skill_cap, _prices(rules)[skill.slug]
        yield Number(name, skill.name, 0, most, default=row.level, help=note)
        if skill.specialties:
            label, names = f"{skill.name}: specialisation", skill.specialties
            yield Text(f"{name}:in", label, 60, default=row.specialty, suggestions=names)


def _names(rows: list[Training]) -> list[str]:
    """A form's name for each row: its skill, and a count after the first."""
    seen: Counter[str] = Counter()
    names = []
    for row in rows:
        seen[row.skill] += 1
        names.append(row.skill if seen[row.skill] == 1 else f"{row.skill}:{seen[row.skill]}")
    return names


def _learn(rows: list[Training], values: Values, sheet: OmniSheet) -> None:
    sheet.skills = {}
    for row, name in zip(rows, _names(rows), strict=True):
        if values[name]:
            changed = {"level": values[name], "specialty": values.get(f"{name}:in", "")}
            add_row(sheet.skills, row.model_copy(update=changed))


def _raise(skill: str, specialty: str, level: int, sheet: OmniSheet) -> None:
    key = skill_key(skill, specialty)
    if row := next((row for row in sheet.skills.values() if row.key == key), None):
        row.level = level
    else:
        add_row(sheet.skills, Training(skill=skill, specialty=specialty, level=level))


class Skills(Outlay):
    slug, title, rank = "skills", "Skills", 60
    hint = "Weapons, crafts, learning and the rest."

    def costs(self, rules: Rules, sheet: OmniSheet) -> Iterable[Cost]:
        for row, points in skill_costs(rules, sheet.skills.values()):
            yield Cost(f"{skill_title(rules, row.skill, row.specialty)} {row.level}", points)

    def problems(self, rules: Rules, sheet: OmniSheet) -> Iterable[str]:
        seen = set()
        for row in sheet.skills.values():
            if (skill := rules.find(Skill, row.skill)) is None:
                continue
            if lack := lacking(rules, sheet, skill, row.level):
                yield lack
            if skill.specialties and not row.specialty:
                yield f"{skill.name} needs a specialisation."
            elif (name := (row.skill, row.specialty.lower())) in seen:
                yield f"{skill_title(rules, row.skill, row.specialty)} is there twice."
            else:
                seen.add(name)

    def _taught(self, tale: OmniTale) -> dict[str, str]:
        """The guiding package's skills that can be learnt here, with their specialisations."""
        rules, sheet = tale.rules, tale.sheet
        offered = {skill.slug: skill for skill in rules.all(Skill)}
        return {
            each.skill: each.specialty
            for each in guide(rules, sheet).skills
            if (skill := offered.get(each.skill))
            and skill.suits(rules.options.tech_level)
            and not _closed(sheet, skill)
        }

    def steps(self, tale: OmniTale, visit: Visit) -> Steps[None]:
        rules, sheet = tale.rules, tale.sheet
        rows, taught = [row.model_copy() for row in sheet.skills.values()], self._taught(tale)
        suggesting = bool(sheet.package and not rows)
        if suggesting:
            _suggest(rules, rows, taught)
        known = {row.skill for row in rows}
        options = [
            replace(option, barred=closed) if (closed := _closed(sheet, skill)) else option
            for skill, option in _on_offer(rules)
            if skill.specialties or skill.slug not in known
        ]
        if sheet.package and taught and known.isdisjoint(taught):
            # A race's own skills, or an earlier visit, kept the package from filling the list.
            label = f"All the skills of the {rules.name(Package, sheet.package)} package"
            hint = ", ".join(rules.name(Skill, slug) for slug in taught)
            options.insert(0, Option(USUAL, label, f"{hint}.", group="Suggested"))
        listed = ", ".join(rules.name(Skill, row.skill) for row in rows)
        picked = yield from Pick(
            f"{visit.key}/pick",
            "Add skills",
            options,
            0,
            MOST_AT_ONCE,
            text=f"On your list: {listed}. " * bool(rows)
            + "Search by name or by use, and tick what you want. Levels come next.",
            favoured=[slug for slug in taught if slug not in known],
        )
        if USUAL in picked:
            suggesting = True
            _suggest(rules, rows, taught)
        for slug in (each for each in picked if each != USUAL):
            if slug in known or all(row.skill != slug for row in rows):
                specialty = "" if slug in known else taught.get(slug, "")
                _with_prerequisites(rules, rows, Training(skill=slug, specialty=specialty, level=1))
        if rows:
            yield from self._levels(tale, visit, rows, suggesting=suggesting)

    def _levels(
        self, tale: OmniTale, visit: Visit, rows: list[Training], *, suggesting: bool
    ) -> Steps[None]:
        rules, names, held = tale.rules, _names(rows), list(tale.sheet.skills.values())
        counts = Counter(row.skill for row in rows)
        # Specialisations of one skill change each other's price, so a plan leaves them be.
        plain = [rules.get(Skill, row.skill) for row in rows if counts[row.skill] == 1]
        before = dict(zip(names, (row.level for row in held), strict=False))
        if suggesting:
            # The package leads, so that a dwarf warrior is no better at mining than with a sword.
            plain.sort(key=lambda skill: skill.slug in before)

        def planned(whim: Dice | None) -> dict[str, int]:
            return dict.fromkeys(names, 0) | plan_levels(
                rules, plain, before, visit.allowance, whim
            )

        if suggesting:
            for row, level in zip(rows, planned(None).values(), strict=True):
                row.level = max(row.level, level)
        values = yield from Build(
            f"{visit.key}/levels",
            "Skill levels",
            list(_fields(rules, rows)),
            text="Each level adds 5 to the check. Level 0 drops a skill. Beneath each "
            "are its prices at levels 5, 10 and 15.",
            account=lambda values: visit.ledger(partial(_learn, rows, values)),
            invent=planned,
        )
        _learn(rows, values, tale.sheet)

    def improvements(self, rules: Rules, sheet: OmniSheet) -> Iterable[Improvement]:
        mine = {row.key: row for row in sheet.skills.values() if row.level < MOST_LEVEL}
        for row in mine.values():
            if skill := rules.find(Skill, row.skill):
                yield self._step(rules, sheet, skill, row.specialty, "Your skills")
        known = {row.key for row in sheet.skills.values()}
        for skill in shelved(rules):
            for specialty in skill.specialties or [""]:
                if skill_key(skill.slug, specialty) not in known:
                    yield self._step(rules, sheet, skill, specialty, shelf(rules, skill))

    def _step(
        self, rules: Rules, sheet: OmniSheet, skill: Skill, specialty: str, group: str
    ) -> Improvement:
        key = skill_key(skill.slug, specialty)
        kin = [row for row in sheet.skills.values() if row.skill == skill.slug]
        level = max((r.level if r.key == key else (r.level + 1) // 2 for r in kin), default=0)
        return Improvement(
            key,
            f"{skill_title(rules, skill.slug, specialty)} {level + 1}",
            skill_cost(skill, level + 1) - skill_cost(skill, level),
            partial(_raise, skill.slug, specialty, level + 1),
            group=group,
            barred=lacking(rules, sheet, skill, level + 1),
            skill=True,
        )
