"""A shaped spell as it reaches its targets in a fight."""

from dataclasses import replace

from rules.engine.checks import Modifier
from rules.engine.conflict import Condition
from rules.engine.dice import Dice
from rules.engine.entries import slugify
from rules.engine.sheet import add_row
from rules.games.omnirole.combat import blows, damage, fray, vitals
from rules.games.omnirole.combat.attack import Attack, Band, versus
from rules.games.omnirole.combat.defence import Blow
from rules.games.omnirole.combat.fray import Battle, Deed, Fighter
from rules.games.omnirole.combat.unarmed import FIST
from rules.games.omnirole.magic.arithmetic import TOUCH
from rules.games.omnirole.magic.shaping import KEEPING_UP, TURN, Shape, magnified
from rules.games.omnirole.rolling import TARGET, throw

MARKS = "spell-marks"
"""In the battle's notes: by caster and maintained row, the conditions that end with the spell."""
SLIPS_AWAY = 50


def needs_touch(deed: Deed, shape: Shape) -> bool:
    reach = (shape.casting.metres or 1) * shape.factor("range")
    if not (deed.targets and shape.casting.metres == TOUCH and reach < 1):
        return False
    return deed.target.side != deed.actor.side and not fray.helpless(deed.battle, deed.target)


def touches(deed: Deed, shape: Shape, dice: Dice) -> bool:
    battle, actor = deed.battle, deed.actor
    reach = Modifier("Range", round(100 * TOUCH * shape.factor("range")))
    result = fray.attempt(battle, actor, f"attack:{FIST}", reach).roll(dice)
    battle.tell(f"{actor.name} reaches for {deed.target.name}: {result.total}.")
    if not result.outcome.success:
        return False
    met = blows.defend(deed, Blow(Attack("", shape.name, "")), result.total, dice)
    return met.total < result.total + SLIPS_AWAY


def _hurled(deed: Deed, shape: Shape, centre: Fighter, dice: Dice) -> bool:
    """A matter spell, met like a missile. Whether it hit squarely."""
    working, points, total = shape.working, shape.damage, shape.to_resist
    if working.attack_value is not None:
        total = throw(dice).value + working.attack_value
        if total < TARGET:
            deed.battle.tell(f"{shape.name} misses {deed.target.name}: {total}.")
            return False
    if working.blast:
        whole, radius = max(int(shape.factor("effect")), 1), max(int(shape.factor("area")), 1)
        if not (
            left := damage.blast_dice(whole, deed.battle.distance(centre, deed.target), radius)
        ):
            deed.battle.tell(f"{deed.target.name} is beyond the blast.")
            return False
        points = points if left == whole else magnified(working.damage or "", left)
    harm = working.harm or "crushing"
    attack = Attack(
        "",
        shape.name,
        points,
        harm,
        at=working.attack_code,
        dodge_dm=working.resistance_dm,
        bands=(Band(0, shape.penetration),),
        penetration=shape.penetration,
        versus=versus(harm),
    )
    blow = Blow(attack, enchanted=True)
    if points:
        return blows.land(deed, blow, total, dice) is not None
    return blows.defend(deed, blow, total, dice).total < total


def _resisted(deed: Deed, shape: Shape, dice: Dice) -> bool:
    working, figures = shape.working, fray.figures(deed.battle, deed.target)
    total = throw(dice).value + 5 * figures.score(working.resisted_by or "") + shape.resistance_dm
    verdict = "resists" if total >= shape.to_resist else "fails to resist"
    deed.battle.tell(f"{deed.target.name} {verdict}: {total} against {shape.to_resist}.")
    return total >= shape.to_resist


def _affects(deed: Deed, shape: Shape, centre: Fighter, dice: Dice) -> bool:
    battle, target, working = deed.battle, deed.target, shape.working
    if working.resisted_by == "defence":
        return _hurled(deed, shape, centre, dice)
    source = f"{deed.actor.name} ({shape.name})"
    resisted = bool(working.resisted_by) and _resisted(deed, shape, dice)
    if working.kills and not resisted:
        figures = fray.figures(battle, target)
        fray.wound(battle, target, figures.lifeforce_left + figures.lifeforce, source)
    elif shape.damage and (working.kills or not resisted):
        points = damage.roll(shape.damage, dice)
        fray.wound(battle, target, points, source, lf=not working.endurance_only)
    if shape.healing:
        points = damage.roll(shape.healing, dice)
        vitals.heal(battle.rules, target.sheet, lf=points * (not working.endurance_only), ed=points)
        unit = "ED" if working.endurance_only else "LF and ED"
        battle.tell(f"{target.name} regains up to {points} {unit}.")
    return not resisted


def _mark(battle: Battle, target: Fighter, shape: Shape, *, lasting: bool) -> str:
    """The slug of the condition that the spell leaves, if any."""
    rounds = shape.charged_seconds // TURN or None
    if condition := shape.working.condition:
        fray.befall(battle, target, condition, rounds)
        return condition
    if shape.healing or (shape.damage and not lasting):
        return ""
    if lasting or shape.working.resisted_by:
        target.conditions[slug := slugify(shape.name)] = Condition(shape.name, rounds)
        return slug
    return ""


def strike(deed: Deed, shape: Shape, dice: Dice) -> None:
    battle, actor = deed.battle, deed.actor
    # The reverse of a slow cure, such as Wound, is over at once.
    at_once = shape.casting.reverse and shape.spell.duration == "permanent"
    lasting = shape.spell.duration in ("maintained", "permanent") and not at_once
    marks, held = [], not deed.targets
    for target in deed.targets:
        if _affects(replace(deed, targets=[target]), shape, deed.target, dice):
            held = True
            marks.append([target.key, _mark(battle, target, shape, lasting=lasting)])
    if held and lasting and not shape.charged_seconds:
        row = add_row(actor.sheet.magic.maintained, shape.name)
        permanent = shape.spell.duration == "permanent"
        battle.notes.setdefault(MARKS, {})[f"{actor.key}/{row}"] = marks
        battle.tell(KEEPING_UP + f" After {shape.spell.lasts} it holds by itself." * permanent)


def let_go(battle: Battle, caster: Fighter, row: str) -> None:
    battle.tell(f"{caster.name}’s {caster.sheet.magic.maintained.pop(row)} ends.")
    for key, slug in battle.notes.get(MARKS, {}).pop(f"{caster.key}/{row}", ()):
        if target := battle.fighters.get(key):
            target.conditions.pop(slug, None)
