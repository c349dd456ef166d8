"""Spells and psionics in a fight."""

from collections.abc import Iterator
from functools import partial
from math import ceil

from rules.engine.checks import Check, Modifier, Result, total_of
from rules.engine.conflict import Condition
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.games.coda import vitals
from rules.games.coda.combat import fray, harm, targeting
from rules.games.coda.combat.chapter import WEARINESS
from rules.games.coda.combat.fray import Battle, Deed, Fighter, Move
from rules.games.coda.effects import level_of
from rules.games.coda.kinds import Skill
from rules.games.coda.naming import SkillName
from rules.games.coda.powers import innate
from rules.games.coda.powers.chapter import count_casting, known_spells
from rules.games.coda.powers.kinds import Spell
from rules.games.coda.rolling import SIDES, outcome_of
from rules.games.coda.situation import MODIFIER

BLAST = "mind-blast"
BOMB = "Psychic Bomb"
TN_A_BOMB = 2
_POWERS = {BLAST: 2, "mind-control": 1, "empathy": 1, "telepathy": 1}
"""The skills that are turned on a foe's mind, and the actions that each takes."""


def moves(battle: Battle, fighter: Fighter) -> Iterator[Move]:
    foes = fray.enemies(battle, fighter)
    friends = [fighter, *battle.friends(fighter)]
    for spell in known_spells(battle.rules, fighter.sheet):
        targets = {None: [*friends, *foes], "mend": friends}.get(spell.does, foes)
        yield fray.act(
            fighter,
            f"spell:{spell.slug}",
            spell.name,
            spell.actions,
            partial(_cast, spell),
            group="Spells",
            hint=spell.description.partition(". ")[0],
            targets=targets,
            barred="" if targets else "There is nobody to cast it on.",
            fields=lambda _: [MODIFIER],
            check=partial(_casting, spell),
        )
        if targets and spell in innate.spells(battle.rules, fighter.sheet):
            yield _innate_move(fighter, spell, targets)
    for slug, cost in _POWERS.items():
        if foes and fighter.sheet.ranks(SkillName(slug)):
            name, assail = battle.rules.name(Skill, slug), partial(_assail, slug)
            more = {"group": "Psionics", "targets": foes, "fields": lambda _: [MODIFIER]}
            yield fray.act(fighter, slug, name, cost, assail, **more)
            if slug == BLAST and level_of(battle.rules, fighter.sheet, BOMB):
                yield fray.act(fighter, "psychic-bomb", BOMB, cost, _bomb, **more)


def _innate_move(fighter: Fighter, spell: Spell, targets: list[Fighter]) -> Move:
    def use(deed: Deed, result: Result | None, dice: Dice) -> None:
        deed.actor.sheet.powers.innate_uses += 1
        deed.actor.state.round.used_innate = True
        _take_hold(spell, deed, 0, dice)

    barred = "" if innate.uses_left(fighter.sheet) else innate.SPENT
    if fighter.state.round.used_innate:
        barred = "A round allows one innate spell."
    more = {"group": "Spells", "targets": targets, "barred": barred}
    key, label = f"innate:{spell.slug}", f"{spell.name}, innate"
    return fray.act(fighter, key, label, 0, use, check=partial(_require_target, spell), **more)


def _require_target(spell: Spell, deed: Deed) -> None:
    battle, actor, other = deed.battle, deed.actor, deed.target
    if battle.distance(actor, other) > spell.yards and not fray.in_reach(battle, actor, other):
        raise RuleError(f"{other.name} is beyond the reach of {spell.name}.")
    if spell.does == "mend" and (reason := harm.aid_barred(battle.rules, other.sheet)):
        raise RuleError(reason)


def _casting(spell: Spell, deed: Deed) -> Check:
    _require_target(spell, deed)
    battle, actor, other = deed.battle, deed.actor, deed.target
    defense = targeting.defense(battle, other, ranged=True) if spell.does == "harm" else 0
    key, strain = f"spell:{spell.slug}", fray.strain(actor, spell.actions)
    return fray.attempt(battle, actor, key, max(spell.target, defense), strain, asked=deed.values)


