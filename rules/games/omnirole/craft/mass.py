"""Mass combat, as the tracker asks for it."""

from collections.abc import Sequence
from typing import Any

from rules.engine import notation
from rules.engine.conflict import Pending, Recruit, Status, Zone
from rules.engine.dice import Dice
from rules.engine.fields import Option, Values, signed
from rules.engine.sheet import Fact
from rules.games.omnirole.craft import orders, people
from rules.games.omnirole.craft.engagement import Engagement, entry_of, name_of
from rules.games.omnirole.craft.kinds import Unit
from rules.games.omnirole.craft.people import FLED, Battle, Fighter, Move
from rules.games.omnirole.craft.state import UnitState
from rules.games.omnirole.craft.units import LOSSES, MORALE, Troops, troops_of
from rules.games.omnirole.options import Rules
from rules.games.omnirole.sheet import OmniSheet

_WEAR = ("Fresh", "Bloodied", "Thinned", "Mauled", "Shattered")


def summary(unit: Unit) -> str:
    return f"{unit.members:,} strong; " + (", ".join(arm.name for arm in unit.weapons) or "unarmed")


def _units(battle: Battle) -> list[Troops]:
    found = (troops_of(battle, each) for each in battle.fighters.values() if each.craft)
    return [each for each in found if each]


class MassCombat(Engagement):
    form = "mass"
    noun = "a mass battle"
    state = UnitState
    unit = "metres"
    round_seconds = 2

    def foes(self, rules: Rules) -> Sequence[Option]:
        return [Option(name_of(u), u.name, summary(u), group=Unit.plural) for u in rules.all(Unit)]

    def recruit(self, rules: Rules, foe: str, dice: Dice) -> Recruit[OmniSheet, Any]:
        entry = entry_of(rules, foe)
        assert entry
        return Recruit(entry.name, state=UnitState(entry=foe))

    def welcome(self, battle: Battle, fighter: Fighter, how: Values, dice: Dice) -> None:
        """Nobody is put in a unit unasked, since its losses may take them too."""
        fighter.crewed = fighter.craft

    def zones(self, rules: Rules, settings: Values) -> Sequence[Zone]:
        return [Zone("This side", 0), Zone("Between the lines", 20), Zone("The far side", 40)]

    def stations(self, battle: Battle, craft: Fighter) -> Sequence[Option]:
        return [Option("commander", "Commander"), Option("ranks", "In the ranks")]

    def roll_initiative(self, battle: Battle, craft: Fighter, dice: Dice) -> int:
        troops = troops_of(battle, craft)
        return notation.roll("2d10", dice) + troops.unit.reaction if troops else 0

    def end_round(self, battle: Battle, dice: Dice) -> None:
        for troops in _units(battle):
            troops.end_round()

    def end(self, battle: Battle, dice: Dice) -> None:
        for troops in _units(battle):
            if fallen := troops.unit.members - troops.strength:
                losses = people.losses_in_words(fallen, dice, troops.overrun)
                battle.tell(f"{troops.name}: {losses}.")

    def moves(self, battle: Battle, fighter: Fighter) -> Sequence[Move]:
        moves, troops = [], troops_of(battle, fighter)
        if troops and (fighter.craft or fighter.station == "commander"):
            if not troops.state.fate:
                moves += [orders.Volley(troops, arm).move() for arm in troops.unit.weapons]
                moves.append(orders.march(troops))
            if (
                troops.morale is not None
                and troops.state.fate in ("", FLED)
                and people.able(battle, fighter)
            ):
                moves += [orders.rally(troops, fighter), *[troops.morale_check()] * fighter.craft]
        return (
            moves if fighter.craft else [*moves, people.take_post(battle, fighter, self.stations)]
        )

    def answer(self, battle: Battle, pending: Pending) -> Move:
        if pending.kind not in (LOSSES, MORALE):
            return people.answer(pending)
        troops = troops_of(battle, battle.fighters[pending.fighter])
        if troops is None or (pending.kind == MORALE and troops.state.fate):
            return Move(pending.kind, "Let it pass", lambda *_: None)
        if pending.kind == LOSSES:
            return troops.take(pending)
        return troops.morale_check(succession=pending.data.get("succession", False))

    def status(self, battle: Battle, fighter: Fighter) -> Status:
        if not fighter.craft:
            return people.status(battle, fighter)
        if (troops := troops_of(battle, fighter)) is None:
            return Status("No longer in the rules", out=True)
        state = troops.state
        facts = {
            "Strength": f"{troops.strength:,}/{troops.unit.members:,}",
            "LF": f"{troops.lf - state.lf_lost:,}/{troops.lf:,}".replace("-", "−"),
            "ED": f"{troops.ed - state.ed_lost:,}/{troops.ed:,}" if troops.ed else "",
            "Weariness": signed(troops.weariness) if troops.weariness else "",
            "Morale": "" if troops.morale is None else str(troops.morale),
            "Field burden": f"{state.burden:,}/{troops.absorption:,}" if troops.absorption else "",
        }
        wear = _WEAR[sum(troops.losses >= each for each in (5, 25, 50, 75))]
        known = [Fact(label, value) for label, value in facts.items() if value]
        return Status(
            state.fate or wear,
            [*self.nearest_foe(battle, fighter), *known],
            ["Leaderless"] * state.leaderless,
            out=bool(state.fate),
        )
