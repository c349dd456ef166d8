"""Strikes against any of the four aspects."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine.checks import Modifier, Result, total_of
from rules.engine.dice import Dice
from rules.games.aspects import tree
from rules.games.aspects.harm import fray, wounds
from rules.games.aspects.harm.fray import Battle, Deed, Fighter, Move
from rules.games.aspects.harm.kinds import DamageTrack, OunceAction
from rules.games.aspects.hero import Hero
from rules.games.aspects.kinds import Aspect, KnowledgeArea
from rules.games.aspects.options import Rules

CLASH = "clash"
_HAND_TO_HAND = frozenset({"melee-combat", "unarmed-combat"})


@dataclass(frozen=True)
class Strike:
    key: str
    name: str
    areas: tuple[str, ...]
    aspect: str
    damage: int

    @property
    def close(self) -> bool:
        return _HAND_TO_HAND.issuperset(self.areas)

    def clashed(self, deed: Deed) -> bool:
        return self.close and _aware(deed) and deed.reactions.get(deed.target.key) == CLASH

    def modifiers(self, deed: Deed) -> list[Modifier]:
        far = max(0, round(deed.battle.distance(deed.actor, deed.target)) - 1)
        defends = _aware(deed) and not deed.target.state.exposed and not self.clashed(deed)
        defence = self._defence(deed.battle.rules, deed.target.sheet) if defends else 0
        return [Modifier("Distance", -far), Modifier("Defence", -defence)]

    def _defence(self, rules: Rules, hero: Hero) -> int:
        areas = set(rules.get(DamageTrack, self.aspect).defended_with)
        fitting = areas if self.close else areas - _HAND_TO_HAND
        return max([0, *(total_of(tree.skill_path(rules, hero, area)) for area in fitting)])

    def resolve(self, deed: Deed, result: Result | None, dice: Dice) -> None:
        assert result
        battle, actor, target = deed.battle, deed.actor, deed.target
        actor.state.advantage = False
        if result.outcome.success:
            points = max(result.margin, 1) + self.damage
            aspect = battle.rules.name(Aspect, self.aspect)
            battle.tell(f"{target.name} is struck for {points} {aspect} damage.")
            fray.wound(battle, target, self.aspect, points, actor.name)
        elif self.clashed(deed):
            arms = strikes(battle.rules, target.sheet)
            added = max((each.damage for each in arms if each.close), default=0)
            points = max(-result.margin, 1) + added
            battle.tell(f"{target.name} wins the clash, and strikes back for {points}.")
            fray.wound(battle, actor, wounds.PHYSICAL, points, target.name)
        else:
            battle.tell(f"{target.name} is untouched.")


def _aware(deed: Deed) -> bool:
    return not (deed.target.surprised or deed.actor.hidden)


def _edges(deed: Deed) -> set[str]:
    held = {"advantage": deed.actor.state.advantage, "disadvantage": deed.target.state.guarded}
    return {edge for edge, holds in held.items() if holds}


def strikes(rules: Rules, hero: Hero) -> Iterator[Strike]:
    for row, own in hero.harm.attacks.items():
        if rules.find(DamageTrack, own.aspect) and rules.find(KnowledgeArea, own.area):
            yield Strike(f"own:{row}", own.name, (own.area,), own.aspect, own.damage)
    for gear in wounds.gear_of(rules, hero):
        if gear.damage is not None:
            areas = (gear.area or "melee-combat",)
            yield Strike(f"gear:{gear.slug}", gear.name, areas, wounds.PHYSICAL, gear.damage)
    for track in rules.all(DamageTrack):
        yield Strike(f"bare:{track.slug}", track.assault, track.attacked_with, track.slug, 0)


def moves(battle: Battle, fighter: Fighter) -> list[Move]:
    return [_move(battle, fighter, strike) for strike in strikes(battle.rules, fighter.sheet)]


def _move(battle: Battle, fighter: Fighter, strike: Strike) -> Move:
    rules, foes = battle.rules, fray.enemies(battle, fighter)
    in_reach = [each for each in foes if not strike.close or battle.distance(fighter, each) < 1]
    effort = fray.Effort(
        lambda _: fray.skills(rules, fighter.sheet, strike.areas, strike.name),
        strike.modifiers,
        _edges,
    )
    added = f" + {strike.damage}" if strike.damage else ""
    # Hidden foes do not count, or the wording would give them away.
    apart = not any(not each.hidden for each in in_reach) and any(not f.hidden for f in foes)
    # A wolf may try to Confound, but that should not be the first thing that it is offered.
    unlikely = (
        fighter.minor
        and strike.key.startswith("bare:")
        and fighter.sheet.harm.attacks
        and fighter.sheet.skills.keys().isdisjoint(strike.areas)
    )
    return Move(
        strike.key,
        strike.name,
        strike.resolve,
        group=fray.RARE if unlikely else "Strike",
        hint=f"σ{added} {rules.name(Aspect, strike.aspect)} damage",
        cost=rules.get(OunceAction, "strike").cost,
        barred="Nobody is in reach. Gain Ground first." if apart else "",
        targets=in_reach,
        provokes=strike.close,
        fields=effort.fields,
        check=effort.check,
    )