def _cast(spell: Spell, deed: Deed, result: Result | None, dice: Dice) -> None:
    assert result
    battle = deed.battle
    for sentence in count_casting(battle.rules, deed.actor.sheet, spell, dice):
        battle.tell(sentence)
    if result.outcome.success:
        _take_hold(spell, deed, result.margin, dice)
    else:
        battle.tell(f"{spell.name} comes to nothing.")


def _take_hold(spell: Spell, deed: Deed, margin: int, dice: Dice) -> None:
    battle, other = deed.battle, deed.target
    if spell.does == "harm":
        fray.strike(battle, other, harm.roll_damage(dice, spell.dice, spell.bonus), spell.name)
    elif spell.does == "mend":
        other.state.bleeding, other.sheet.condition.tended = 0, True
        points = harm.roll_damage(dice, spell.dice, spell.bonus)
        battle.tell(harm.mend(battle.rules, other.sheet, points))
    elif spell.does:
        reaction, state = _RESISTED[spell.does]
        if fray.resists(battle, other, f"reaction:{reaction}", spell.target + margin, dice) < 0:
            other.afflict(state, spell.rounds or None)
            battle.tell(f"{other.name} falls {state}.")
    else:
        if spell.rounds:
            other.conditions[spell.slug] = Condition(spell.name, spell.rounds)
        battle.tell(f"{spell.name} takes hold. {spell.description}")


_RESISTED = {"sleep": ("willpower", fray.UNCONSCIOUS), "fell": ("swiftness", fray.PRONE)}


def blast_damage(margin: int, dice: Dice) -> int:
    if not margin:
        return ceil(dice.roll(SIDES) / 2) + 2
    count = 1 + harm.grade(margin)
    return harm.roll_damage(dice, count, 2 + 2 * count)


def _guard(battle: Battle, fighter: Fighter) -> str:
    """Willpower or Mind Shield, whichever is better."""
    shield = SkillName("mind-shield")
    keys = ["reaction:willpower", *([shield.key] if fighter.sheet.ranks(shield) else [])]
    return max(keys, key=lambda key: total_of(fray.attempt(battle, fighter, key, 0).modifiers))


def _bomb(deed: Deed, result: Result | None, dice: Dice) -> None:
    battle, actor = deed.battle, deed.actor
    extra = Modifier("Modifier", deed.values["modifier"]), fray.strain_so_far(actor)
    total = fray.attempt(battle, actor, SkillName(BLAST).key, 0, *extra).roll(dice).total
    battle.tell(f"{actor.name} rolls {total} for a {BOMB}.")
    for other in battle.others(actor):
        near = battle.distance(deed.target, other) <= actor.sheet.scores.get("psi", 0)
        if near and not vitals.is_dead(battle.rules, other.sheet):
            margin = -fray.resists(battle, other, _guard(battle, other), total, dice)
            if margin >= 0:
                fray.wound(battle, other, blast_damage(margin, dice), BOMB)
    recent = [each for each in actor.state.bombs if battle.round - each < fray.ROUNDS_A_MINUTE]
    actor.state.bombs = [*recent, battle.round]
    target = harm.WEARINESS_TN + TN_A_BOMB * len(recent)
    if fray.resists(battle, actor, WEARINESS, target, dice) < 0:
        battle.tell(harm.tire(battle.rules, actor.sheet))


def _assail(slug: str, deed: Deed, result: Result | None, dice: Dice) -> None:
    battle, other = deed.battle, deed.target
    extra = Modifier("Modifier", deed.values["modifier"]), fray.strain_so_far(deed.actor)
    margin = fray.contest(deed, SkillName(slug).key, _guard(battle, other), dice, *extra)
    name = battle.rules.name(Skill, slug)
    battle.tell(f"{name}: {outcome_of(battle.rules, margin).name}.")
    if slug == BLAST and margin >= 0:
        fray.wound(battle, other, blast_damage(margin, dice), name)
