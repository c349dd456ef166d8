"""What blows and shots have in common: the form, the modifiers and the roll."""

from collections.abc import Sequence
from dataclasses import replace

from rules.engine.checks import Modifier, Result, total_of
from rules.engine.dice import Dice
from rules.engine.fields import Choice, Field, Flag, Option, signed
from rules.games.omnirole.combat import defence, fray, hits, mishaps, sight, vitals
from rules.games.omnirole.combat.attack import Attack
from rules.games.omnirole.combat.defence import Blow
from rules.games.omnirole.combat.fray import Deed
from rules.games.omnirole.combat.kinds import Location
from rules.games.omnirole.powers.body import level_of
from rules.games.omnirole.rolling import DISASTER, TARGET, D100Check

SIGHTS = "weapon-sensor-connection"
_APPROACHES = (
    Option("", "Faces you"),
    Option("side", "Is struck on the off side: −20 to parry"),
    Option("rear", "Is struck from behind: no parry, −20 to dodge"),
    Option("surprise", "Is surprised: −25 to defend"),
    Option("unaware", "Is unaware: +20, and no defence"),
)


def fields(deed: Deed, *more: Field, ranged: bool = False) -> list[Field]:
    rules, found = deed.battle.rules, list(more)
    if hits.random_places(rules, deed.target.sheet):
        places = (
            Option(
                each.slug, each.name + f" ({signed(each.aimed)})" * (each.aimed < 0 and not ranged)
            )
            for each in rules.all(Location)
        )
        found.append(Choice("place", "Aim at", [Option("", "Anywhere"), *places]))
    block = deed.target.sheet.combat.block
    if block and (block.immune or block.nature == "ethereal"):
        found.append(Flag("enchanted", "The weapon is magical", folded=True))
    approach = Choice("approach", "The target", _APPROACHES, folded=True)
    return [*found, *fray.luck_fields(deed), approach]


def blow(deed: Deed, attack: Attack) -> Blow:
    values = deed.values
    place = deed.battle.rules.find(Location, values.get("place", ""))
    return Blow(
        attack,
        values.get("approach", ""),
        place,
        aimed=bool(place and place.aimed),
        power=values.get("effort") == "hard",
        spares=values.get("spare", False) or attack.effect == "entangle",
        enchanted=values.get("enchanted", False),
    )


def check(deed: Deed, attack: Attack, extra: Sequence[Modifier], target: int = TARGET) -> D100Check:
    battle, actor, other = deed.battle, deed.actor, deed.target
    figures, ranged, block = (
        fray.figures(battle, actor),
        bool(attack.bands),
        other.sheet.combat.block,
    )
    low = -25 * (fray.PRONE in actor.conditions) or -10 * (fray.KNEELING in actor.conditions)
    steady = attack.gun is not None or attack.skill == "crossbow"
    one_eyed = sight.one_eyed(figures)
    clumsy = vitals.disabled(actor.sheet, "weapon-arm", "hand")
    evasive = other.state.turn.stance == defence.EVASIVE
    gloom = sight.gloom(battle, actor, ranged=ranged)
    linked = level_of(battle.rules, actor.sheet, SIGHTS) if attack.gun else 0
    modifiers = [
        *extra,
        Modifier("All-out attack", 30 * (deed.values.get("effort") == "sure")),
        Modifier("Ambush", 20 * (deed.values.get("approach") == "unaware")),
        Modifier("Light", gloom),
        Modifier("Fog", sight.fog(battle, actor, ranged=ranged)),
        Modifier("Weapon sensor", 5 * linked),
        Modifier("One eye", (-30 * (not actor.state.aim) if ranged else -10) * one_eyed),
        Modifier("Off hand", -30 * (clumsy and not figures.advantage("ambidextrous"))),
        Modifier("Posture", low * (not steady)),
        Modifier("Stumbling", -10 * (fray.TRIPPED in actor.conditions)),
        Modifier("Held", -40 * bool(fray.holder(battle, actor))),
        Modifier("Hard to hit", (block.attacker_dm if block else 0) - evasive * (25 + 10 * ranged)),
    ]
    made = fray.attempt(battle, actor, f"attack:{attack.key}", *modifiers, asked=fray.asked(deed))
    cap = (20 if ranged else 50) + 5 * figures.advantage("blindfighting")
    if sight.blinded(battle, actor) and (over := total_of(made.modifiers) - cap) > 0:
        made = replace(made, modifiers=(*made.modifiers, Modifier("Striking blind", -over)))
    return replace(made, target=target, luck=made.luck + linked)


def settle(
    deed: Deed, attack: Attack, result: Result | None, dice: Dice, target: int = TARGET
) -> int | None:
    """Pay for the attack, and give its total if it is on target."""
    actor, battle = deed.actor, deed.battle
    assert result
    fray.pay_luck(deed)
    if attack.row and not (attack.thrown or attack.off_hand or is_second(deed, attack)):
        actor.state.wielding = attack.key
    if deed.values.get("effort"):
        actor.state.turn.stance = defence.RECKLESS
    if result.outcome.success:
        return target + result.margin
    actor.state.openings = [key for key in actor.state.openings if key != deed.target.key]
    if result.outcome == DISASTER:
        mishaps.roll(battle, mishaps.ATTACK, actor, attack, deed.target, dice)
    else:
        battle.tell(f"{actor.name} misses.")
    return None


def is_second(deed: Deed, attack: Attack) -> bool:
    """Whether this weapon is held beside the main one."""
    main = deed.actor.state.wielding
    held = any(each.key == main for each in fray.at_hand(deed.battle, deed.actor))
    return held and bool(attack.row) and not main.startswith(f"{attack.row}:")


def restraint(fighter: fray.Fighter) -> str:
    guarding = fighter.state.turn.stance in (defence.GUARDED, defence.TIRELESS)
    return "This turn is given to defence." if guarding else ""
