"""A creature in a few words."""

from rules.engine.fields import signed
from rules.engine.wording import times
from rules.games.classic import ehex
from rules.games.classic.bestiary.state import GAITS, Beast, NaturalAttack
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import CHARACTERISTICS, ClassicSheet
from rules.games.classic.skills.levels import alphabetical, written

WILD_NAMES = {"education": "Instinct", "social-standing": "Pack"}


def wild_name(sheet: ClassicSheet, characteristic: str) -> str:
    """What a beast calls the characteristic, if that differs."""
    return WILD_NAMES.get(characteristic, "") if sheet.beast and not sheet.beast.civilised else ""


def kind_of(beast: Beast) -> str:
    return f"{beast.kilograms:,} kg {beast.nature}".strip() if beast.kilograms else beast.nature


def damage_of(attack: NaturalAttack) -> str:
    return "special" if attack.damage == "0" else attack.damage.upper()


def attack_name(attack: NaturalAttack) -> str:
    return times(attack.name, attack.count)


def speed_of(beast: Beast) -> str:
    gaits = (gait for gait in GAITS if beast.speeds.get(gait))
    return ", ".join(f"{beast.speeds[g]} m {GAITS[g].lower()}" for g in gaits) or "Does not move"


def morale_of(beast: Beast) -> str:
    return "Never breaks" if beast.fearless else f"DM{signed(beast.morale)}"


def stat_block(rules: Rules, sheet: ClassicSheet, beast: Beast) -> list[str]:
    """The lines of the Universal Animal Format, less the name."""
    upp = "".join(ehex.digit(sheet.scores[slug]) for slug in CHARACTERISTICS)
    skills = alphabetical(rules, sheet.skills)
    attacks = ", ".join(f"{attack_name(a)} ({damage_of(a)})" for a in beast.attacks.values())
    return [
        ", ".join(filter(None, (kind_of(beast), beast.habitat, upp))),
        ", ".join(written(rules, skill, held) for skill, held in skills.items()),
        f"{attacks or 'No attacks'}; armour {beast.armour}; {speed_of(beast).lower()}",
    ]
