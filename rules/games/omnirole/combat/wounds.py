"""Taking harm in a fight: injuries, pain, bleeding, fainting and death (OMNIROLE, 5.6 and 5.7).

A pending "harm" may hold `lf` (false for ED alone), `more_ed`, the `place` that was hit, and
whether the weapon was `sharp`.
"""

from rules.engine.checks import Check, Modifier, Result
from rules.engine.conflict import Condition, Pending
from rules.engine.dice import Dice
from rules.games.omnirole.combat import damage, fray, vitals
from rules.games.omnirole.combat.fray import Battle, Deed, Fighter, Move
from rules.games.omnirole.combat.kinds import Location
from rules.games.omnirole.combat.state import Injury, Level
from rules.games.omnirole.powers.body import level_of
from rules.games.omnirole.prices import half_up
from rules.games.omnirole.rolling import D100Check, throw
from rules.games.omnirole.sheet import AVERAGE

HARM, DEATH = "harm", "death-check"
PAIN = "attribute:pain-resistance"

_LEVELS: tuple[Level, ...] = ("", "normal", "severe", "critical", "crippled")
_BLEEDING = {1: (150, 3), 2: (30, 4), 3: (5, 5)}
"""By grade: the turns between checks, and the successes in a row that stop it."""
_REGENERATION = {12: 30, 13: 10, 14: 5, 15: 2, 16: 1}
"""By the level of a racial trait: the turns to each d10."""


def answer(battle: Battle, pending: Pending) -> Move:
    if pending.kind == DEATH:
        return Move(DEATH, "Cling to life", _cling, fields=fray.luck_fields, check=_death_check)

    def take(deed: Deed, result: Result | None, dice: Dice) -> None:
        _take(deed.battle, deed.actor, pending, dice)

    return Move(HARM, "Take the damage", take, any_time=True)


def _take(battle: Battle, fighter: Fighter, pending: Pending, dice: Dice) -> None:
    rules, sheet, data = battle.rules, fighter.sheet, pending.data
    points = lf = max(pending.amount or 0, 0)
    if not data.get("lf", True):
        lf = 0
    elif place := rules.find(Location, data.get("place", "")):
        lf = points = _injure(battle, fighter, place, points, dice, sharp=data.get("sharp", False))
    vitals.charge(rules, sheet, ed=points + data.get("more_ed", 0) * (points > 0), lf=lf)
    battle.tell(f"{fighter.name}: {vitals.in_words(rules, sheet).lower()}.")
    if not lf or vitals.is_dead(rules, sheet) or not vitals.feels(sheet):
        return
    figures = fray.figures(battle, fighter)
    sheet.combat.aid = max(sheet.combat.aid - 1, 0)
    if data.get("sharp") and lf >= (2 if figures.handicap("bleeder") else 5):
        _bleed(battle, fighter, 1)
    if rules.options.pain and not vitals.gifted(rules, sheet, "immunity-to-pain"):
        _hurt(battle, fighter, lf, dice)
    if figures.lifeforce_left < 0 and 10 * lf > figures.lifeforce:
        _endanger(battle, fighter)


def _endanger(battle: Battle, fighter: Fighter) -> None:
    if not vitals.is_dead(battle.rules, fighter.sheet):
        battle.ask(Pending(DEATH, fighter.key, "An HT check to stay alive"))


def _death_check(deed: Deed) -> Check:
    figures = fray.figures(deed.battle, deed.actor)
    times = 2 if 2 * figures.lifeforce_left < -figures.lifeforce else 5
    modifiers = [Modifier(f"Health × {times}", times * figures.score("health"))]
    modifiers += [Modifier("Modifier", dm)] if (dm := deed.values.get("modifier")) else []
    return D100Check(tuple(modifiers), luck=deed.values.get("luck", 0))


def _cling(deed: Deed, result: Result | None, dice: Dice) -> None:
    fray.pay_luck(deed)
    if result and not result.outcome.success:
        _kill(deed.battle, deed.actor)
    else:
        deed.battle.tell(f"{deed.actor.name} holds on.")


