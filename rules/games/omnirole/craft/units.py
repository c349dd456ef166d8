"""A unit in a battle: its strength, its losses and its nerve (OMNIROLE, 10.5 and 8.29.3)."""

from dataclasses import dataclass
from fractions import Fraction

from rules.engine.checks import Check, Modifier, Result
from rules.engine.conflict import Pending
from rules.engine.dice import Dice
from rules.games.omnirole import situation
from rules.games.omnirole.craft import people
from rules.games.omnirole.craft.engagement import entry_of
from rules.games.omnirole.craft.kinds import Unit
from rules.games.omnirole.craft.people import FLED, Battle, Deed, Fighter, Move
from rules.games.omnirole.craft.state import UnitState
from rules.games.omnirole.prices import half_up
from rules.games.omnirole.rolling import D100Check, throw

LOSSES, MORALE = "losses", "morale"
LARGE = 50

_LEADER_RISKS = (10, 25, 50, 75, 90, 100)
_RANK_RISKS = (5, 10, 25, 40, 50, 60, 70, 80, 90, 100)
_BREAKING_POINTS = (25, 50, 75, 90)
_FIELD_LIMITS = (5, 10, 25, 50, 75, 100)
_FIELD_SHARES = (Fraction(0), *(Fraction(1, each) for each in (25, 12, 6, 3, 2, 1)))


