"""Spending picks on ranks and specialties: one form, for every phase."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from rules.engine.dice import Dice, pick, shuffled
from rules.engine.fields import Field, Option, Values
from rules.engine.prompts import Build, Choose, Ledger, Steps
from rules.engine.sheet import Fact
from rules.engine.time import counted
from rules.games.coda import skills
from rules.games.coda.choosing import name_problems
from rules.games.coda.creation.slots import (
    Slot,
    blank_fields,
    key_of,
    open_to_all,
    ranks_field,
    slots_of,
    specialty_field,
)
from rules.games.coda.kinds import Package, Skill
from rules.games.coda.naming import SkillName, listed, skill_name, tag
from rules.games.coda.sheet import CodaTale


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
        rules, sheet = self.tale.rules, self.tale.sheet
        given = [each.skill for each in (self.package.lessons if self.package else ())]
        held = [each.name for each in sheet.skills.values()]
        slots: dict[str, Slot] = {}
        for entry in map(skill_name, (*self.entries, *given)):
            skill = open_to_all(rules).get(entry.skill)
            if skill and skill.attributes[0] in sheet.scores:
                for slot in slots_of(skill, entry.branch, held):
                    slots.setdefault(slot.key, slot)
        return list(slots.values())

    @cached_property
    def _held(self) -> dict[str, int]:
        return {key_of(each.name): each.ranks for each in self.tale.sheet.skills.values()}

    def _room(self, name: SkillName) -> int:
        return max(
            min(self.most, self.tale.rules.options.rank_cap - self._held.get(key_of(name), 0)), 0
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
            values[key_of(name)] = min(lesson.ranks, self._room(name))
            if name.specialty and tag(name.specialty) not in self._known(name):
                values[f"{key_of(name)}-specialties"] = name.specialty
        return values

    def fields(self) -> list[Field]:
        """Ranks first, so that they stand side by side, then specialties and names of one's own."""
        ranks: list[Field] = []
        specialties: list[Field] = []
        own: list[Field] = []
        for slot in sorted(self.slots, key=lambda slot: slot.heading):
            if slot.blank:
                own += blank_fields(slot, self.most, self.specialties)
                continue
            # With a package, its own skills stay in view and the rest fold away.
            key, folded = slot.key, bool(self.package) and slot.key not in self.preset
            figures = self._held.get(key, 0), self._rooms[key], self.preset.get(key, 0)
            ranks.append(ranks_field(slot, *figures, folded))
            if self.specialties and slot.samples:
                specialties.append(specialty_field(slot, self.preset.get(f"{key}-specialties", "")))
        return [*ranks, *specialties, *own]

    def lessons(self, values: Values) -> Iterator[Lesson]:
        for slot in self.slots:
            ranks, text = values.get(slot.key, 0), values.get(f"{slot.key}-specialties", "")
            if ranks or text:
                branch = values.get(f"{slot.key}-name", slot.name.branch)
                yield Lesson(SkillName(slot.name.skill, branch), ranks, listed(text))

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
        cap, held = self.tale.rules.options.rank_cap, self._held
        keys = (slot.key for slot in self.slots if not slot.blank)
        return {key: max(min(self.most, cap - held.get(key, 0)), 0) for key in keys}

    def _roomy(self, values: Values) -> list[str]:
        return [key for key, room in self._rooms.items() if values.get(key, 0) < room]

    def invent(self, whim: Dice) -> Values:
        """A few skills learned well, and the mother tongue first of all."""
        values = dict(self.preset)
        left = self.budget - self.cost(self.lessons(values))
        roomy = self._roomy(values)
        tongue = [key for key in roomy if key == "language-native-tongue"]
        for key in dict.fromkeys([*tongue, *shuffled(whim, roomy)]):
            room = min(self._rooms[key] - values.get(key, 0), left)
            ranks = room if key in tongue else min(room, 1 + whim.roll(3))
            values[key], left = values.get(key, 0) + ranks, left - ranks
            if not left:
                break
        while left > 0 and (roomy := self._roomy(values)):
            key = pick(whim, roomy)
            values[key], left = values.get(key, 0) + 1, left - 1
        return values


def spend_picks(key: str, title: str, allowance: Allowance) -> Steps[str]:
    """Gives the skills learned, in words."""
    tale, cap = allowance.tale, allowance.tale.rules.options.rank_cap
    buys = "a rank or a specialty (commas between several)" if allowance.specialties else "a rank"
    limit = f"{allowance.most} ranks here and {cap}" if allowance.most < cap else f"{cap} ranks"
    free = " A skill's first specialty is free." * tale.rules.options.free_specialty
    others = "other skills" if allowance.package else "skills that you name yourself"
    more = f"Specialties and {others}" if allowance.specialties else others.capitalize()
    values = yield from Build(
        key,
        title,
        allowance.fields(),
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