def _kill(battle: Battle, fighter: Fighter, how: str = "") -> None:
    fighter.sheet.combat.dead = True
    battle.tell(f"{fighter.name} dies{how}.")


def _bleed(battle: Battle, fighter: Fighter, grade: int) -> None:
    if battle.rules.options.bleeding and grade > fighter.sheet.combat.bleeding:
        fighter.sheet.combat.bleeding, fighter.state.clotting = grade, 0


def _hurt(battle: Battle, fighter: Fighter, lf: int, dice: Dice) -> None:
    most = vitals.most_lifeforce(battle.rules, fighter.sheet)
    if lf > most and not fray.resists(battle, fighter, fray.HEALTH, dice).outcome.success:
        _kill(battle, fighter, " of shock")
    elif lf >= 5 and not fray.plight(battle.rules, fighter):
        grievous = 3 * lf >= 2 * most
        if not fray.resists(battle, fighter, PAIN, dice, difficult=grievous).outcome.success:
            fighter.state.pain = -10 * (lf // 5)
            if 2 * lf >= most:
                fray.befall(battle, fighter, fray.STUNNED, dice.roll(6) * (1 + grievous))


def _injure(
    battle: Battle, fighter: Fighter, place: Location, points: int, dice: Dice, *, sharp: bool
) -> int:
    """Record a hit on one part, and give the LF that the whole body loses by it."""
    part = battle.rules.find(Location, place.part) or place
    limit = vitals.threshold(fray.figures(battle, fighter), part)
    injury = fighter.sheet.combat.injuries.setdefault(part.slug, Injury())
    inside = min(points, max(limit - injury.lost, 0))
    injury.lost += points
    if points and injury.lost >= limit and vitals.feels(fighter.sheet):
        dm = 100 if injury.lost >= 3 * limit else 50 if injury.lost >= 2 * limit else 0
        total = throw(dice).value + dm - 30 * (4 * points <= limit)
        if grade := (total >= 1) + (total >= 50) + (total >= 100):
            grave = grade == 3 and dice.roll(100) <= 25 * injury.lost / limit
            battle.tell(f"{fighter.name}, {place.name.lower()}: a {_LEVELS[grade]} injury.")
            _disable(battle, fighter, place, injury, grade, dice, grave=grave)
            _bleed(battle, fighter, 3 if injury.level == "crippled" else 2 * (grade == 3 and sharp))
    return inside + half_up((points - inside) / 2)


def _disable(
    battle: Battle,
    fighter: Fighter,
    place: Location,
    injury: Injury,
    grade: int,
    dice: Dice,
    *,
    grave: bool,
) -> None:
    vital = place.sort not in ("limb", "sense")
    level = _LEVELS[grade + (grave and not vital)]
    injury.level = max(injury.level, level, key=_LEVELS.index)
    if injury.level == "normal":
        turns = damage.roll("2d6" if place.sort in ("limb", "torso") else "1d6", dice)
        fighter.conditions[f"hurt-{place.part}"] = Condition(f"{place.name} hurt", turns)
    if grave and vital:
        _kill(battle, fighter)
    elif place.sort == "torso":
        injury.dm = min(injury.dm, -10 * (1 if grade == 1 else dice.roll(3 * grade - 3)))
    elif place.sort == "spine":
        if dice.roll(100) <= (10, 50, 100)[grade - 1]:
            fray.befall(battle, fighter, "paralysed")
    elif vital:
        _concuss(battle, fighter, injury, grade, dice)
    elif place.area in ("legs", "feet"):
        fray.befall(battle, fighter, fray.PRONE)
    elif place.part in ("weapon-arm", "hand") and (row := fighter.state.wielding.partition(":")[0]):
        fighter.state.dropped += [row] if row in fighter.sheet.combat.weapons else []


def _concuss(battle: Battle, fighter: Fighter, injury: Injury, grade: int, dice: Dice) -> None:
    if grade > 1:
        fighter.sheet.combat.unconscious |= vitals.faints(battle.rules, fighter.sheet)
        return
    if not fray.resists(battle, fighter, fray.HEALTH, dice).outcome.success:
        fray.befall(battle, fighter, fray.UNCONSCIOUS, dice.roll(6))
    injury.dm = -10


def shake_off(fighter: Fighter, *, all_passing: bool = False) -> None:
    """A normal injury passes when its turns have run out."""
    for slug, injury in fighter.sheet.combat.injuries.items():
        if injury.level == "normal" and (all_passing or f"hurt-{slug}" not in fighter.conditions):
            injury.level, injury.dm = "", 0


def stay_up(battle: Battle, fighter: Fighter, dice: Dice) -> None:
    """Each turn at LF 0 or less."""
    figures = fray.figures(battle, fighter)
    if figures.lifeforce_left > 0 or fray.plight(battle.rules, fighter):
        return
    if not vitals.faints(battle.rules, fighter.sheet):
        return
    dying = figures.lifeforce_left < 0
    will = (figures.score("willpower") - AVERAGE) * (2 if dying else 5)
    if not fray.resists(battle, fighter, fray.HEALTH, dice, will, difficult=dying).outcome.success:
        fighter.sheet.combat.unconscious = True
        battle.tell(f"{fighter.name} collapses.")


def upkeep(battle: Battle, fighter: Fighter, dice: Dice) -> None:
    """As a turn ends: regeneration, loss of blood, and each minute the danger of dying."""
    rules, body = battle.rules, fighter.sheet.combat
    if vitals.is_dead(rules, fighter.sheet):
        return
    if body.block and body.block.regeneration:
        vitals.heal(rules, fighter.sheet, lf=body.block.regeneration, ed=body.block.regeneration)
    lf = body.lf_lost and _regrowth(battle, fighter, "regeneration", dice)
    ed = body.ed_lost and _regrowth(battle, fighter, "regeneration-of-ed", dice)
    if lf or ed:
        vitals.heal(rules, fighter.sheet, lf=lf, ed=ed)
        battle.tell(f"{fighter.name} regenerates.")
    if body.bleeding and battle.round % _BLEEDING[body.bleeding][0] == 0:
        _lose_blood(battle, fighter, dice)
    in_danger = vitals.lifeforce(rules, fighter.sheet) < 0 and not body.stable
    if in_danger and battle.round % fray.TURNS_A_MINUTE == 0:
        _endanger(battle, fighter)


def _blood(battle: Battle, fighter: Fighter, dice: Dice) -> int:
    """What one failed check costs, by where the worst wound is."""
    body = fighter.sheet.combat
    level = "crippled" if body.bleeding == 3 else "critical"
    hurt = (slug for slug, injury in body.injuries.items() if injury.level == level)
    places = [place for slug in hurt if (place := battle.rules.find(Location, slug))]
    if body.bleeding == 3:
        return dice.roll(10 if not places or any(p.area in ("arms", "legs") for p in places) else 6)
    return 1 + (body.bleeding == 2 and any(p.sort not in ("limb", "sense") for p in places))


def _regrowth(battle: Battle, fighter: Fighter, trait: str, dice: Dice) -> int:
    level = level_of(battle.rules, fighter.sheet, trait)
    turns = _REGENERATION.get(min(level, max(_REGENERATION)))
    if not turns or battle.round % turns:
        return 0
    return sum(dice.roll(10) for _ in range(1 + max(level - max(_REGENERATION), 0)))


def _lose_blood(battle: Battle, fighter: Fighter, dice: Dice) -> None:
    body, footing = fighter.sheet.combat, fighter.state
    gushing, bleeder = body.bleeding == 3, fray.figures(battle, fighter).handicap("bleeder")
    if (
        bleeder
        or not fray.resists(battle, fighter, fray.HEALTH, dice, difficult=gushing).outcome.success
    ):
        footing.clotting = 0
        fray.wound(battle, fighter, _blood(battle, fighter, dice), "bleeding")
        return
    footing.clotting += 1
    if footing.clotting >= _BLEEDING[body.bleeding][1]:
        body.bleeding = 0
        battle.tell(f"{fighter.name} stops bleeding.")