@dataclass(frozen=True)
class Troops:
    battle: Battle
    fighter: Fighter
    unit: Unit

    @property
    def name(self) -> str:
        return self.fighter.name

    @property
    def state(self) -> UnitState:
        state: UnitState = self.fighter.state
        return state

    @property
    def lf(self) -> int:
        return self.unit.members * self.unit.lf

    @property
    def ed(self) -> int:
        return self.unit.members * self.unit.ed

    @property
    def losses(self) -> int:
        """In percent, by full steps of 5."""
        return min(20 * self.state.lf_lost // self.lf * 5, 100)

    @property
    def strength(self) -> int:
        left = half_up(self.unit.members * (100 - self.losses) / 100)
        return max(left, int(self.losses < 100))

    @property
    def overrun(self) -> int:
        return sum(self.state.lf_lost > times * self.lf for times in (2, 3))

    @property
    def weariness(self) -> int:
        return -5 * (10 * self.state.ed_lost // self.ed) if self.ed else 0

    @property
    def morale(self) -> int | None:
        if self.unit.morale is None or self.state.morale is None:
            return self.unit.morale
        return self.state.morale

    @property
    def absorption(self) -> int:
        up = self.state.field_back <= self.battle.round
        return self.unit.absorption * self.strength * up

    def foes(self) -> list["Troops"]:
        near = (troops_of(self.battle, f) for f in self.battle.others(self.fighter) if f.craft)
        rivals = (each for each in near if each and each.fighter.side != self.fighter.side)
        return [each for each in rivals if each.state.fate in ("", FLED)]

    def past_field(self, hits: int, burden: int, dice: Dice, *, focused: bool = False) -> int:
        """How many hits its protection fields let through."""
        state, most = self.state, self.absorption
        if not (most and hits):
            return hits
        percent = 100 * hits * burden / max(most - state.burden, 1)
        row = sum(percent >= limit for limit in _FIELD_LIMITS) + focused
        share = _FIELD_SHARES[min(row, len(_FIELD_LIMITS))]
        state.burden += hits * burden
        state.field_struck = True
        if state.burden >= most:
            state.burden, state.field_back = 0, self.battle.round + 1 + dice.roll(3)
            self.battle.tell(f"The fields of {self.name} collapse.")
        return half_up(hits * share)

    def take(self, pending: Pending) -> Move:
        def resolve(deed: Deed, _: Result | None, dice: Dice) -> None:
            state, before, had = self.state, self.losses, self.strength
            state.lf_lost += pending.amount or 0
            state.ed_lost = min(state.ed_lost + (pending.amount or 0), self.ed)
            fallen = had - self.strength
            deed.battle.tell(f"{self.name}: {fallen:,} fall." if fallen else f"{self.name} holds.")
            passed = range(before + 1, self.losses + 1)
            leader_fell = self._risk_people(passed, dice)
            if state.lf_lost >= self.lf or 0 < self.ed <= state.ed_lost:
                state.fate = "Overwhelmed" if state.lf_lost >= self.lf else "Spent"
                deed.battle.tell(f"{self.name} is out of the fight.")
                self._drop_morale_checks()
                return
            if leader_fell:
                self.ask_morale("has lost its leader", succession=True)
            if (10 if self.unit.members >= LARGE else 5) in passed:
                self.ask_morale("has seen its first dead")
            theirs = min((foe.losses for foe in self.foes()), default=100)
            for point in _BREAKING_POINTS:
                if point in passed and theirs < self.losses:
                    self.ask_morale(f"has lost {point}%")

        return Move(LOSSES, "Take the losses", resolve)

    def _risk_people(self, passed: range, dice: Dice) -> bool:
        """Whether it has lost its first leader, for only that loss tells on its morale."""

        def falls(risks: tuple[int, ...]) -> bool:
            return any(dice.roll(100) + risk >= 100 for risk in risks if risk in passed)

        battle, state = self.battle, self.state
        leader = people.at_post(battle, self.fighter, "commander")
        for person in battle.crew(self.fighter):
            if person is not leader and people.able(battle, person) and falls(_RANK_RISKS):
                people.strike_down(battle, person, self.overrun)
        if (state.leaderless and not leader) or not falls(_LEADER_RISKS):
            return False
        first, state.leaderless = not (state.leaderless or state.new_leader), True
        if first and self.morale is not None:
            state.morale = half_up(self.morale / 2)
        if leader:
            people.strike_down(battle, leader, self.overrun)
        battle.tell(f"The leader of {self.name} is down.")
        return first

    def end_round(self) -> None:
        state = self.state
        if not state.field_struck:
            state.burden = max(state.burden - self.absorption // 10, 0)
        if state.leaderless and state.new_leader == self.battle.round and not state.fate:
            state.leaderless, state.morale = False, half_up((self.morale or 0) * 5 / 4)
            self.battle.tell(f"{self.name} has a new leader.")

    def ask_morale(self, why: str, *, succession: bool = False) -> None:
        if self.morale is not None and not self.state.fate:
            text, data = f"tests its morale, for it {why}", {"succession": succession}
            self.battle.ask(Pending(MORALE, self.fighter.key, text, data=data))

    def morale_check(self, *, succession: bool = False) -> Move:
        """A unit that stands the loss of its leader names a successor."""
        state = self.state

        def check(deed: Deed) -> Check:
            typed = Modifier("Modifier", deed.values["modifier"])
            return D100Check((Modifier("Morale", self.morale or 0), *people.counted(typed)))

        def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
            assert result
            if result.outcome.success:
                state.morale = max((self.morale or 0) - dice.roll(6), 0)
                if succession:
                    state.new_leader = deed.battle.round + dice.roll(3)
            elif state.steady < max(deed.battle.round, 1):
                state.fate = state.fate or FLED
            deed.battle.tell(f"{self.name} {'flees' if state.fate else 'stands'}.")
            if state.fate:
                self._drop_morale_checks()

        return Move(
            MORALE,
            "Test morale",
            resolve,
            group="Referee",
            hint="Against magic, monsters or great odds",
            fields=lambda _: [situation.MODIFIER],
            check=check,
            any_time=True,
            referee=True,
        )

    def _drop_morale_checks(self) -> None:
        """A unit that has broken has no more of them to make."""
        for key, each in list(self.battle.pending.items()):
            if (each.kind, each.fighter) == (MORALE, self.fighter.key):
                del self.battle.pending[key]

    def rally(self, dice: Dice) -> None:
        state, morale = self.state, self.morale or 0
        state.morale = min(morale + dice.roll(6), self.unit.morale or 0)
        state.steady = self.battle.round + 1
        if state.fate == FLED and throw(dice).value + state.morale >= 100:
            state.fate = ""
            self.battle.tell(f"{self.name} turns back to the fight.")


def troops_of(battle: Battle, fighter: Fighter) -> Troops | None:
    """The unit that a fighter is, or is in."""
    whole = battle.fighters.get(fighter.aboard, fighter)
    unit = entry_of(battle.rules, whole.state.entry)
    return Troops(battle, whole, unit) if isinstance(unit, Unit) else None
