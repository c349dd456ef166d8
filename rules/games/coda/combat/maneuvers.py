"""Declaring an attack: the maneuvers that are open, and whether the target is within them."""

from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Number, Option, signed
from rules.engine.time import counted
from rules.games.coda import skills, vitals
from rules.games.coda.checks import CHECKS
from rules.games.coda.combat import arms, fray
from rules.games.coda.combat.fray import Deed, Fighter
from rules.games.coda.combat.kinds import EnergySetting, FireMode, Location, Maneuver, Weapon
from rules.games.coda.combat.state import Blow
from rules.games.coda.naming import skill_name
from rules.games.coda.options import Rules
from rules.games.coda.situation import MODIFIER

BASIC, CALLED, CHARGE, POWER = "basic-attack", "called-shot", "charge", "power-attack"
SWEEP, TWO_HANDED, COUP = "sweep-attack", "two-handed-attack", "coup-de-grace"
STUN, DISARM, TACKLE, THROW = "stun-attack", "disarm", "flying-tackle", "throw-weapon"
OFF_HAND, SECOND_SHOT, ROUNDHOUSE = "off-hand-attack", "second-shot", "roundhouse-punch"
LUNGE = "lunge"
SHORTEST_CHARGE = 3
TACKLE_YARDS = (2, 5)
THROW_RANGES = (2, 3, 4, 6)
SECOND_TARGET_YARDS = 10 / 3
MOST_DELIBERATE = 3
WOUNDED = 3


def level(rules: Rules, fighter: Fighter, arm: Weapon, maneuver: Maneuver) -> int:
    """In the trait behind a maneuver. One that needs none is at 1."""
    return arms.knack(rules, fighter.sheet, maneuver.trait, arm) if maneuver.trait else 1


def _open(deed: Deed, arm: Weapon, maneuver: Maneuver) -> bool:
    # Bare hands serve for any unarmed style.
    bare = arm.slug == arms.UNARMED and any("Unarmed" in each for each in maneuver.skills)
    fits = bare or not maneuver.skills or skills.covers(maneuver.skills, skill_name(arm.skill))
    return (
        fits
        and maneuver.slug not in arm.bars
        and (maneuver.ranged or arm.parry is not None)
        and level(deed.battle.rules, deed.actor, arm, maneuver) > 0
    )


def _option(deed: Deed, arm: Weapon, maneuver: Maneuver) -> Option:
    actions = cost(deed, arm, maneuver.slug)
    price = counted(actions, "action") if actions else "free"
    return Option(maneuver.slug, f"{maneuver.name} ({price})", maneuver.description)


def fields(arm: Weapon, deed: Deed) -> list[Field]:
    rules, sheet = deed.battle.rules, deed.actor.sheet
    ways = [_option(deed, arm, each) for each in rules.all(Maneuver) if _open(deed, arm, each)]
    places = [Option(e.slug, f"{e.name} ({signed(e.target)} TN)") for e in rules.all(Location)]
    asked: list[Field] = [Choice("maneuver", "Maneuver", ways, default=BASIC)]
    if arm.settings:
        settings = [Option(slug, rules.name(EnergySetting, slug)) for slug in arm.settings]
        asked.append(Choice("setting", "Setting", settings, default=arm.settings[0]))
    if arm.modes:
        modes = [rules.get(FireMode, slug) for slug in arm.modes]
        others = (Option(each.slug, f"{each.name} ({each.damage})") for each in modes)
        asked.append(Choice("mode", "Fire", [Option("", f"As usual ({arm.damage})"), *others]))
    if places:
        first = places[0].value
        asked.append(Choice("location", "Called shot at", places, default=first, folded=True))
    if arm.parry is not None:
        most = max(vitals.defense(rules, sheet) - 5, 1)
        asked.append(Number("power", "Power Attack bonus", 1, most, default=1, folded=True))
        if arms.knack(rules, sheet, "deliberate-attack"):
            note = "Taken off the attack, and added to its damage."
            asked.append(Number("deliberate", "Deliberate Attack", 0, MOST_DELIBERATE, help=note))
    usual = CHECKS.situation(rules, CHECKS.subject(rules, sheet, f"weapon:{arm.slug}"))
    offers = [each for each in usual if each.name.startswith(("offer-", "shift-"))]
    return [*asked, MODIFIER, *offers]


def cost(deed: Deed, arm: Weapon, slug: str) -> int:
    maneuver = deed.battle.rules.get(Maneuver, slug)
    if slug == SWEEP and deed.actor.state.round.swept:
        return 0
    practised = slug == TACKLE and level(deed.battle.rules, deed.actor, arm, maneuver) > 1
    return 1 if practised else maneuver.cost


def _band(deed: Deed, arm: Weapon, maneuver: Maneuver) -> int:
    """The range, where −1 is hand to hand."""
    battle, actor, target = deed.battle, deed.actor, deed.target
    yards = battle.distance(actor, target)
    if maneuver.slug in (CHARGE, TACKLE):
        charge = SHORTEST_CHARGE, maneuver.cost * fray.pace(battle.rules, actor)
        least, most = charge if maneuver.slug == CHARGE else TACKLE_YARDS
        if not least <= yards <= most:
            raise RuleError(f"A {maneuver.name.lower()} covers {least} to {round(most)} yards.")
        return -1
    if maneuver.slug == THROW:
        arm = arm.model_copy(update={"ranges": THROW_RANGES, "muscle": False})
    elif arm.parry is not None and (
        fray.in_reach(battle, actor, target) or yards <= maneuver.reach
    ):
        return -1
    elif not (arm.ranges and maneuver.ranged):
        raise RuleError(f"{target.name} is out of reach: move closer, or charge.")
    return arms.range_band(battle.rules, actor.sheet, arm, yards)


def _refusal(deed: Deed, arm: Weapon, maneuver: Maneuver) -> str:
    battle, target, now = deed.battle, deed.target, deed.actor.state.round
    if maneuver.slug == COUP and vitals.wound_level(battle.rules, target.sheet).step < WOUNDED:
        return "A coup de grace needs a foe who is Wounded or worse."
    if maneuver.slug == SWEEP and target.key in now.swept:
        return "A sweep strikes at each foe once."
    if maneuver.slug == OFF_HAND and now.off_hand:
        return "The off hand strikes once a round."
    if maneuver.slug == SECOND_SHOT:
        first = battle.fighters.get(now.shot)
        if first is None or deed.values.get("mode"):
            return "A second shot is a single one, straight after a Basic Attack."
        near = battle.distance(first, target) <= SECOND_TARGET_YARDS
        upgraded = level(battle.rules, deed.actor, arm, maneuver) > 1
        if first is not target and not (near and upgraded):
            return f"The second shot must go at {first.name}."
    return ""


def declare(arm: Weapon, deed: Deed) -> Blow:
    rules, target, values = deed.battle.rules, deed.target, deed.values
    maneuver, mode = rules.get(Maneuver, values["maneuver"]), values.get("mode", "")
    band = _band(deed, arms.in_mode(rules, arm, mode), maneuver)
    if reason := _refusal(deed, arm, maneuver):
        raise RuleError(reason)
    return Blow(
        weapon=arm.slug,
        target=target.key,
        maneuver=maneuver.slug,
        location=values.get("location", "") if maneuver.slug == CALLED else "",
        setting=values.get("setting", ""),
        mode=mode,
        power=values["power"] if maneuver.slug == POWER else 0,
        deliberate=values.get("deliberate", 0) if band < 0 else 0,
        band=band,
        reaction=deed.reactions.get(target.key, target.reaction),
    )
