"""A check by a character: from the form, through the odds, to a record that can be amended."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from fractions import Fraction
from typing import Any

from pydantic import TypeAdapter

from characters import revisions
from characters.models import Character
from marchen.accounts.models import User
from marchen.web.forms import Controls
from rules.engine.changes import Change, difference
from rules.engine.checks import Check, Modifier, Result, Subject
from rules.engine.dice import Dice, RecordedDice, ResumedDice, ScriptedDice
from rules.engine.errors import RuleError
from rules.engine.fields import Answer, Choice, Field, Values, read_answer
from rules.engine.settling import Faces, KeptDice, Settlement
from rules.models import Ruleset
from rules.rulebooks import rulebook_of


@dataclass(frozen=True)
class Rolled:
    """A check as it was made. It needs neither the sheet nor today's options to be read again.

    `followed` begins with what the `settlement` told. A check stored without one never changes the
    sheet again, and nor does one whose sheet was once left behind. `revised` knows the check's
    revisions by their times, which outlast an export as ids do not.
    """

    subject: Subject
    situation: Values
    options: dict[str, Any]
    faces: tuple[int, ...]
    throw: str
    chance: Fraction
    result: Result
    from_table: bool = False
    followed: tuple[str, ...] = ()
    settlement: Settlement | None = None
    revised: tuple[datetime, ...] = ()
    sheet_left: bool = False
    prompts: tuple[str, str] | None = None

    @classmethod
    def load(cls, data: Any) -> "Rolled":
        return _ROLLED.validate_python(data)

    def dump(self) -> Any:
        return _ROLLED.dump_python(self, mode="json")

    def prompted(self, failure: str, success: str) -> "Rolled":
        """With one more line, which is whichever of the two the result calls for."""
        prompt = success if self.result.outcome.success else failure
        return replace(self, followed=(*self.followed, prompt), prompts=(failure, success))

    def amendable(self, ruleset: Ruleset) -> list[Field]:
        checks = ruleset.game.checks
        fields = checks.situation(rulebook_of(ruleset, self.options), self.subject)
        return [field for field in fields if field.name in checks.amendable]

    def amended(self, ruleset: Ruleset, answer: Answer) -> "Rolled":
        """The same dice in another situation."""
        changed = [field for field in self.amendable(ruleset) if field.name in answer]
        return self.continued(
            ruleset, self.situation | read_answer(changed, answer), ScriptedDice(())
        )

    def continued(self, ruleset: Ruleset, situation: Values, more: Dice) -> "Rolled":
        """The same dice, and any `more` that the new situation calls for."""
        rules = rulebook_of(ruleset, self.options)
        check = ruleset.game.checks.check(rules, self.subject, situation)
        watched = RecordedDice(ResumedDice(self.faces, more))
        result = check.roll(watched)
        prompts = self.prompts
        swapped = dict.fromkeys(prompts, prompts[result.outcome.success]) if prompts else {}
        return replace(
            self,
            situation=situation,
            faces=self.faces + tuple(die.face for die in watched.rolled[len(self.faces) :]),
            throw=check.throw,
            chance=check.odds().success,
            result=result,
            followed=tuple(swapped.get(line, line) for line in self.followed),
        )


_ROLLED = TypeAdapter(Rolled)


class Attempt:
    """A check that is about to be made. `check` is None while the form has an `error`.

    `extra` modifiers come from other people's checks, `suggested` values replace the defaults
    that the rules do not prescribe, and `fixed` ones are not the player's to change.
    """

    def __init__(
        self,
        character: Character,
        key: str,
        typed: Answer,
        *,
        extra: Sequence[Modifier] = (),
        suggested: Answer | None = None,
        fixed: Answer | None = None,
    ) -> None:
        self.character = character
        self._checks, self._rules = character.game.checks, character.rules
        self._sheet = character.sheet()
        self.subject = self._checks.subject(self._rules, self._sheet, key).plus(*extra)
        fields = self._checks.situation(self._rules, self.subject)
        self._open_fields = [field for field in fields if field.name not in (fixed or {})]
        prescribed = {f.name: f.default for f in fields if isinstance(f, Choice) and f.prescribed}
        self._typed = {**(suggested or {}), **prescribed, **typed, **(fixed or {})}
        self.check: Check | None = None
        self.error: RuleError | None = None
        try:
            self.situation = read_answer(fields, self._typed)
            self.check = self._checks.check(self._rules, self.subject, self.situation)
        except RuleError as error:
            self.error = error

    @property
    def controls(self) -> Controls:
        return Controls.of(self._open_fields, typed=self._typed, error=self.error)

    def roll(self, user: User, dice: Dice, table_faces: str = "") -> Rolled:
        """Roll, or read faces from a real table, and let the result act on the sheet.

        Build the attempt while holding the character, so that its sheet is the one settled.
        """
        if self.check is None:
            raise self.error or RuleError("That check cannot be made.")
        scripted = ScriptedDice.from_text(table_faces) if table_faces else None
        watched = RecordedDice(scripted or dice)
        result = self.check.roll(watched)
        if scripted:
            scripted.finish()
        sheet = self.character.sheet()
        faces: Faces = {}
        followed = tuple(
            self._checks.settle(
                self._rules, sheet, self.subject, self.situation, result, KeptDice(faces, dice)
            )
        )
        changes: tuple[Change, ...] = ()
        revision = None
        if sheet != self._sheet:
            changes = tuple(difference(self._sheet.dump(), sheet.dump()))
            with revisions.changing(self.character, user, self.subject.title) as operation:
                operation.apply(changes)
            revision = operation.revision
        return Rolled(
            self.subject,
            self.situation,
            self._rules.options.model_dump(),
            tuple(die.face for die in watched.rolled),
            self.check.throw,
            self.check.odds().success,
            result,
            from_table=scripted is not None,
            followed=followed,
            settlement=Settlement(followed, changes, faces),
            revised=(revision.created,) if revision else (),
        )
