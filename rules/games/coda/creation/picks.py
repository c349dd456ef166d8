"""Spending picks on ranks and specialties: one form, for every phase."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from rules.engine.dice import Dice, pick, shuffled
from rules.engine.fields import Field, Number, Option, Text, Values
from rules.engine.prompts import Build, Choose, Ledger, Steps
from rules.engine.sheet import Fact
from rules.engine.time import counted
from rules.games.coda import skills
from rules.games.coda.choosing import MOST_NAME, name_problems
from rules.games.coda.kinds import Package, Skill
from rules.games.coda.naming import SkillName, listed, skill_name, tag
from rules.games.coda.sheet import CodaTale


class Slot(NamedTuple):
    """A line of the form. One that is `blank` asks for the skill's name too."""

    skill: Skill
    name: SkillName
    key: str
    blank: bool = False


@dataclass(frozen=True)
class Lesson:
    name: SkillName
    ranks: int
    specialties: list[str]


@dataclass
class Allowance:
    """`budget` picks among the skills on a list, with at most `most` ranks in each."""

    tale: CodaTale
    entries: Sequence[str]
    budget: int
    most: int
    package: Package | None = None
    specialties: bool = True

    @cached_property
    def slots(self) -> list[Slot]:
        offered = {s.slug: s for s in skills.open_skills(self.tale.rules, self.tale.sheet)}
        given = [skill_name(each.skill) for each in (self.package.lessons if self.package else ())]
        slots: dict[str, Slot] = {}
        for entry in (*map(skill_name, self.entries), *given):
            if skill := offered.get(entry.skill):
                for slot in self._slots_of(skill, entry):
                    slots.setdefault(slot.key, slot)
        return list(slots.values())

    def _slots_of(self, skill: Skill, entry: SkillName) -> Iterator[Slot]:
        names = [SkillName(skill.slug, entry.branch)]
        if skill.branches and not entry.branch:
            held = (each.name for each in self.tale.sheet.skills.values())
            names = [*(name for name in held if name.skill == skill.slug), *skills.samples(skill)]
            for number in range(1, 4 if skill.native else 2):
                yield Slot(skill, SkillName(skill.slug), f"own-{skill.slug}-{number}", blank=True)
        for name in names:
            yield Slot(skill, name, _key(name))

    @cached_property
    def _held(self) -> dict[str, int]:
        return {_key(each.name): each.ranks for each in self.tale.sheet.skills.values()}

    def _room(self, name: SkillName) -> int:
        return max(
            min(self.most, self.tale.rules.options.rank_cap - self._held.get(_key(name), 0)), 0
        )

    def _known(self, name: SkillName) -> set[str]:
        training = self.tale.sheet.training(name)
        return {tag(each) for each in listed(training.specialties if training else "")}

    @cached_property
    def preset(self) -> Values:
        """The package, as far as the caps leave room for it."""
        values: Values = {}
        for lesson in self.package.lessons if self.package else ():
            name = skill_name(lesson.skill)
            values[_key(name)] = min(lesson.ranks, self._room(name))
            if name.specialty and tag(name.specialty) not in self._known(name):
                values[f"{_key(name)}-specialties"] = name.specialty
        return values

    def _heading(self, slot: Slot) -> str:
        """A skill that asks more than its ranks has a line to itself."""
        if slot.blank:
            return f"{slot.skill.name}: your own, no. {slot.key[-1]}"
        alone = self.specialties and slot.skill.specialties
        return skills.title(self.tale.rules, slot.name) if alone else slot.skill.name

    def fields(self) -> Iterator[Field]:
        for slot in self.slots:
            yield from _slot_fields(
                slot.key,
                slot.name.branch or slot.skill.name,
                self._heading(slot),
                slot.skill.specialties if self.specialties else (),
                blank=slot.blank,
                held=self._held.get(slot.key, 0),
                room=self._rooms.get(slot.key, self.most),
                ranks=self.preset.get(slot.key, 0),
                specialty=self.preset.get(f"{slot.key}-specialties", ""),
                # With a package, its own skills stay in view and the rest fold away.
                folded=slot.blank or (bool(self.package) and slot.key not in self.preset),
            )

    def lessons(self, values: Values) -> Iterator[Lesson]:
        for slot in self.slots:
            ranks, text = values.get(slot.key, 0), values.get(f"{slot.key}-specialties", "")
            if ranks or text:
                branch = values.get(f"{slot.key}-name", slot.name.branch)
                yield Lesson(SkillName(slot.skill.slug, branch), ranks, listed(text))

    def cost(self, lessons: Iterable[Lesson]) -> int:
        free = self.tale.rules.options.free_specialty
        return sum(
            each.ranks
            + len(each.specialties)
            - bool(free and each.specialties and not self._known(each.name))
            for each in lessons
        )

    def _problems(self, lesson: Lesson, repeated: bool) -> Iterator[str]:
        rules, name = self.tale.rules, lesson.name
        title = skills.title(rules, name)
        if rules.get(Skill, name.skill).branches:
            yield from name_problems(name.branch) if name.branch else [f"Name the {title} skill."]
        if repeated:
            yield f"{title} is on the form twice."
        if lesson.ranks > self._room(name):
            yield f"{title} has room for {counted(self._room(name), 'rank')}."
        if lesson.specialties and not lesson.ranks + self.tale.sheet.ranks(name):
            yield f"A specialty in {title} needs a rank first."
        for specialty in lesson.specialties:
            yield from name_problems(specialty)
            if tag(specialty) in self._known(name):
                yield f"You have {title} ({specialty}) already."

    def ledger(self, values: Values) -> Ledger:
        lessons = list(self.lessons(values))
        keys = [each.name.key for each in lessons]
        problems = [p for e in lessons for p in self._problems(e, keys.count(e.name.key) > 1)]
        left = self.budget - self.cost(lessons)
        if left < 0:
            problems.append(f"That is {counted(-left, 'pick')} more than your {self.budget}.")
        elif left and self._roomy(values):
            problems.append(f"Spend {counted(left, 'more pick')}.")
        facts = [Fact("Picks spent", str(self.budget - left)), Fact("Picks left", str(left))]
        return Ledger(facts, list(dict.fromkeys(problems)))

    @cached_property
    def _rooms(self) -> dict[str, int]:
        return {slot.key: self._room(slot.name) for slot in self.slots if not slot.blank}

    def _roomy(self, values: Values) -> list[str]:
        return [key for key, room in self._rooms.items() if values.get(key, 0) < room]

    def invent(self, whim: Dice) -> Values:
        """A few skills learned well, and the mother tongue first of all."""
        values = dict(self.preset)
        left = self.budget - self.cost(self.lessons(values))
        tongue = [key for key in self._roomy(values) if key == "language-native-tongue"]
        for key in dict.fromkeys([*tongue, *shuffled(whim, self._roomy(values))]):
            room = min(self._rooms[key] - values.get(key, 0), left)
            ranks = room if key in tongue else min(room, 1 + whim.roll(3))
            values[key], left = values.get(key, 0) + ranks, left - ranks
            if not left:
                break
        while left > 0 and (roomy := self._roomy(values)):
            key = pick(whim, roomy)
            values[key], left = values.get(key, 0) + 1, left - 1
        return values


