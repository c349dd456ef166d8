"""What a body fights with: fists and feet, what race or surgery adds, and a beast's attacks."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from rules.engine.checks import Modifier
from rules.games.omnirole.combat import vitals
from rules.games.omnirole.combat.attack import Attack, Band, melee_damage, versus
from rules.games.omnirole.combat.damage import dice_text
from rules.games.omnirole.combat.kinds import MeleeWeapon
from rules.games.omnirole.combat.state import NaturalAttack, Venom
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.powers import body

FIST, KICK = "fist", "kick"
UNARMED = "unarmed-combat"


def attacks(figures: Figures) -> list[Attack]:
    if block := figures.sheet.combat.block:
        return [_natural(key, each) for key, each in block.attacks.items()]
    limbs = list(_unarmed(figures))
    return [*_clawed(figures, limbs), *_strikes(figures, limbs[0])]


def _natural(key: str, each: NaturalAttack) -> Attack:
    return Attack(
        f"own:{key}",
        each.name,
        each.damage,
        each.harm,
        value=each.value,
        at=each.at,
        par=each.par,
        dodge_dm=each.dodge_dm,
        reach=each.reach,
        hands=0,
        times=each.times,
        bands=(Band(each.reach, each.penetration),) if each.ranged else (),
        penetration=each.penetration,
        versus=versus(each.harm),
        venom=each.venom,
        automatic=each.automatic,
        note=each.note,
    )


def _unarmed(figures: Figures) -> Iterator[Attack]:
    strength, karate = figures.score("strength"), figures.level(UNARMED, "Karate")
    styles = {"boxing": figures.level("boxing"), "wrestling": figures.level("wrestling")}
    style = max(styles, key=styles.__getitem__)
    count, sides, bonus = strength // 7, 3, styles["boxing"] // 5 * (style == "boxing")
    if karate > styles[style]:
        style, count, sides, bonus = UNARMED, max(karate // 5 + strength // 10, 1), 4, 0
    share = Fraction(1, 1 if count else 2)
    fist = Attack(FIST, "Fist", dice_text(max(count, 1), sides, bonus), skill=style, share=share)
    fist = replace(fist, specialty="Karate" * (style == UNARMED), hands=0)
    yield replace(fist, par=0)
    kick = replace(fist, key=KICK, name="Kick", dice=dice_text(max(count, 1), sides, bonus + 2))
    yield kick if style == UNARMED else replace(kick, dms=(Modifier("Untrained kick", -30),))


def _clawed(figures: Figures, limbs: list[Attack]) -> list[Attack]:
    rules, sheet, fist = figures.rules, figures.sheet, limbs[0]
    if vitals.gifted(rules, sheet, "talons"):
        more = "+1d4" if fist.skill == UNARMED else "+1d3"
        limbs = [replace(each, dice=each.dice + more, harm="impaling") for each in limbs]
    elif vitals.gifted(rules, sheet, "claws"):
        limbs = [replace(each, dice=f"{each.dice}+1", harm="cutting") for each in limbs]
    return limbs


def _strikes(figures: Figures, fist: Attack) -> Iterator[Attack]:
    for thing in body.fitted(figures.rules, figures.sheet):
        strike, row = thing.entry.strike, thing.row
        if strike is None or row.off:
            continue
        dice = strike.dice
        if like := figures.rules.find(MeleeWeapon, strike.like or ""):
            dice = melee_damage(figures, like)
        elif strike.strength_a_die:
            dice = dice_text(max(figures.score("strength") // strike.strength_a_die, 1), 3)
        reach = (thing.form and thing.form.reach) or row.level * strike.long
        yield replace(
            fist,
            key=f"body:{thing.entry.slug}",
            name=strike.name,
            dice=dice or fist.dice,
            share=Fraction(1) if dice else fist.share,
            harm=strike.harm,
            level=row.skill if thing.entry.difficulty else None,
            at=like.at if like else 0,
            par=None,
            reach=max(reach, 1),
            venom=Venom(effect=strike.venom) if strike.venom else None,
        )
