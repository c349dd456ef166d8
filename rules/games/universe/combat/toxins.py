"""What drugs and poisons do to each kind of body."""

from dataclasses import dataclass

from rules.engine.time import counted
from rules.games.universe.combat import hits
from rules.games.universe.combat.kinds import Toxin
from rules.games.universe.gear import kit
from rules.games.universe.options import Rules
from rules.games.universe.sheet import UniverseSheet


@dataclass(frozen=True)
class Effect:
    """A `rage` begins when the `stunned` rounds are over."""

    wound: hits.Wound
    stunned: int = 0
    rage: bool = False


def breathes_own_air(rules: Rules, sheet: UniverseSheet) -> bool:
    return any(attire.air_hours for _, attire in kit.worn(rules, sheet))


def dose(rules: Rules, sheet: UniverseSheet, toxin: Toxin, face: int, minutes: int) -> Effect:
    """`face` and `minutes` are a d10 each."""
    harm, name = sheet.harm, sheet.name or "The character"
    body = harm.beast.composition if harm.beast else "humanoid"
    found = next((each for each in toxin.doses if each.composition == body), None)

    def only(sentence: str, stunned: int = 0, *, rage: bool = False) -> Effect:
        return Effect(hits.Wound({}, [sentence]), stunned, rage)

    if found is None:
        return only(f"The toxin does nothing to {name}.")
    if found.effect == "stun":
        rounds = hits.stun_rounds(rules, sheet, found.strength, face, pulse=False)
        return only(stun_in_words(name, rounds), rounds)
    if found.effect == "poison":
        harm.poisoned = True
        return only(f"{name} is poisoned, and loses a point every round.")
    if found.effect == "rage":
        return only(f"{name} rages at twice its Combat Rating.", rage=True)
    if found.effect == "daze":
        return only(f"{name} is out for {counted(face, 'round')}, then rages.", face, rage=True)
    total = found.strength + face
    passing = found.effect == "passing-hits"
    order = hits.spill_order(rules, total) if passing else ["endurance"]
    lost = hits.lose(sheet, order, hits.row_for(rules, total).points)
    told = hits.losses_in_words(sheet, lost)
    if passing and lost and not harm.dead:
        for each, points in lost.items():
            harm.fleeting[each] = harm.fleeting.get(each, 0) + points
        told.append(f"That will wear off in {counted(minutes, 'minute')}.")
    return Effect(hits.Wound(lost, told))


def stun_in_words(name: str, rounds: int) -> str:
    return f"{name} is stunned for {counted(rounds, 'round')}." if rounds else f"{name} stays up."


def poison_works(sheet: UniverseSheet, rounds: int = 1) -> list[str]:
    order = ("endurance", "agility" if sheet.harm.beast else "strength")
    told = hits.losses_in_words(sheet, hits.lose(sheet, order, rounds))
    sheet.harm.poisoned = not sheet.harm.dead
    return told


def wear_off(sheet: UniverseSheet) -> None:
    harm = sheet.harm
    for name, points in harm.fleeting.items():
        harm.lost[name] = max(harm.lost.get(name, 0) - points, 0)
    harm.fleeting = {}
