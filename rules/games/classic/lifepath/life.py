"""What the life path must remember between steps, beyond what the sheet keeps."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace

from rules.engine.checks import Modifier
from rules.engine.errors import RuleError
from rules.engine.fields import Option
from rules.engine.prompts import Choose, Steps
from rules.engine.rulebook import per_rulebook
from rules.engine.wording import listed
from rules.games.classic.lifepath.history import career_name
from rules.games.classic.lifepath.kinds import Career, LifePath, Setting, SkillSwap, Target
from rules.games.classic.lifepath.state import Stint
from rules.games.classic.lifepath.throws import LIFE_OR_DEATH, LIFE_OR_MISHAP, CareerThrow, Stakes
from rules.games.classic.rules import ClassicTale, Rules
from rules.games.classic.sheet import CREDIT
from rules.games.classic.skills.kinds import Characteristic, Skill
from rules.games.classic.skills.learning import gain_skill
from rules.games.classic.species.kinds import Species

TERM_YEARS = 4


def suits(rules: Rules, setting: Setting) -> bool:
    return setting == "both" or rules.options.setting in (setting, "both")


@dataclass
class Worded(Choose):
    """A choice that `word` can still summarise once its option has been edited away."""

    _: KW_ONLY
    word: Callable[[str], str]

    def summary(self, recorded: str) -> str:
        labels = (option.label for option in self.options if option.value == recorded)
        return next(labels, None) or self.word(recorded)


def settled(key: str, title: str, value: str, word: Callable[[str], str]) -> Steps[str]:
    """Journal what an entry gave, so that editing the entry later does not change the past."""
    return (yield from Worded(key, title, [Option(value, word(value))], word=word))


@per_rulebook
def skill_swaps(rules: Rules) -> dict[str, str]:
    swaps = rules.all(SkillSwap) if rules.options.fantasy_rules else ()
    return {swap.skill: swap.instead for swap in swaps}


def life_path_tables(rules: Rules) -> LifePath:
    if not (tables := rules.all(LifePath)):
        raise RuleError("These rules hide the life path tables, so nobody can be made.")
    return tables[-1]


@dataclass
class Life:
    """`term` counts every term begun. A `frail` character has been through a crisis."""

    tale: ClassicTale
    species: Species
    term: int = 0
    cash_rolls: int = 0
    anagathic_terms: int = 0
    drafted: bool = False
    frail: bool = False
    ranks_held: set[tuple[str, int]] = field(default_factory=set)
    pensionable: Counter[str] = field(default_factory=Counter)
    benefits: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.rules = self.tale.rules
        self.sheet = self.tale.sheet
        self.tables = life_path_tables(self.rules)
        self._swaps = skill_swaps(self.rules)

    @property
    def at_term_limit(self) -> bool:
        return 0 < self.rules.options.term_limit <= self.term

    @property
    def careers_entered(self) -> set[str]:
        return {stint.career for stint in self.sheet.service.careers.values()}

    def key(self, slot: str) -> str:
        return f"term-{self.term}/{slot}"

    def taught(self, skill: str) -> str:
        """The skill that this setting teaches where a table names `skill`."""
        return self._swaps.get(skill, skill)

    def skill_name(self, skill: str) -> str:
        return self.rules.name(Skill, skill)

    def score_name(self, characteristic: str) -> str:
        return self.rules.name(Characteristic, characteristic)

    def dm(self, characteristic: str) -> int:
        return self.sheet.dm(characteristic) if characteristic in self.sheet.scores else 0

    def throw(self, stakes: Stakes, target: Target, extra: Sequence[Modifier] = ()) -> CareerThrow:
        score = Modifier(self.score_name(target.characteristic), self.dm(target.characteristic))
        return CareerThrow(stakes, target.target, (score, *extra))

    def survival(self, career: Career) -> CareerThrow:
        spared = self.rules.options.mishaps or self.anagathic_terms
        return self.throw(LIFE_OR_MISHAP if spared else LIFE_OR_DEATH, career.survival)

    def improve(self, characteristic: str) -> None:
        if characteristic not in self.sheet.scores:
            return
        name, score = self.score_name(characteristic), self.sheet.scores[characteristic]
        if score >= self.species.maximum(self.rules, characteristic):
            self.tale.tell(f"{name} could rise no higher than {score}.")
        else:
            self.sheet.scores[characteristic] = score + 1
            self.tale.tell(f"{name} rose to {score + 1}.")

    def learn_basics(self, key: str, skills: Sequence[str], teacher: str) -> Steps[None]:
        """Take skills at level 0, and tell of them all in one sentence."""
        known, untold = set(self.sheet.skills), replace(self.tale, story=[])
        for number, skill in enumerate(skills, 1):
            yield from gain_skill(untold, f"{key}/{number}", skill, level=0)
        if new := [self.skill_name(skill) for skill in self.sheet.skills if skill not in known]:
            self.tale.tell(f"{teacher} taught the rudiments of {listed(new)}.")

    def owe(self, credits: int) -> None:
        self.sheet.debt += credits * CREDIT

    def die(self, how: str) -> None:
        self.tale.died = True
        self.tale.tell(f"{how}, aged {self.sheet.age}.")


@dataclass
class Post:
    """The career being served. `begun` counts its terms, the current one included."""

    life: Life
    career: Career
    stint: Stint
    draftee: bool
    begun: int = 0
    ambitious: bool = False
    forfeit: bool = False

    @property
    def name(self) -> str:
        return career_name(self.life.rules, self.career.slug)
