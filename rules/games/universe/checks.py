"""Every chapter's checks as one."""

from collections.abc import Iterable

from rules.engine.chapters import ChecksByChapter
from rules.engine.checks import Check, Modifier, Subject, require_difficulty
from rules.engine.errors import RuleError
from rules.engine.fields import Number
from rules.games.universe import trials
from rules.games.universe.chapter import Chapter
from rules.games.universe.combat.chapter import CHAPTERS as COMBAT
from rules.games.universe.gear.chapter import CHAPTERS as GEAR
from rules.games.universe.options import Rules, UniverseOptions
from rules.games.universe.rolling import Percentile
from rules.games.universe.sheet import UniverseSheet
from rules.games.universe.ships.jumping import CHAPTERS as SHIPS
from rules.games.universe.tasks.chapter import CHAPTERS as TASKS
from rules.games.universe.tasks.driving import Driving
from rules.games.universe.tasks.kinds import Difficulty
from rules.games.universe.trials import MOST_MODIFIER, Trial

CHAPTERS: tuple[Chapter, ...] = (
    *TASKS,
    Driving(),
    *COMBAT,
    *GEAR,
    *SHIPS,
)

_CHANCE = Number("target", "The chance", -MOST_MODIFIER, MOST_MODIFIER)


class UniverseChecks(ChecksByChapter[UniverseOptions, UniverseSheet, Trial]):
    amendable = frozenset({"difficulty", "base", "modifier", "earlier", "equipment"})

    def subject_of(
        self, rules: Rules, sheet: UniverseSheet, trial: Trial, standing: Iterable[Modifier]
    ) -> Subject:
        aids = [aid for chapter in CHAPTERS for aid in chapter.aids(rules, sheet, trial)]
        return trials.subject_of(rules, sheet, trial, standing, aids)

    def bare(
        self, rules: Rules, modifier: int, difficulty: str | None, target: int | None
    ) -> Check:
        require_difficulty(rules.all(Difficulty), difficulty)
        if target is None and difficulty:
            target = rules.get(Difficulty, difficulty).base
        if target is None:
            raise RuleError("Give the chance as the target, such as --target 45.")
        chance = Modifier("Chance", _CHANCE.read(str(target)) or 0)
        situation = {"modifier": trials.MODIFIER.read(str(modifier))}
        return Percentile((chance, *trials.circumstances(situation)))


CHECKS = UniverseChecks(CHAPTERS)
