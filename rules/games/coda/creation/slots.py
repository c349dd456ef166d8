"""The lines of a form for spending picks. They are kept, as every NPC fills in much the same."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from rules.engine.fields import Field, Number, Text
from rules.engine.rulebook import per_rulebook
from rules.games.coda import skills
from rules.games.coda.choosing import MOST_NAME
from rules.games.coda.kinds import Skill
from rules.games.coda.naming import SkillName, tag
from rules.games.coda.options import Rules

KEPT = 4096


class Slot(NamedTuple):
    """One that is `blank` asks for the skill's name too. `samples` are specialties to suggest."""

    name: SkillName
    key: str
    skill: str
    samples: tuple[str, ...]
    blank: bool = False

    @property
    def label(self) -> str:
        return self.name.branch or self.skill

    @property
    def heading(self) -> str:
        return self.skill if self.name.branch else ""


@per_rulebook
def open_to_all(rules: Rules) -> dict[str, Skill]:
    return {each.slug: each for each in rules.all(Skill) if skills.in_setting(rules, each)}


@lru_cache(maxsize=KEPT)
def key_of(name: SkillName) -> str:
    return f"{name.skill}-{tag(name.branch)}".rstrip("-")


def slots_of(skill: Skill, branch: str, held: Sequence[SkillName]) -> list[Slot]:
    """A whole group gives blank lines, the skills that are held in it, and its usual ones."""
    if branch or not skill.branches:
        return _slots(skill.slug, skill.name, skill.specialties, (branch,), 0)
    branches = (*(name.branch for name in held if name.skill == skill.slug), *skill.branches)
    return _slots(skill.slug, skill.name, skill.specialties, branches, 3 if skill.native else 1)


@lru_cache(maxsize=KEPT)
def _slots(
    slug: str, title: str, samples: tuple[str, ...], branches: tuple[str, ...], blanks: int
) -> list[Slot]:
    own = (f"own-{slug}-{number + 1}" for number in range(blanks))
    names = (SkillName(slug, branch) for branch in branches)
    return [
        *(Slot(SkillName(slug), key, title, samples, blank=True) for key in own),
        *(Slot(name, key_of(name), title, samples) for name in names),
    ]


@lru_cache(maxsize=KEPT)
def ranks_field(slot: Slot, held: int, room: int, ranks: int, folded: bool) -> Field:
    note, label = f"You have {held} already." if held else "", f"{slot.label} ranks"
    group = slot.heading or "Skills"
    return Number(slot.key, label, 0, room, default=ranks, help=note, group=group, folded=folded)


@lru_cache(maxsize=KEPT)
def specialty_field(slot: Slot, given: str, group: str = "Specialties") -> Field:
    name, label = f"{slot.key}-specialties", f"{slot.label} specialties"
    return Text(name, label, default=given, suggestions=slot.samples, group=group, folded=not given)


@lru_cache(maxsize=KEPT)
def blank_fields(slot: Slot, most: int, specialties: bool) -> list[Field]:
    group = f"{slot.skill}: your own, no. {slot.key[-1]}"
    shown: dict[str, Any] = {"group": group, "folded": True}
    return [
        Text(f"{slot.key}-name", f"Another {slot.label}", MOST_NAME, **shown),
        Number(slot.key, f"{slot.label} ranks", 0, most, **shown),
        *([specialty_field(slot, "", group)] if specialties and slot.samples else []),
    ]
