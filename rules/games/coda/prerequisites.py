"""Whether a character may take a trait, and taking it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache

from rules.engine.sheet import add_row
from rules.games.coda import skills, vitals
from rules.games.coda.effects import traits_of
from rules.games.coda.kinds import Ability, Edge, Reaction, Skill, Trait
from rules.games.coda.naming import CHOSEN, skill_name, tag
from rules.games.coda.options import Rules
from rules.games.coda.sheet import MOST_RANKS, CodaSheet, Held

_NEED = re.compile(r"(?:([0-9]{1,3}) × )?(.*?)(?: ([0-9]{1,3})\+)?", re.DOTALL)


@lru_cache(maxsize=1024)
def alternatives(need: str) -> list[tuple[int, str, int]]:
    """Each way to meet a prerequisite: how many, of what, and how high."""
    matches = filter(None, map(_NEED.fullmatch, need.split(" or ")))
    return [(int(each[1] or 1), tag(each[2]), int(each[3] or 1)) for each in matches]


class Standing:
    """Everything that a prerequisite can ask about one character, as it is now."""

    def __init__(self, rules: Rules, sheet: CodaSheet) -> None:
        self._rules, self._sheet = rules, sheet
        self._traits = list(traits_of(rules, sheet))
        self._names = {trait.name for trait, _ in self._traits}
        self._shunned = {name for t, _ in self._traits for name in (*t.excludes, *t.clashes)}

    def _values(self, name: str) -> Sequence[int]:
        """Only what is asked for is worked out, as most prerequisites name a score or a trait."""
        rules, sheet = self._rules, self._sheet
        if name in sheet.scores:
            return [sheet.scores[name]]
        if rules.find(Reaction, name):
            return [vitals.reaction(rules, sheet, name)]
        if name == "renown":
            return [vitals.renown(rules, sheet)]
        return self._has.get(name, ())

    @cached_property
    def _has(self) -> dict[str, list[int]]:
        has, sheet = defaultdict(list), self._sheet
        served = ((f"{c.slug}-advancements", c.advancements) for c in sheet.professions.values())
        for name, value in (("advancements", sheet.advancements), *served, *self._levels()):
            has[name].append(value)
        for each in sheet.skills.values():
            if skill := self._rules.find(Skill, each.skill):
                for name in skills.names_of(skill, each):
                    has[name].append(each.ranks)
        return has

    def _levels(self) -> Iterator[tuple[str, int]]:
        for trait, held in self._traits:
            yield tag(trait.name), held.level
            if isinstance(trait, Ability):
                yield from [(f"{trait.profession}-abilities", 1)] * held.level

    def unmet(self, needs: Iterable[str]) -> str:
        """Why the prerequisites bar the way, if they do."""
        missing = [need for need in needs if not self._meets(need)]
        return f"needs {' and '.join(missing)}." if missing else ""

    def _meets(self, need: str) -> bool:
        for count, name, least in alternatives(need):
            if len([value for value in self._values(name) if value >= least]) >= count:
                return True
        return False

    def conflict(self, trait: Trait, about: str = "") -> str:
        if not (trait.excludes or trait.clashes or trait.name in self._shunned):
            return ""
        for other, held in self._traits:
            if other.name in trait.excludes or trait.name in other.excludes:
                return f"cannot go with {other.name}."
            clash = other.name in trait.clashes or trait.name in other.clashes
            if clash and about and tag(about) == tag(held.about):
                return f"cannot go with {other.name} for {held.about}."
        return ""

    def level(self, trait: Trait, about: str = "") -> int:
        if trait.name not in self._names:
            return 0
        return sum(
            held.level
            for other, held in self._traits
            if other.name == trait.name
            and other.kind == trait.kind
            and tag(held.about) == tag(about)
        )

    def barred(self, trait: Trait, about: str = "") -> str:
        """Why it cannot be taken or upgraded. Before its subject is known, only what is certain."""
        level = self.level(trait, about)
        if level >= trait.most:
            return "already taken." if trait.most == 1 else f"goes no higher than {trait.most}."
        limit = trait.limited_by if isinstance(trait, Edge) else ""
        needs = (*trait.needs, f"{limit} {level + 1}+") if limit else trait.needs
        return (self.unmet(needs) if needs else "") or self.conflict(trait, about)


def acquire(sheet: CodaSheet, trait: Trait, about: str = "", cap: int = MOST_RANKS) -> None:
    """Take or upgrade a trait, with the attribute or the ranks, up to `cap`, that it brings."""
    rows = sheet.held(type(trait))
    for held in rows.values():
        if held.slug == trait.slug and tag(held.about) == tag(about):
            held.level += 1
            return
    add_row(rows, Held(slug=trait.slug, about=about))
    for effect in trait.effects:
        for name in (about if on == CHOSEN else on for on in effect.on):
            if effect.does == "gain-attribute":
                sheet.scores.setdefault(tag(name), effect.amount)
                sheet.favored[tag(name)] = True
            elif effect.does == "profession-skill" and effect.amount:
                skill = skill_name(name)._replace(specialty=effect.source)
                skills.learn(sheet, skill, max(min(effect.amount, cap - sheet.ranks(skill)), 0))
