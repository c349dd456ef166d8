"""The special ways to shoot: suppression, panic, blind, spread and extreme range."""

from dataclasses import replace

from rules.engine.checks import Modifier, total_of
from rules.engine.errors import RuleError
from rules.engine.fields import Option, Values
from rules.games.classic.combat.poise import Deed
from rules.games.classic.gear import ammunition
from rules.games.classic.gear.arms import Arm, best_skill
from rules.games.classic.gear.kinds import Burst, Weapon
from rules.games.classic.gear.ranges import band_at
from rules.games.classic.gear.volleys import Volley, volley_of
from rules.games.classic.skills.levels import level, skill_modifiers

SLUG_THROWERS = {"slug-pistol", "slug-rifle", "shotgun"}
SPREAD = "2d6"
MARKSMAN = 3
_DMS = {
    "suppress": Modifier("Suppression", -2),
    "panic": Modifier("Panic fire", -2),
    "spread": Modifier("Flechette spread", 1),
    "extreme": Modifier("Extreme range", -2),
}


def _skill(deed: Deed, arm: Arm) -> int:
    rules, sheet = deed.battle.rules, deed.actor.sheet
    return level(rules, sheet, best_skill(rules, sheet, arm)) or 0


def ways(deed: Deed, arm: Arm) -> list[Option]:
    if arm.weapon.use != "ranged" or arm.natural or not deed.targets:
        return []
    band = band_at(deed.battle.rules, deed.battle.distance(deed.actor, deed.target)).slug
    skills = set(arm.weapon.skills)
    offered = {
        Option("suppress", "Suppression: −2, to pin rather than wound"): True,
        Option("blind", "Blind: skill 0, the worst two of three dice"): True,
        Option("panic", "Panic: −2, emptying the magazine"): bool(skills & SLUG_THROWERS),
        Option("spread", "Flechette spread: +1, 2D6 to all beside the target"): (
            "shotgun" in skills and band in ("medium", "long")
        ),
        Option("extreme", "Extreme range, from a rest: −2"): (
            band == "distant" and _skill(deed, arm) >= MARKSMAN and not deed.actor.state.moved
        ),
    }
    return [option for option, open_to_it in offered.items() if open_to_it]


def modifiers(deed: Deed, arm: Arm) -> list[Modifier]:
    way = deed.values.get("way", "")
    if way == "blind":
        rules, sheet = deed.battle.rules, deed.actor.sheet
        skill = skill_modifiers(rules, sheet, best_skill(rules, sheet, arm))
        return [Modifier("Firing blind", -total_of(skill))]
    return [_DMS[way]] if way else []


def weapon(deed: Deed, arm: Arm) -> Weapon:
    spread = deed.values.get("way") == "spread"
    return arm.weapon.model_copy(update={"damage": SPREAD}) if spread else arm.weapon


def volley(deed: Deed, arm: Arm, situation: Values) -> Volley:
    rules, sheet, way = deed.battle.rules, deed.actor.sheet, deed.values.get("way")
    chosen = volley_of(rules, arm.weapon, situation)
    held = arm.held if ammunition.uses_rounds(rules, arm.weapon) else None
    if way == "panic":
        if chosen.dm:
            raise RuleError("Panic fire cannot be sprayed for accuracy.")
        rounds = held.item.loaded if held else arm.weapon.magazine or 1
        bursts = (burst for burst in rules.all(Burst) if burst.rounds <= rounds)
        best = max(bursts, key=lambda burst: burst.rounds, default=None)
        return replace(chosen, rounds=rounds, damage=(best and best.damage) or "")
    if way == "suppress":
        chosen = replace(chosen, rounds=2 * chosen.rounds)
    if held and (reason := ammunition.shortage(rules, sheet, held, arm.weapon, chosen.rounds)):
        raise RuleError(reason)
    return chosen
