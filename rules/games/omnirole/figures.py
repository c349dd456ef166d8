"""A character's values in play: what was bought, after race, implants and nature."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rules.engine.entries import slugify
from rules.games.omnirole.bestiary.boosts import boosts as from_nature
from rules.games.omnirole.kinds import Advantage, Handicap, Skill
from rules.games.omnirole.magic.boosts import boosts as from_sacrifice
from rules.games.omnirole.options import Rules
from rules.games.omnirole.powers.boosts import boosts as from_implants
from rules.games.omnirole.races.boosts import boosts as from_race
from rules.games.omnirole.sheet import QUARTERS, Boost, Held, OmniSheet
from rules.games.omnirole.youth import boosts as from_youth

PER_LEVEL = 5
MOST_COUNTED = 30
TALENT, INABILITY = "natural-skill-talent", "skill-inability"


def _from_traits(rules: Rules, sheet: OmniSheet) -> Iterator[Boost]:
    for kind, rows in ((Advantage, sheet.advantages), (Handicap, sheet.handicaps)):
        for row in rows.values():
            if trait := rules.find(kind, row.slug):
                for dm in trait.skill_dms:
                    yield Boost(trait.name, f"skill:{dm.skill}", dm.per_level * max(row.level, 1))


_SOURCES = (from_youth, from_race, from_nature, from_implants, from_sacrifice, _from_traits)


class Figures:
    """Boosts are gathered once, so make another after a change of race or implants."""

    def __init__(self, rules: Rules, sheet: OmniSheet) -> None:
        self.rules, self.sheet = rules, sheet
        self.boosts = [boost for source in _SOURCES for boost in source(rules, sheet)]
        self.added: Counter[str] = Counter()
        for boost in self.boosts:
            self.added[boost.target] += boost.amount

    def score(self, slug: str) -> int:
        """An attribute, a sense, `willpower`, `pain-resistance` or `luck`."""
        value = self.sheet.bought(slug) + self.added[slug]
        if slug == "pain-resistance":
            value += (self.score("willpower") + self.score("health") + 1) // 2
        return max(value, 0)

    @property
    def lifeforce(self) -> int:
        if block := self.sheet.combat.block:
            return block.lf
        return max(2 * self.score("health") + self.score("l") + self.added["lifeforce"], 1)

    @property
    def endurance(self) -> int:
        if block := self.sheet.combat.block:
            return block.ed
        return max(2 * self.score("health") + 2 * self.score("e") + self.added["endurance"], 1)

    @property
    def lifeforce_left(self) -> int:
        return self.lifeforce - self.sheet.combat.lf_lost

    @property
    def endurance_left(self) -> int:
        return max(self.endurance - self.sheet.combat.ed_lost, 0)

    @property
    def speed(self) -> float:
        if block := self.sheet.combat.block:
            return block.speed
        return self.score("speed") / QUARTERS

    @property
    def luck_left(self) -> int:
        return max(self.score("luck") - self.sheet.luck_spent, 0) * self.rules.options.luck

    @property
    def natural_protection(self) -> int:
        if block := self.sheet.combat.block:
            return block.protection
        return self.advantage("natural-protection")

    def advantage(self, slug: str) -> int:
        """Its level, or 0."""
        return _level(self.sheet.advantages, slug) + self.added[f"advantage:{slug}"]

    def handicap(self, slug: str) -> int:
        return _level(self.sheet.handicaps, slug) + self.added[f"handicap:{slug}"]

    def level(self, skill: str, specialty: str = "") -> int:
        """Another specialisation counts half. Naming none takes the best."""
        wanted = slugify(specialty)
        levels = (
            (row.level + 1) // 2
            if wanted and row.specialty and slugify(row.specialty) != wanted
            else row.level
            for row in self.sheet.skills.values()
            if row.skill == skill
        )
        return max(levels, default=0) + self.added[f"level:{skill}"]

    def base(self, attributes: Sequence[str]) -> int:
        """Three times their mean, rounded half up."""
        total = sum(min(self.score(slug), MOST_COUNTED) for slug in attributes)
        return (6 * total + len(attributes)) // (2 * len(attributes)) if attributes else 0

    def value(self, skill: str, specialty: str = "") -> int:
        """The skill value. Improvising from a related skill is left to `skill_trial`."""
        entry = self.rules.find(Skill, skill)
        base = self.base(entry.attributes) if entry else 0
        return base + PER_LEVEL * self.level(skill, specialty) + self.added[f"skill:{skill}"]

    def talent(self, name: str) -> int:
        """+1 for d100(+) and −1 for d100(−), by the slug of a skill or a spell."""
        gifted = _names(self.sheet.advantages, TALENT, name)
        inept = _names(self.sheet.handicaps, INABILITY, name)
        return max(-1, min(gifted - inept + self.added[f"talent:{name}"], 1))


def _level(rows: dict[str, Held], slug: str) -> int:
    return max((max(row.level, 1) for row in rows.values() if row.slug == slug), default=0)


def _names(rows: dict[str, Held], slug: str, name: str) -> bool:
    return any(row.slug == slug and slugify(row.about) == name for row in rows.values())
