"""Running a procedure: replaying its journal, answering the next step, and going back."""

from dataclasses import dataclass, field
from typing import Any, Generic

from pydantic import TypeAdapter

from rules.engine.checks import Check
from rules.engine.dice import Dice, Die, RecordedDice
from rules.engine.errors import RuleError
from rules.engine.fields import Answer, Values
from rules.engine.options import OptionsT
from rules.engine.procedure import Procedure, Tale, Told
from rules.engine.prompts import Prompt, Throw
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import SheetT

MOST_STEPS = 2000
MOST_ATTEMPTS = 300


@dataclass(slots=True)
class Step:
    key: str
    recorded: Any
    dice: tuple[Die, ...] = ()


@dataclass
class Journal:
    """The steps taken, and the dice of steps that were taken back, which wait in their slots."""

    steps: list[Step] = field(default_factory=list)
    kept_dice: dict[str, tuple[Die, ...]] = field(default_factory=dict)

    @classmethod
    def load(cls, data: Any) -> "Journal":
        return _JOURNAL.validate_python(data)

    def dump(self) -> Any:
        return _JOURNAL.dump_python(self, mode="json")

    def since(self, key: str) -> list[Step]:
        for index, step in enumerate(self.steps):
            if step.key == key:
                return self.steps[index:]
        raise RuleError("That step has not been taken, so there is no going back to it.")

    def has_seen_dice_since(self, key: str) -> bool:
        return any(step.dice for step in self.since(key))

    def go_back(self, key: str) -> None:
        """Take back a step and all after it. Their dice are kept: going back is not a reroll."""
        dropped = self.since(key)
        del self.steps[-len(dropped) :]
        for step in dropped:
            # Shorter rolls must not free the dice of a longer one made in the same slot.
            if dice := step.dice + self.kept_dice.get(step.key, ())[len(step.dice) :]:
                self.kept_dice[step.key] = dice


_JOURNAL = TypeAdapter(Journal)


class _KeptDice:
    """The faces that a slot has already shown, for as long as the same dice are asked for."""

    def __init__(self, kept: tuple[Die, ...], source: Dice) -> None:
        self._kept = iter(kept)
        self._source = source

    def roll(self, sides: int) -> int:
        die = next(self._kept, None)
        return die.face if die and die.sides == sides else self._source.roll(sides)


def _surviving(check: Check, dice: Dice) -> Dice:
    """The faces of the first throw that succeeds, or fresh dice if none will."""
    for _ in range(MOST_ATTEMPTS):
        watched = RecordedDice(dice)
        if check.roll(watched).outcome.success:
            return _KeptDice(tuple(watched.rolled), dice)
    return dice


@dataclass(slots=True)
class Taken:
    """A step with the prompt that it answered, and how much of the story came before it."""

    prompt: Prompt[Any]
    step: Step
    chapter: str
    lines_before: int

    @property
    def summary(self) -> str:
        return self.prompt.summary(self.step.recorded)


class Run(Generic[OptionsT, SheetT]):
    """A procedure replayed as far as its journal goes. `prompt` is None once it has ended."""

    def __init__(
        self,
        procedure: Procedure[OptionsT, SheetT],
        tale: Tale[OptionsT, SheetT],
        journal: Journal | None = None,
    ) -> None:
        self.procedure = procedure
        self.tale = tale
        self.journal = journal or Journal()
        self.taken: list[Taken] = []
        self.prompt: Prompt[Any] | None = None
        self._asked: set[str] = set()
        self._recorded = {step.key: step for step in self.journal.steps}
        self._steps = procedure.steps(tale)
        self._resume(None)

    def answer(self, key: str, answer: Answer, dice: Dice) -> None:
        """Answer the open step, then take every step that needs no asking."""
        if self.prompt is None or key != self.prompt.key:
            raise RuleError("That answer was for another step. This is where things stand now.")
        self._take(self.prompt, answer, dice)
        self.proceed(dice)

    def proceed(self, dice: Dice) -> None:
        while self.prompt and self.prompt.automatic:
            self._take(self.prompt, {}, dice)

    def finish(self, dice: Dice, *, spared: bool = False) -> None:
        """Improvise the rest. The answers pass the same checks as a player's.

        One who is `spared` throws again when a throw would kill them. An NPC is someone who lived,
        and that is quicker than starting their life over.
        """
        while prompt := self.prompt:
            luck = dice
            if spared and isinstance(prompt, Throw) and prompt.vital:
                luck = _surviving(prompt.check, dice)
            self._take(prompt, prompt.improvise(dice), luck)

    def events(self) -> list[Taken | Told]:
        """The steps and the story, in the order that they happened."""
        events: list[Taken | Told] = []
        told = 0
        for taken in self.taken:
            events += [*self.tale.story[told : taken.lines_before], taken]
            told = taken.lines_before
        return events + self.tale.story[told:]

    def _take(self, prompt: Prompt[Any], answer: Answer, dice: Dice) -> None:
        if len(self.journal.steps) >= MOST_STEPS:
            raise RuleError(f"A procedure can take at most {MOST_STEPS:,} steps.")
        kept = self.journal.kept_dice.get(prompt.key)
        watched = RecordedDice(_KeptDice(kept, dice) if kept else dice)
        step = Step(prompt.key, prompt.record(answer, watched), tuple(watched.rolled))
        self.journal.steps.append(step)
        self._resume(self._recall(prompt, step))

    def _recall(self, prompt: Prompt[Any], step: Step) -> Any:
        self.taken.append(Taken(prompt, step, self.tale.chapter, len(self.tale.story)))
        return prompt.recall(step.recorded)

    def _resume(self, answer: Any) -> None:
        # Steps are found by key, not by position, so that a house rule which adds or removes a
        # prompt leaves the other answers standing.
        try:
            while True:
                self.prompt = prompt = self._steps.send(answer)
                if prompt.key in self._asked:
                    raise LookupError(f"{self.procedure.title} uses the key {prompt.key} twice.")
                self._asked.add(prompt.key)
                if prompt.key not in self._recorded:
                    return
                answer = self._recall(prompt, self._recorded[prompt.key])
        except StopIteration:
            self.prompt = None
            if self.procedure.makes == "character":
                self.tale.sheet.story = self.tale.life_story()


def generate(
    procedure: Procedure[OptionsT, SheetT],
    rules: Rulebook[OptionsT],
    blank: type[SheetT],
    dice: Dice,
    order: Values | None = None,
) -> SheetT:
    """A living character made to order, in one pass an attempt."""
    wishes = {name: value for name, value in (order or {}).items() if value not in (None, "")}
    for _ in range(MOST_ATTEMPTS):
        run = Run(procedure, Tale(rules, blank(), order=wishes))
        run.finish(dice, spared=True)
        if not run.tale.died and procedure.fits(run.tale.sheet, wishes):
            procedure.equip(rules, run.tale.sheet)
            return run.tale.sheet
    raise RuleError(f"Nobody fitted that order in {MOST_ATTEMPTS} attempts. Ask for less.")
