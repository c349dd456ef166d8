"""What bribes and bets share."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace

from rules.engine.checks import Subject
from rules.engine.errors import RuleError
from rules.engine.fields import Field, Option
from rules.games.classic import tasks
from rules.games.classic.chapter import Chapter
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import PURSE, ClassicSheet
from rules.games.classic.skills.chapter import skill_check

PLACES = PURSE.field.places


class Wager(Chapter, ABC):
    """Its subjects carry the character's `cash`, which is the most that can be put down."""

    offered: Option

    @abstractmethod
    def skill(self, rules: Rules) -> str | None:
        """None when the rules hide the whole table."""

    def subjects(self, rules: Rules, sheet: ClassicSheet) -> Sequence[Option]:
        return [self.offered] if self.skill(rules) else []

    def subject(self, rules: Rules, sheet: ClassicSheet, key: str) -> Subject:
        if key != self.offered.value or not (skill := self.skill(rules)):
            return super().subject(rules, sheet, key)
        subject = skill_check(rules, sheet, key, skill)
        facts = subject.facts | {"cash": sheet.cash}
        return replace(subject, title=self.offered.label, facts=facts)


def ordinary_fields(rules: Rules, subject: Subject) -> list[Field]:
    """The offense or the game stands in for the difficulty."""
    wanted = {"characteristic", "modifier", "circumstances", "aid"}
    return [field for field in tasks.situation(rules, subject) if field.name in wanted]


def cash_of(subject: Subject) -> int:
    return int(subject.facts["cash"])


def require_cash(subject: Subject, amount: int) -> None:
    if amount > cash_of(subject):
        raise RuleError(f"You have only {PURSE.show(cash_of(subject))}.")
