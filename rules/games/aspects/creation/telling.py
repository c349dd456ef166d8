"""What every part of the life story shares."""

from rules.engine.entries import NameList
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


def familiar(tale: HeroTale) -> str:
    """The given name alone, when it is known to be one: "Sir Kay" must not become "Sir"."""
    first = tale.sheet.name.partition(" ")[0]
    known = any(first in names.given for names in tale.rules.all(NameList))
    return first if known else tale.sheet.name


def in_turn(tale: HeroTale, *wordings: str) -> str:
    """The first wording, then the others as the story grows, so that periods do not read alike."""
    return wordings[len(tale.chapters()) % len(wordings)]
