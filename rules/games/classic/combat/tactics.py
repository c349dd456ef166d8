"""The actions that are neither attacks nor movement."""

from collections.abc import Sequence
from functools import partial

from rules.engine.checks import Check, Result
from rules.engine.conflict import AnyConflict, Pending, turns
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Flag, Option, signed
from rules.engine.prompts import Steps
from rules.engine.time import counted
from rules.games.classic.combat import edge, footwork, medicine, wounds
from rules.games.classic.combat.poise import (
    Battle,
    Deed,
    Fighter,
    Move,
    is_out,
    lose_aim,
    minor,
    other_dm,
    significant,
    skill_check,
    standing,
    undergo,
    whole_turn,
)
from rules.games.classic.gear import ammunition
from rules.games.classic.gear.kit import holding
from rules.games.classic.rules import ClassicTale
from rules.games.classic.skills.chapter import rollable_skills
from rules.games.classic.skills.kinds import Skill
from rules.games.classic.throws import OTHER_DM, effect_of

GROUP = "Tactics"
MOST_AIM = 6
_DEADLY = Flag("deadly", "For the kill: +2 damage instead of +1 to hit")


def _aim(deed: Deed, result: Result | None, dice: Dice) -> None:
    state = deed.actor.state
    if state.aiming_at != deed.target.key:
        lose_aim(deed.actor)
    state.aiming_at = deed.target.key
    if deed.values["deadly"]:
        state.deadly_aim = min(state.deadly_aim + 2, MOST_AIM)
    else:
        state.aim = min(state.aim + 1, MOST_AIM)
    gains = [f"+{state.aim} to hit"] if state.aim else []
    gains += [f"+{state.deadly_aim} damage"] if state.deadly_aim else []
    deed.battle.tell(f"{deed.actor.name} aims at {deed.target.name}: {' and '.join(gains)}.")


def _reload(row: str, deed: Deed, result: Result | None, dice: Dice) -> None:
    rules, sheet = deed.battle.rules, deed.actor.sheet
    held = holding(rules, sheet, row)
    rounds = ammunition.reload(rules, sheet, held)
    lose_aim(deed.actor)
    deed.battle.tell(f"{deed.actor.name} loads {counted(rounds, 'round')} into the {held.name}.")


def _pick_up(deed: Deed, result: Result | None, dice: Dice) -> None:
    deed.actor.state.dropped.pop()
    deed.battle.tell(f"{deed.actor.name} recovers a weapon.")


def _weapon_moves(battle: Battle, fighter: Fighter) -> list[Move]:
    rules, made = battle.rules, []
    for arm in edge.arms_in_hand(battle, fighter):
        held, weapon = arm.held, arm.weapon
        counts = ammunition.uses_rounds(rules, weapon) and not arm.thrown
        if held and counts and held.item.loaded < (weapon.magazine or 0):
            spare = ammunition.spare_rounds(rules, fighter.sheet, weapon)
            made.append(
                Move(
                    f"reload:{held.row}",
                    f"Reload {arm.name}",
                    partial(_reload, held.row),
                    group="Attacks",
                    cost=minor(rules) * (2 if weapon.slug == "arbalest" else 1),
                    barred="" if spare else "You carry no rounds for it.",
                )
            )
    if fighter.state.dropped:
        made.append(
            Move("pick-up", "Recover a weapon", _pick_up, group="Attacks", cost=minor(rules))
        )
    return made


def _hasten(deed: Deed, result: Result | None, dice: Dice) -> None:
    deed.actor.state.hasty = True
    deed.battle.tell(f"{deed.actor.name} hastens: +2 initiative and DM−1 for one turn.")


def _delay(deed: Deed, result: Result | None, dice: Dice) -> None:
    deed.actor.state.delayed = True
    deed.battle.tell(f"{deed.actor.name} waits for the moment.")


def _act_now(conflict: AnyConflict, deed: Deed, result: Result | None, dice: Dice) -> None:
    battle, actor = deed.battle, deed.actor
    if interrupted := battle.fighters.get(battle.turn):
        actor.initiative = conflict.precedence(battle, interrupted)[0]
    actor.state.delayed = False
    battle.tell(f"{actor.name} acts now.")
    turns.give_turn(conflict, battle, actor, dice)


def end_round(battle: Battle) -> None:
    """Whoever let the whole round go by is first in the next."""
    first = max((each.initiative for each in battle.fighters.values()), default=0) + 1
    for each in battle.fighters.values():
        if each.state.delayed and each.actions == whole_turn(battle.rules):
            each.initiative = first
        each.state.delayed = False