@lru_cache(maxsize=4096)
def _slot_fields(
    key: str,
    label: str,
    group: str,
    samples: tuple[str, ...],
    *,
    blank: bool,
    held: int,
    room: int,
    ranks: int,
    specialty: str,
    folded: bool,
) -> list[Field]:
    """Kept, because every NPC made fills in much the same forms."""
    common: dict[str, Any] = {"group": group, "folded": folded}
    note = f"You have {held} already." if held else ""
    fields: list[Field] = [
        Number(key, f"{label} ranks", 0, room, default=ranks, help=note, **common)
    ]
    if blank:
        fields.insert(0, Text(f"{key}-name", f"Another {label}", MOST_NAME, **common))
    if samples:
        name, label = f"{key}-specialties", f"{label} specialties"
        fields.append(Text(name, label, default=specialty, suggestions=samples, **common))
    return fields


@lru_cache(maxsize=4096)
def _key(name: SkillName) -> str:
    return f"{name.skill}-{tag(name.branch)}".rstrip("-")


def spend_picks(key: str, title: str, allowance: Allowance) -> Steps[str]:
    """Gives the skills learned, in words."""
    tale, cap = allowance.tale, allowance.tale.rules.options.rank_cap
    buys = "a rank or a specialty (commas between several)" if allowance.specialties else "a rank"
    limit = f"{allowance.most} ranks here and {cap}" if allowance.most < cap else f"{cap} ranks"
    free = " A skill's first specialty is free." * tale.rules.options.free_specialty
    more = "Other skills" if allowance.package else "Skills that you name yourself"
    values = yield from Build(
        key,
        title,
        list(allowance.fields()),
        text=f"You have {counted(allowance.budget, 'pick')}, and each buys {buys}. "
        f"A skill takes at most {limit} in all.{free} {more} are under More.",
        account=allowance.ledger,
        invent=allowance.invent,
    )
    lessons = list(allowance.lessons(values))
    for lesson in lessons:
        skills.learn(tale.sheet, lesson.name, lesson.ranks)
        for specialty in lesson.specialties:
            skills.learn(tale.sheet, lesson.name._replace(specialty=specialty))
    return ", ".join(skills.title(tale.rules, each.name) for each in lessons) or "nothing new"


def choose_package(tale: CodaTale, key: str, packages: Iterable[Package]) -> Steps[Package | None]:
    offered = [each for each in packages if each.era in (None, tale.rules.options.era)]
    options = [
        Option(p.slug, p.name, f"{p.description} {', '.join(each.skill for each in p.lessons)}.")
        for p in offered
    ]
    slug = yield from Choose(
        key,
        "Start from a package?",
        [*options, Option("own", "Build my own", "Spend every pick yourself.")],
        text="A package fills in the next form, where you can still change it.",
        favoured=[each.slug for each in offered],
    )
    return tale.rules.find(Package, slug)
