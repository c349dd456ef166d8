"""Rules name things as a table would: "Stamina", "Science: Physical (Mathematics)"."""

from functools import lru_cache
from typing import NamedTuple

from rules.engine.entries import slugify

ALL_TESTS = "all-tests"
COMBAT_SKILLS = "combat-skills"
PROFESSION_SKILLS = "profession-skills"
CHOSEN = "Chosen"
"""Stands for whatever a trait was taken for."""


@lru_cache(maxsize=4096)
def tag(name: str) -> str:
    """What two spellings of a name have in common, in any alphabet."""
    plain = slugify(name)
    return (
        plain if plain and name.isascii() else "-".join(name.casefold().replace(":", " ").split())
    )


class SkillName(NamedTuple):
    """`skill` is the slug of a skill or a group, and `branch` the skill within a group."""

    skill: str
    branch: str = ""
    specialty: str = ""

    @property
    def key(self) -> str:
        """The subject key of a test."""
        return f"skill:{self.skill}:{tag(self.branch)}:{tag(self.specialty)}".rstrip(":")


@lru_cache(maxsize=4096)
def skill_name(text: str) -> SkillName:
    """Read "Armed Combat: Blades (Longsword)"."""
    stem, _, specialty = text.partition("(")
    group, _, branch = stem.partition(":")
    return SkillName(tag(group.strip()), branch.strip(), specialty.rstrip(") "))


def listed(text: str) -> list[str]:
    """Names with commas between them, each once."""
    if not text:
        return []
    names = (name.strip() for name in text.split(","))
    return list({tag(name): name for name in names if name}.values())
