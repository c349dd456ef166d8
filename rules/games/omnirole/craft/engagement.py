"""What the fights of craft and of units share."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules.engine.checks import Check, Modifier, Odds, Result, total_of
from rules.engine.conflict import Verdict
from rules.engine.dice import Dice
from rules.engine.entries import Entry
from rules.engine.sheet import Fact
from rules.games.omnirole.combat.damage import burst_hits
from rules.games.omnirole.combat.luck import WithLuck
from rules.games.omnirole.craft.kinds import LARGEST_SALVO
from rules.games.omnirole.craft.people import IDLE_POSTS, Battle, Fighter
from rules.games.omnirole.options import Rules
from rules.games.omnirole.prices import half_up
from rules.games.omnirole.rolling import DISASTER, FAILURE, SUCCESS, TARGET, D100Check, Reroll


def name_of(entry: Entry) -> str:
    return f"{entry.kind}:{entry.slug}"


def entry_of(rules: Rules, name: str) -> Entry | None:
    kind, _, slug = name.partition(":")
    return rules.lookup(kind, slug)


def salvo_hits(attack: int, defence: int, shots: int) -> int:
    if shots <= LARGEST_SALVO:
        return burst_hits(attack, defence, shots)
    return half_up(burst_hits(attack, defence, LARGEST_SALVO) * shots / LARGEST_SALVO)


@dataclass(frozen=True)
class Salvo(Check):
    """Only a disaster misses outright. Its margin is still from 100, as a verdict's is."""

    attack: D100Check
    shots: int
    defence: int

    @property
    def throw(self) -> str:
        usual = salvo_hits(total_of(self.modifiers), self.defence, self.shots)
        return f"d100 against their defence: about {usual:,} of {self.shots:,} hit"

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        return self.attack.modifiers

    def odds(self) -> Odds:
        return replace(self.attack, target=1).odds()

    def roll(self, dice: Dice) -> Result:
        result = replace(self.attack, target=1).roll(dice)
        facts = tuple(fact for fact in result.facts if fact.label != "Margin")
        return replace(result, margin=result.total - TARGET, facts=facts)


def reloading(battle: Battle, fighter: Fighter, weapon: str) -> str:
    ready = fighter.state.ready.get(weapon, 0)
    return f"Ready again in round {ready}." if ready > battle.round else ""


class Engagement(WithLuck[Any]):
    """Craft or units take the turns, each after the people who have posts in it."""

    @abstractmethod
    def roll_initiative(self, battle: Battle, craft: Fighter, dice: Dice) -> int: ...

    def repeated(self, check: Check, reroll: Reroll) -> Check:
        if isinstance(check, Salvo):
            return replace(check, attack=replace(check.attack, rerolls=(reroll,)))
        return super().repeated(check, reroll)

    def initiative(self, battle: Battle, fighter: Fighter, dice: Dice) -> int:
        return self.roll_initiative(battle, fighter, dice) if fighter.craft else 0

    def precedence(self, battle: Battle, fighter: Fighter) -> tuple[int, ...]:
        craft = battle.fighters.get(fighter.aboard, fighter)
        return craft.initiative, -int(craft.key), not fighter.craft, fighter.station == "pilot"

    def begin_round(self, battle: Battle, dice: Dice) -> None:
        """Those who are only carried along have nothing to do with a turn."""
        for fighter in battle.fighters.values():
            fighter.acted = fighter.station in IDLE_POSTS
            fighter.state.did, fighter.state.field_struck = [], False
            if battle.round > 1 and not fighter.state.fate:
                fighter.initiative = self.initiative(battle, fighter, dice)

    def begin_turn(self, battle: Battle, fighter: Fighter, dice: Dice) -> None:
        fighter.actions = 1

    def verdicts(self, rules: Rules) -> Sequence[Verdict]:
        return [
            Verdict("Disaster", DISASTER, -TARGET),
            Verdict("Failure", FAILURE, -25),
            *(Verdict(f"Success with {TARGET + by}", SUCCESS, by) for by in (0, 50, 100, 200)),
        ]

    def nearest_foe(self, battle: Battle, fighter: Fighter) -> list[Fact]:
        gaps = [
            battle.distance(fighter, each)
            for each in battle.fighters.values()
            if each.craft and each.side != fighter.side and not (each.hidden or each.state.fate)
        ]
        shown = gaps and not fighter.state.fate
        return [Fact("Nearest foe", self.range_in_words(battle.rules, min(gaps)))] if shown else []

    def actions_in_words(self, points: int) -> str:
        return "an action" if points == 1 else f"{points} actions"

    def range_in_words(self, rules: Rules, distance: float) -> str:
        return f"{round(distance):,} {self.unit}" if round(distance) else "in contact"