def timing(conflict: AnyConflict, battle: Battle, fighter: Fighter) -> list[Move]:
    if fighter.state.delayed:
        return [Move("act-now", "Act now", partial(_act_now, conflict), group=GROUP, any_time=True)]
    if battle.turn == fighter.key:
        hint = "Keep what is left of your turn for later in the round"
        return [Move("delay", "Delay", _delay, group=GROUP, hint=hint, ends_turn=True)]
    if fighter.state.hasty:
        return []
    hint = "+2 initiative and DM−1 for your next turn"
    return [Move("hasten", "Hasten", _hasten, group=GROUP, hint=hint, any_time=True)]


def _lead(deed: Deed, result: Result | None, dice: Dice) -> None:
    gain = max(effect_of(result), 0)
    deed.target.initiative += gain
    deed.battle.tell(f"{deed.target.name} gains {gain} initiative.")


def _leadership(deed: Deed) -> Check:
    return skill_check(deed.battle, deed.actor, "leadership", "social-standing", other_dm(deed))


def _medicine(deed: Deed) -> Check:
    footwork.within_reach(deed)
    if reason := medicine.first_aid_obstacle(deed.battle.rules, deed.target.sheet):
        raise RuleError(reason)
    extra = [other_dm(deed), *([medicine.SELF_AID] if deed.target is deed.actor else [])]
    return skill_check(deed.battle, deed.actor, medicine.MEDICINE, "education", *extra)


def _first_aid(deed: Deed, result: Result | None, dice: Dice) -> None:
    def bind(tale: ClassicTale) -> Steps[None]:
        medicine.bind_wounds(tale, effect_of(result))
        yield from ()

    undergo(deed.battle, deed.target, bind, dice)


def _finish(deed: Deed, result: Result | None, dice: Dice) -> None:
    deed.battle.ask(Pending("death", deed.target.key, "Killed by a coup de grâce", referee=True))


def _die(deed: Deed, result: Result | None, dice: Dice) -> None:
    deed.actor.sheet.condition.dead = True
    deed.battle.tell(f"{deed.actor.name} is dead.")


DEATH = Move("death", "Confirm the death", _die, any_time=True)


def _skill_fields(deed: Deed) -> Sequence[Field]:
    rules = deed.battle.rules
    skills = [Option(s, rules.name(Skill, s)) for s in rollable_skills(rules, deed.actor.sheet)]
    return [Choice.among("skill", "Skill", skills), OTHER_DM]


def _skill(deed: Deed) -> Check:
    skill = deed.battle.rules.find(Skill, deed.values["skill"])
    usual = skill.characteristic if skill else None
    return skill_check(deed.battle, deed.actor, deed.values["skill"], usual, other_dm(deed))


def _use_skill(deed: Deed, result: Result | None, dice: Dice) -> None:
    lose_aim(deed.actor)
    name = deed.battle.rules.name(Skill, deed.values["skill"])
    deed.battle.tell(f"{deed.actor.name} uses {name}, with Effect {signed(effect_of(result))}.")


def moves(battle: Battle, fighter: Fighter) -> list[Move]:
    rules, cost = battle.rules, significant(battle.rules)
    people = [each for each in battle.others(fighter) if not each.craft]
    friends = [each for each in standing(battle, fighter, craft=False) if each.side == fighter.side]
    living = [each for each in (fighter, *people) if not wounds.dead(rules, each.sheet)]
    patients = [each for each in living if each.side == fighter.side and wounds.wounded(each.sheet)]
    helpless = [each for each in living if each.side != fighter.side and is_out(battle, each)]
    made = [
        *_weapon_moves(battle, fighter),
        Move(
            "aim",
            "Aim",
            _aim,
            group="Attacks",
            hint="+1 to hit, up to +6",
            cost=minor(rules),
            targets=standing(battle, fighter),
            fields=lambda _: [_DEADLY],
        ),
        Move(
            "first-aid",
            "First aid",
            _first_aid,
            group=GROUP,
            cost=cost,
            targets=patients,
            fields=lambda _: [OTHER_DM],
            check=_medicine,
        ),
        Move(
            "lead",
            "Lead",
            _lead,
            group=GROUP,
            hint="Add the Effect to a friend's initiative",
            cost=cost,
            targets=friends,
            fields=lambda _: [OTHER_DM],
            check=_leadership,
        ),
        Move(
            "finish",
            "Coup de grâce",
            _finish,
            group=GROUP,
            cost=cost,
            targets=helpless,
            check=footwork.within_reach,
        ),
        Move(
            "skill",
            "Use a skill",
            _use_skill,
            group=GROUP,
            cost=cost,
            fields=_skill_fields,
            check=_skill,
        ),
    ]
    return [each for each in made if each.targets is None or each.targets]
