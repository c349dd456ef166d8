"""Two dice, plus Grit and the pebbles on a knack, against the difficulty's target."""

from dataclasses import dataclass

from rules.engine.checks import Checks, Modifier, Odds, Outcome, Result, Subject, total_of
from rules.engine.dice import Die
from rules.engine.fields import Choice, Number, Option
from rules.engine.odds import dice_sum
from tests.games.pebbles.sheet import Difficulty, Knack

SUCCESS, FAILURE = Outcome("success", "Success", True), Outcome("failure", "Failure", False)


@dataclass(frozen=True)
class Toss:
    modifiers: tuple[Modifier, ...]
    target: int

    @property
    def throw(self):
        return f"2d6 against {self.target}"

    def odds(self):
        return Odds.of(dice_sum(2, 6), self._outcome)

    def roll(self, dice):
        thrown = (Die(6, dice.roll(6)), Die(6, dice.roll(6)))
        rolled = sum(die.face for die in thrown)
        total = rolled + total_of(self.modifiers)
        return Result(thrown, self.modifiers, total, self._outcome(rolled), total - self.target)

    def _outcome(self, rolled):
        return SUCCESS if rolled + total_of(self.modifiers) >= self.target else FAILURE


class Tosses(Checks):
    amendable = frozenset({"difficulty", "modifier"})

    def subjects(self, rules, sheet):
        return [Option(knack.slug, knack.name) for knack in rules.all(Knack)]

    def subject(self, rules, sheet, key):
        name = rules.get(Knack, key).name
        knack = Modifier(name, sheet.skills.get(key, 0))
        return Subject(key, name, (Modifier("Grit", sheet.grit), knack))

    def situation(self, rules, subject):
        difficulties = [Option(each.slug, each.name) for each in rules.all(Difficulty)]
        return [
            Choice("difficulty", "Difficulty", difficulties, default="average"),
            Number("modifier", "Modifier", -10, 10),
        ]

    def check(self, rules, subject, situation):
        added = [Modifier("Situation", situation["modifier"])] if situation["modifier"] else []
        target = rules.get(Difficulty, situation["difficulty"]).target
        return Toss((*subject.modifiers, *added), target)

    def bare(self, rules, modifier, difficulty, target):
        usual = rules.get(Difficulty, difficulty or "average").target
        return Toss((Modifier("Situation", modifier),), usual if target is None else target)
