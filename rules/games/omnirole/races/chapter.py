"""Inborn spells, which take one check and a fixed amount of ED."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine.checks import Modifier, Result, Subject
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Option, Values
from rules.engine.time import counted
from rules.games.omnirole.chapter import Chapter
from rules.games.omnirole.combat import vitals
from rules.games.omnirole.figures import PER_LEVEL, Figures
from rules.games.omnirole.kinds import Table
from rules.games.omnirole.magic import paying
from rules.games.omnirole.magic.arithmetic import magic_points
from rules.games.omnirole.magic.kinds import Spell
from rules.games.omnirole.magic.shaping import magnified
from rules.games.omnirole.options import Rules
from rules.games.omnirole.prices import level_cost
from rules.games.omnirole.races.boosts import race_of
from rules.games.omnirole.races.kinds import InbornSpell
from rules.games.omnirole.rolling import DISASTER
from rules.games.omnirole.sheet import OmniSheet
from rules.games.omnirole.trials import Trial

DIFFICULTY = 3
SECONDS = 2


@dataclass(frozen=True)
class Innate:
    spell: Spell
    born: InbornSpell
    level: int

    @property
    def key(self) -> str:
        return skill_key(self.spell.slug)

    @property
    def table(self) -> Table:
        return "mental" if self.spell.nature == "mental" else "physical"

    @property
    def endurance(self) -> int:
        return max(self.spell.magery - self.born.cheaper, 0)

    @property
    def seconds(self) -> int:
        return SECONDS - self.born.quicker

    @property
    def dice(self) -> str:
        effect = self.spell.effect
        text = (effect.damage or effect.healing) if effect else None
        return magnified(text, 1 + self.born.stronger) if text else ""

    @property
    def hostile(self) -> bool:
        return bool(self.spell.effect and not self.spell.effect.healing)

    def skill_cost(self, level: int) -> int:
        return level_cost(self.table, DIFFICULTY, level)


def skill_key(spell: str) -> str:
    """Its subject key, and its place among the skills of a race."""
    return f"inborn:{spell}"


def innates(rules: Rules, sheet: OmniSheet) -> list[Innate]:
    race = race_of(rules, sheet)
    return [
        Innate(rules.get(Spell, each.spell), each, sheet.race.skills.get(skill_key(each.spell), 0))
        for each in (race.spells if race else ())
    ]


def _innate(rules: Rules, sheet: OmniSheet, key: str) -> Innate:
    for each in innates(rules, sheet):
        if each.key == key:
            return each
    raise RuleError("This race has no such inborn spell.")


def modifiers(figures: Figures, innate: Innate) -> tuple[Modifier, ...]:
    base = Modifier("Intelligence, Dexterity", figures.base(["intelligence", "dexterity"]))
    learnt = Modifier(f"Level {innate.level}", PER_LEVEL * innate.level)
    return (base, learnt) if innate.level else (base,)


class InbornSpells(Chapter):
    rolls = frozenset({"inborn"})

    def subjects(self, rules: Rules, sheet: OmniSheet) -> Sequence[Option]:
        return [Option(e.key, e.spell.name, group="Inborn spells") for e in innates(rules, sheet)]

    def trial(self, rules: Rules, sheet: OmniSheet, key: str) -> Trial:
        innate = _innate(rules, sheet, key)
        if vitals.endurance(rules, sheet) < innate.endurance:
            raise RuleError(f"{innate.spell.name} takes {innate.endurance} ED.")
        own, tags = modifiers(Figures(rules, sheet), innate), frozenset({"skill", innate.table})
        return Trial(key, innate.spell.name, own, tags, -(not innate.level))

    def settle(
        self,
        rules: Rules,
        sheet: OmniSheet,
        subject: Subject,
        situation: Values,
        result: Result,
        dice: Dice,
    ) -> list[str]:
        innate = _innate(rules, sheet, subject.key)
        vitals.charge(rules, sheet, ed=innate.endurance)
        told = [f"It costs {innate.endurance or 'no'} ED."]
        if result.outcome == DISASTER:
            if not innate.born.natural:
                after = paying.Aftermath()
                paying.mishap(rules, sheet, after, False, dice)
                told += after.told
            told.append(f"It cannot be used for {counted(dice.roll(6), 'turn')}.")
        elif result.outcome.success and not innate.born.natural:
            told.append(f"It earns {counted(magic_points(result.total), 'magic point')}.")
        return told


CHAPTERS: tuple[Chapter, ...] = (InbornSpells(),)
