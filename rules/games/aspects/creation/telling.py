"""What every part of the life story shares."""

from collections.abc import Sequence

from rules.engine.procedure import Tale
from rules.games.aspects.hero import Hero
from rules.games.aspects.options import AspectsOptions

HeroTale = Tale[AspectsOptions, Hero]

STAGES = NAME, SCORES, CHILDHOOD, LIFE_PATH, SETTING_OUT = (
    "Name",
    "Scores",
    "Childhood",
    "Life path",
    "Setting out",
)
FIRST_CHAPTER = "Once upon a time"


def listed(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def in_turn(tale: HeroTale, *wordings: str) -> str:
    """The first wording, then the others as the story grows, so that periods do not read alike."""
    return wordings[len(tale.chapters()) % len(wordings)]
