"""The competencies that a period's work brings, taken from a list or freely typed."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from rules.engine.dice import Dice, pick
from rules.engine.fields import Choice, Field, Option, Text, Values
from rules.engine.prompts import Build, Ledger, Steps
from rules.engine.sheet import Fact, add_row
from rules.engine.time import counted
from rules.engine.wording import listed
from rules.games.aspects import tree
from rules.games.aspects.creation.telling import HeroTale, in_turn
from rules.games.aspects.hero import Competency
from rules.games.aspects.kinds import KnowledgeArea


def practise(tale: HeroTale, period: int, nearest: list[str]) -> Steps[None]:
    """`nearest` holds the knowledge areas closest to this period's work, closest first."""
    rules, hero = tale.rules, tale.sheet
    slots = range(1, rules.options.period_competencies + 1)
    if not slots or not hero.skills:
        return
    areas = dict.fromkeys([*nearest, *tree.known_areas(rules, hero)])
    practice = _Practice(tale, slots, [area for area in areas if area in hero.skills])
    values = yield from Build(
        f"period-{period}/competencies",
        f"What does {hero.name} get good at?",
        list(practice.fields()),
        text="A competency is a knowledge area put to real work, and its level adds to the "
        f"area's. This period gives {counted(len(slots), 'level')}, each in a different one.",
        account=practice.ledger,
        invent=practice.invent,
    )
    names = [practice.gain(area, name) for area, name in practice.chosen(values)]
    wording = in_turn(
        tale,
        "Long days of practice went into {}.",
        "Whatever hours were left over went to {}.",
        "Need, the sternest of teachers, gave lessons in {}.",
        "In fair weather and foul, the work on {} went on.",
    )
    tale.tell(wording.format(listed(names)))


@dataclass(frozen=True)
class _Practice:
    """An option's value is `area:name`. With no name, it stands for one that is typed."""

    tale: HeroTale
    slots: range
    areas: list[str]

    def fields(self) -> Iterator[Field]:
        options = [option for area in self.areas for option in self._options(area)]
        ready = [o.value for o in options if not o.barred and not o.value.endswith(":")]
        for slot in self.slots:
            group = f"Competency {slot}"
            default = ready[slot - 1] if slot <= len(ready) else f"{self.areas[0]}:"
            yield Choice(f"competency-{slot}", group, options, default=default, group=group)
            yield Text(
                f"own-{slot}",
                "Or name your own",
                60,
                help="It belongs to the knowledge area of the choice above.",
                group=group,
            )

    def chosen(self, values: Values) -> list[tuple[str, str]]:
        chosen = []
        for slot in self.slots:
            area, _, name = values[f"competency-{slot}"].partition(":")
            chosen.append((area, values[f"own-{slot}"] or name))
        return chosen

    def ledger(self, values: Values) -> Ledger:
        facts, problems, seen = [], [], set()
        for area, name in self.chosen(values):
            area_name = self.tale.rules.name(KnowledgeArea, area)
            if not name:
                problems.append(f"Type a name for your own competency in {area_name}.")
            elif (area, name.casefold()) in seen:
                problems.append(f"{name} can gain only one level in a period.")
            elif limit := self._barred(area, name):
                problems.append(f"{name}: {limit}")
            else:
                facts.append(Fact(f"{name} ({area_name})", f"Level {self._level(area, name) + 1}"))
            seen.add((area, name.casefold()))
        return Ledger(facts, problems)

    def invent(self, whim: Dice) -> Values:
        likely = []
        for place, area in enumerate(self.areas):
            names = [name for name in self._names(area) if not self._barred(area, name)]
            # Each area enters with a few names only, or those with long lists would win always.
            sample = [pick(whim, names) for _ in range(2)] if names else []
            held = [name for name in names if self._level(area, name)]
            likely += [(area, name) for name in sample + held * 2] * max(1, 6 - 2 * place)
        values: Values = {}
        spare = self._spare_names(self.areas[0])
        for slot in self.slots:
            area, name = chosen = pick(whim, likely) if likely else (self.areas[0], next(spare))
            likely = [each for each in likely if each != chosen]
            offered = name in self._names(area)
            values[f"competency-{slot}"] = f"{area}:{name if offered else ''}"
            values[f"own-{slot}"] = "" if offered else name
        return values

    def gain(self, area: str, name: str) -> str:
        hero = self.tale.sheet
        if held := self._held(area, name):
            held.level += 1
            return held.name
        add_row(hero.competencies, Competency(name=name, area=area, tech_level=hero.tech_level))
        return name

    def _options(self, area: str) -> Iterator[Option]:
        group = self.tale.rules.name(KnowledgeArea, area)
        for name in self._names(area):
            level, barred = self._level(area, name), self._barred(area, name)
            label = f"{name} (to level {level + 1})" if level and not barred else name
            yield Option(f"{area}:{name}", label, group=group, barred=barred)
        yield Option(f"{area}:", f"Something else in {group}", group=group)

    def _names(self, area: str) -> list[str]:
        """The competencies that the hero has in an area, then the typical ones."""
        rules, hero = self.tale.rules, self.tale.sheet
        entry = rules.find(KnowledgeArea, area)
        typical = entry.competencies_at(hero.native_tech_level(rules)) if entry else []
        names = {each.name.casefold(): each.name for each in hero.competencies_in(area).values()}
        for name in typical:
            names.setdefault(name.casefold(), name)
        return list(names.values())

    def _spare_names(self, area: str) -> Iterator[str]:
        """For a hero who has learned all the typical competencies that there are."""
        names = (f"Trade Secret {number}" for number in count(1))
        return (name for name in names if not self._held(area, name))

    def _held(self, area: str, name: str) -> Competency | None:
        held = self.tale.sheet.competencies_in(area).values()
        return next((each for each in held if each.name.casefold() == name.casefold()), None)

    def _level(self, area: str, name: str) -> int:
        held = self._held(area, name)
        return held.level if held else 0

    def _barred(self, area: str, name: str) -> str:
        level, highest = self._level(area, name), self.tale.rules.options.highest_competency
        if level >= highest:
            return f"A new hero's competencies stop at level {highest}."
        if level > self.tale.sheet.skills[area]:
            return "A competency can be at most one level above its knowledge area."
        return ""
