"""What a sheet keeps of arms and wounds, and what a fight keeps of each fighter."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine.options import Options, Shown
from rules.engine.sheet import SheetPart

Harm = Literal["crushing", "cutting", "impaling", "ballistic", "energy"]
Nature = Literal["living", "undead", "animated", "ethereal", "amoeba", "swarm"]

Level = Literal["", "normal", "severe", "critical", "crippled"]
_Optional = Annotated[bool, Shown("Combat")]


class CombatOptions(Options):
    hit_locations: _Optional = Field(
        False,
        title="Hit locations",
        description="Each part of the body has its own armor and injuries, and can be aimed at.",
    )
    bleeding: _Optional = Field(
        False, title="Bleeding", description="Deep cuts and bullet wounds go on costing LF."
    )
    pain: _Optional = Field(
        False, title="Pain", description="A wound of 5 LF or more can hinder, stun or kill."
    )
    knockdown: _Optional = Field(
        False, title="Knockdown", description="A hard hit can floor you, whatever your armor."
    )
    heavy_weapons: _Optional = Field(
        False,
        title="Heavy weapons need readying",
        description="1 AP after each attack in category b, and 2 AP in category c.",
    )
    second_parry: _Optional = Field(
        False, title="Second parry", description="Each weapon parries again, at half its value."
    )
    easy_dodge: _Optional = Field(
        False, title="Easier dodge", description="A fourth dodge in a turn keeps its full value."
    )


class Venom(SheetPart):
    """What a heavy hit brings unless a standard HT check at `dm` succeeds.

    `damage` is dice of LF and ED, and `effect` is anything else, in words.
    """

    dm: int = 0
    damage: str = ""
    effect: str = ""


class NaturalAttack(SheetPart):
    """A creature's attack, with the value that is added to d100.

    `times` is how often it strikes in one attack action. An attack with no `at` code cannot be
    parried, and one with no `par` code cannot parry. A `ranged` one reaches `reach` metres. With
    `penetration`, `damage` is the die that multiplies what passes the armour. An `automatic` one
    (a swarm, an amoeba's touch) has no check and no defence.
    """

    name: str = ""
    value: int = 0
    damage: str = ""
    harm: Harm = "crushing"
    times: int = Field(default=1, ge=1)
    at: int | None = None
    par: int | None = None
    dodge_dm: int = 0
    reach: float = 1
    ranged: bool = False
    penetration: int = 0
    automatic: bool = False
    venom: Venom | None = None
    note: str = ""


class StatBlock(SheetPart):
    """Printed values that take the place of those a sheet would derive.

    `armor` counts before cutting and impaling multiply the damage, and `protection` after.
    `defence_dm` is added to its defences and `attacker_dm` to attacks on it. `size` is the mean
    of height and width in metres. `regeneration` is in LF a turn. A `morale` of None never breaks.
    """

    creature: str = ""
    nature: Nature = "living"
    lf: int = Field(default=30, ge=1)
    ed: int = Field(default=40, ge=0)
    dodge: int = 0
    speed: float = 5
    armor: int = 0
    protection: int = 0
    defence_dm: int = 0
    attacker_dm: int = 0
    size: float = Field(default=1, gt=0)
    regeneration: int = 0
    morale: int | None = None
    immune: list[Harm] = Field(default_factory=list)
    attacks: dict[str, NaturalAttack] = Field(default_factory=dict)


class Borne(SheetPart):
    """A weapon, by the slug of a melee weapon, missile weapon or firearm."""

    weapon: str = ""
    quality: str = ""
    ammunition: str = ""
    scope: int = Field(default=0, ge=0)
    compensator: int = Field(default=0, ge=0)
    laser_pointer: bool = False
    broken: bool = False


class Worn(SheetPart):
    """`limbs` extends a modern suit over arms and legs. `damage` is lost structure."""

    armor: str = ""
    limbs: bool = False
    damage: int = Field(default=0, ge=0)


class Packed(SheetPart):
    """Anything else that is carried. `grams` is the weight of one."""

    name: str = ""
    number: int = Field(default=1, ge=0)
    grams: int = Field(default=0, ge=0)
    stowed: Literal["", "bag", "rucksack"] = ""


class Injury(SheetPart):
    """One part of the body: the LF lost there, the level of its injury, and the DM it causes."""

    lost: int = Field(default=0, ge=0)
    level: Level = ""
    dm: int = 0


class Combat(SheetPart):
    """`aid` counts the first aid given since the last wound. `bleeding` is a grade from 0 to 3."""

    lf_lost: int = Field(default=0, ge=0)
    ed_lost: int = Field(default=0, ge=0)
    unconscious: bool = False
    dead: bool = False
    stable: bool = False
    aid: int = Field(default=0, ge=0)
    bleeding: int = Field(default=0, ge=0, le=3)
    injuries: dict[str, Injury] = Field(default_factory=dict)
    weapons: dict[str, Borne] = Field(default_factory=dict)
    armor: dict[str, Worn] = Field(default_factory=dict)
    kit: dict[str, Packed] = Field(default_factory=dict)
    block: StatBlock | None = None


class Turn(SheetPart):
    """What a fighter has done in this combat turn.

    `parries` is by weapon. `owed` is the further blows or shots of an action already paid for.
    """

    parries: dict[str, int] = Field(default_factory=dict)
    dodges: int = 0
    stance: str = ""
    pace: int = 0
    stepped: bool = False
    targets: list[str] = Field(default_factory=list)
    owed: dict[str, int] = Field(default_factory=dict)
    waited: bool = False
    waiting: bool = False
    used_psi: bool = False
    both_fists: bool = False


class Footing(SheetPart):
    """Weapons are named by their row on the sheet, and `wielding` is the key of an attack.

    `busy` is action points still owed for something that outlasts a turn. `aim` counts the points
    spent aiming at `aimed_at`. `feint` is added to the next defence against each fighter named,
    and `openings` are those who have dropped their guard. `boosted` counts the turns of a reflex
    booster, and `burnt_out` is the DM that follows them.
    """

    turn: Turn = Field(default_factory=Turn)
    wielding: str = ""
    busy: int = 0
    readying: bool = False
    ran: bool = False
    aim: int = 0
    aimed_at: str = ""
    recoil: int = 0
    fired: dict[str, int] = Field(default_factory=dict)
    dropped: list[str] = Field(default_factory=list)
    jammed: list[str] = Field(default_factory=list)
    feint: dict[str, int] = Field(default_factory=dict)
    openings: list[str] = Field(default_factory=list)
    held_by: str = ""
    choked: int = 0
    pain: int = 0
    clotting: int = 0
    boosted: int = 0
    burnt_out: int = 0
    out: str = ""
