"""What a fight remembers of each fighter, and the engine's conflict types as this game has them."""

from collections.abc import Callable
from typing import Literal

from pydantic import Field

from rules.engine import conflict
from rules.engine.checks import Modifier, nonzero
from rules.engine.dice import Dice
from rules.engine.prompts import Steps
from rules.engine.sheet import SheetPart
from rules.games.classic.combat import wounds
from rules.games.classic.combat.machines import Machine, machine_of
from rules.games.classic.combat.rolls import skill_throw, unattended
from rules.games.classic.combat.state import Wear
from rules.games.classic.options import ClassicOptions
from rules.games.classic.rules import ClassicTale, Rules
from rules.games.classic.sheet import ClassicSheet
from rules.games.classic.throws import OTHER_DM, TARGET, Task

Stance = Literal["standing", "crouched", "prone"]


class Poise(SheetPart):
    """`reactions`, `hasty` and `urged` (initiative won or lost) last until the end of the
    fighter's next turn. `battered` is this round's damage before armour. `left` is how they left
    the fight on their feet. The fields from `vehicle` on are a craft's."""

    stance: Stance = "standing"
    cover: str = ""
    mounted: bool = False
    moved: float = 0
    aiming_at: str = ""
    aim: int = 0
    deadly_aim: int = 0
    reactions: int = 0
    hasty: bool = False
    urged: int = 0
    delayed: bool = False
    off_balance: bool = False
    pinned: bool = False
    attacks: list[str] = Field(default_factory=list)
    frenzies: int = 0
    frenzied: bool = False
    grappling: str = ""
    dropped: list[str] = Field(default_factory=list)
    battered: int = 0
    morale: str = ""
    steadfast: bool = False
    left: str = ""
    advantage: int | None = None
    vehicle: str = ""
    wear: Wear = Field(default_factory=Wear)
    keeper: str = ""
    evasion: int = 0
    weaving: int = 0
    stalled: bool = False


Battle = conflict.Battle[ClassicOptions, ClassicSheet, Poise]
Fighter = conflict.Fighter[ClassicSheet, Poise]
Deed = conflict.Deed[ClassicOptions, ClassicSheet, Poise]
Move = conflict.Move[ClassicOptions, ClassicSheet, Poise]
SheetCheck = conflict.SheetCheck[ClassicOptions, ClassicSheet, Poise]

MINOR, SIGNIFICANT = 1, 2
ACTION = 4
"""One of the two actions of a fantasy round: worth more than a whole science-fiction turn, so
that a number of points always has one name."""

DRIVER = "driver"
SUPPRESSED = "suppressed"
CLOSE = 3
PERSONAL = 1.5


def minor(rules: Rules) -> int:
    return ACTION if rules.options.fantasy_rules else MINOR


def significant(rules: Rules) -> int:
    return ACTION if rules.options.fantasy_rules else SIGNIFICANT


def whole_turn(rules: Rules) -> int:
    return minor(rules) + significant(rules)


def machine(battle: Battle, craft: Fighter) -> Machine:
    return machine_of(battle.rules, craft.state.vehicle, craft.state.wear)


def carrier(battle: Battle, fighter: Fighter) -> Fighter | None:
    return battle.fighters.get(fighter.aboard)


def driver_of(battle: Battle, craft: Fighter) -> Fighter | None:
    drivers = (each for each in battle.crew(craft) if each.station == DRIVER)
    return next((each for each in drivers if not is_out(battle, each)), None)


def is_out(battle: Battle, fighter: Fighter) -> bool:
    if fighter.state.left:
        return True
    if fighter.craft:
        return machine(battle, fighter).wrecked
    return wounds.down(battle.rules, fighter.sheet)


def standing(battle: Battle, fighter: Fighter, *, craft: bool = True) -> list[Fighter]:
    """The others who are still in the fight, enemies first."""
    others = battle.others(fighter)
    return [each for each in others if (craft or not each.craft) and not is_out(battle, each)]


def distractions(fighter: Fighter) -> list[Modifier]:
    """What the fight adds to every check that a fighter makes."""
    modifiers = [
        Modifier("Reactions", -fighter.state.reactions),
        Modifier("Haste", -fighter.state.hasty),
        Modifier("Suppressed", -(SUPPRESSED in fighter.conditions)),
    ]
    return nonzero(modifiers)


def skill_check(
    battle: Battle,
    fighter: Fighter,
    skill: str,
    characteristic: str | None,
    *extra: Modifier,
    target: int = TARGET,
) -> Task:
    added = [*distractions(fighter), *extra]
    return skill_throw(battle.rules, fighter.sheet, skill, characteristic, *added, target=target)


def other_dm(deed: Deed) -> Modifier:
    return Modifier(OTHER_DM.label, deed.values.get(OTHER_DM.name, 0))


def lose_aim(fighter: Fighter) -> None:
    fighter.state.aiming_at, fighter.state.aim, fighter.state.deadly_aim = "", 0, 0


def undergo(
    battle: Battle, fighter: Fighter, steps: Callable[[ClassicTale], Steps[object]], dice: Dice
) -> None:
    """Change a fighter's body. Of an NPC, the players learn only the state that it ends in."""
    before = wounds.state_of(battle.rules, fighter.sheet)
    fighter.sheet.condition.grunt |= fighter.minor
    if told := unattended(battle.rules, fighter.sheet, steps, dice):
        text = " ".join(told)
        battle.tell(f"{fighter.name} {text[0].lower()}{text[1:]}", secret=not fighter.player)
    after = wounds.state_of(battle.rules, fighter.sheet)
    if after != before and not fighter.player:
        battle.tell(f"{fighter.name} is {after.lower()}.")
    if wounds.down(battle.rules, fighter.sheet):
        fighter.state.stance = "prone"
        release(battle, fighter)


def release(battle: Battle, fighter: Fighter) -> None:
    if other := battle.fighters.get(fighter.state.grappling):
        other.state.grappling = ""
    fighter.state.grappling = ""
