"""Spells and psionic powers as actions: the sheet's own casting, with someone on the other end."""

import re
from collections.abc import Callable
from functools import partial

from rules.engine.checks import Check, Result
from rules.engine.conflict import Pending
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Values
from rules.engine.prompts import Steps
from rules.games.classic.combat import blows, chases, footwork
from rules.games.classic.combat.poise import (
    CLOSE,
    Battle,
    Deed,
    Fighter,
    Move,
    SheetCheck,
    distractions,
    lose_aim,
    significant,
    skill_check,
    standing,
    whole_turn,
)
from rules.games.classic.combat.rolls import checks, unattended
from rules.games.classic.gear.ranges import band_at
from rules.games.classic.psionics import powers
from rules.games.classic.psionics.kinds import Power
from rules.games.classic.rules import ClassicTale
from rules.games.classic.sorcery import casting, spells, tools
from rules.games.classic.sorcery.kinds import Spell
from rules.games.classic.throws import succeeded

GROUP = "Spells and powers"
MOST_TARGETS = 20


def _targets(battle: Battle, fighter: Fighter, spell: Spell) -> list[Fighter] | None:
    gives = {roll.gives for roll in spell.rolls}
    if "rest" in gives:
        people = (each for each in battle.others(fighter) if not each.craft)
        return sorted([fighter, *people], key=lambda each: each.side != fighter.side)
    return standing(battle, fighter, craft=False) if spell.resisted or "damage" in gives else None


def _in_range(spell: Spell, deed: Deed) -> None:
    stated = re.fullmatch(r"(\d+) m", spell.range or "")
    if stated or spell.range == "Touch":
        for target in deed.targets:
            aimed = Deed(deed.battle, deed.actor, [target])
            footwork.within_reach(aimed, int(stated[1]) if stated else CLOSE)


def _afflict(deed: Deed, spell: Spell, worked: spells.Worked) -> None:
    damage, resistance = worked.get("damage"), spell.resisted
    data: Values = {}
    if resistance:
        data = {"throw": resistance.characteristic, "target": resistance.target}
        halved = (damage or 0) // 2 if resistance.halves else 0
        data["resisted"] = worked.get("damage-if-resisted", halved)
    for target in deed.targets:
        if "rest" in worked:
            text = f"days’ healing from {spell.name}"
            deed.battle.ask(Pending("rest", target.key, text, worked["rest"]))
        elif damage:
            deed.battle.ask(Pending("harm", target.key, f"damage from {spell.name}", damage, data))
        else:
            held = data | {"condition": spell.name}
            deed.battle.ask(Pending("harm", target.key, f"Caught by {spell.name}", data=held))


def _work(
    deed: Deed, steps: Callable[[ClassicTale], Steps[spells.Worked]], dice: Dice
) -> spells.Worked:
    worked: spells.Worked = {}

    def keep(tale: ClassicTale) -> Steps[None]:
        worked.update((yield from steps(tale)))

    deed.battle.tell(" ".join(unattended(deed.battle.rules, deed.actor.sheet, keep, dice)))
    lose_aim(deed.actor)
    return worked


def _hasty(spell: Spell) -> SheetCheck:
    fixed = {"hasty": True, "broken": False}
    return SheetCheck(
        checks(), f"spell:{spell.slug}", lambda d: distractions(d.actor), lambda _: fixed
    )


def _casting(spell: Spell, deed: Deed) -> Check:
    _in_range(spell, deed)
    return _hasty(spell).check(deed)


def _cast(spell: Spell, deed: Deed, result: Result | None, dice: Dice) -> None:
    if result:
        subject, told = _hasty(spell).subject(deed), _hasty(spell).situation(deed)
        worked = _work(
            deed, partial(casting.aftermath, subject=subject, told=told, result=result), dice
        )
        if result.outcome.success:
            _afflict(deed, spell, worked)


def _release(spell: Spell, slot: str, deed: Deed, result: Result | None, dice: Dice) -> None:
    spells.require_power_to_cast(deed.actor.sheet)
    _afflict(deed, spell, _work(deed, partial(tools.discharge, slot=slot, told=deed.values), dice))


def _spell_move(battle: Battle, fighter: Fighter, spell: Spell, slot: str = "") -> Move:
    rules = battle.rules
    slow = "" if slot or rules.options.hasty_casting else "It takes ten minutes without a focus."
    return Move(
        f"focus:{slot}" if slot else f"spell:{spell.slug}",
        f"{spell.name}, from a focus" if slot else spell.name,
        partial(_release, spell, slot) if slot else partial(_cast, spell),
        group=GROUP,
        hint=spells.particulars(rules, spell),
        cost=whole_turn(rules),
        barred=slow,
        targets=_targets(battle, fighter, spell),
        most_targets=1 if spell.range == "Touch" else MOST_TARGETS,
        fields=(lambda _: spells.effect_fields(rules, spell)) if slot else _hasty(spell).fields,
        check=partial(_in_range, spell) if slot else partial(_casting, spell),
    )


def _reach(power: Power, deed: Deed) -> Values:
    battle = deed.battle
    if not (power.damage and deed.targets) or chases.is_on(battle):
        return {}
    band = band_at(battle.rules, battle.distance(deed.actor, deed.target))
    if all(each.slug != band.slug for each in powers.reaches(battle.rules, power.talent)):
        raise RuleError(f"{power.name} does not reach {deed.target.name}.")
    return {"range": band.slug}


def _exert(power: Power, own: SheetCheck, deed: Deed, result: Result | None, dice: Dice) -> None:
    if result is None:
        return
    battle, actor = deed.battle, deed.actor
    subject, told = own.subject(deed), own.situation(deed)
    said, damage = powers.use(battle.rules, actor.sheet, subject, told, result, dice)
    battle.tell(" ".join(said), secret=not actor.player)
    lose_aim(actor)
    if damage and power.damage:
        text = f"damage from {power.name}"
        battle.ask(Pending("harm", deed.target.key, text, damage, {"mind": True}))
    elif damage:
        throw = skill_check(battle, actor, "athletics", "dexterity").roll(dice)
        verb = "hits" if succeeded(throw) else "misses"
        battle.tell(f"The throw, at {throw.total}, {verb} {deed.target.name}.")
        if succeeded(throw):
            effect = throw.margin
            blows.land(battle, deed.target, damage + effect, "a hurled object", dice, effect=effect)


def _power_move(battle: Battle, fighter: Fighter, power: Power) -> Move:
    key = f"power:{power.slug}"
    own = SheetCheck(checks(), key, lambda deed: distractions(deed.actor), partial(_reach, power))
    return Move(
        key,
        power.name,
        partial(_exert, power, own),
        group=GROUP,
        cost=significant(battle.rules),
        targets=standing(battle, fighter, craft=False) if power.damage or power.thrown else None,
        fields=own.fields,
        check=own.check,
    )


def moves(battle: Battle, fighter: Fighter) -> list[Move]:
    rules, sheet = battle.rules, fighter.sheet
    foci = {slot: rules.find(Spell, f.spell) for slot, f in sheet.sorcery.foci.items() if f.charged}
    usable = (power for power in rules.all(Power) if not powers.obstacle(rules, sheet, power))
    return [
        *(_spell_move(battle, fighter, spell, slot) for slot, spell in foci.items() if spell),
        *(_spell_move(battle, fighter, spell) for spell in spells.known_spells(rules, sheet)),
        *(_power_move(battle, fighter, power) for power in usable if power.timing != "minutes"),
    ]
