"""A creature's sheet: the book's average, or one rolled as an individual (OMNIROLE, 14.3)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import ceil

from rules.engine import notation
from rules.engine.dice import Dice
from rules.engine.sheet import add_row
from rules.games.omnirole.bestiary.kinds import Creature, CreatureGroup, Strike, WereForm
from rules.games.omnirole.bestiary.state import BestiaryState, Gift
from rules.games.omnirole.combat.attack import melee_damage
from rules.games.omnirole.combat.kinds import MeleeWeapon
from rules.games.omnirole.combat.state import NaturalAttack, StatBlock, Venom
from rules.games.omnirole.figures import MOST_COUNTED, PER_LEVEL, Figures
from rules.games.omnirole.options import Rules
from rules.games.omnirole.prices import half_up
from rules.games.omnirole.sheet import OmniSheet

USUAL_ORDER, MOST_ORDER, MOST_HEADS = 3, 30, 5
ATTRIBUTES = {
    "ST": "strength",
    "DX": "dexterity",
    "HT": "health",
    "RE": "reaction",
    "IN": "intelligence",
    "CH": "charisma",
    "AP": "appearance",
}
PHYSICAL = ("ST", "DX", "HT", "RE")

_POOLS = ("LF", "ED")
_MINDLESS = 1


class _Highest:
    def roll(self, sides: int) -> int:
        return sides


def usual_level(dice: str) -> int:
    """The book rounds the mean up."""
    return ceil(
        sum(total * chance for total, chance in notation.parse(dice).distribution().items())
    )


def attack_base(scores: Mapping[str, int]) -> int:
    """A ghost has no ST, and strikes by DX alone."""
    deft = scores.get("DX", 0)
    return half_up(1.5 * sum(min(each, MOST_COUNTED) for each in (scores.get("ST", deft), deft)))


def dodge_base(scores: Mapping[str, int]) -> int:
    return min(scores.get("DX", 0), MOST_COUNTED) + 2 * min(scores.get("RE", 0), MOST_COUNTED)


@dataclass(frozen=True)
class Mould:
    """Without `dice` it gives the average. Values move from the entry's own by as much as the
    attributes and skill levels do, so that a house rule's figures stand."""

    rules: Rules
    entry: Creature
    dice: Dice | None = None
    order: int = USUAL_ORDER
    heads: int = 1

    @property
    def averages(self) -> dict[str, int]:
        return {each.score: each.average for each in self.entry.scores}

    @property
    def groups(self) -> list[CreatureGroup]:
        found = (self.rules.find(CreatureGroup, slug) for slug in self.entry.groups)
        return [each for each in found if each]

    def scores(self) -> dict[str, int]:
        scores: dict[str, int] = {}
        grown: dict[str, int] = {}
        for each in self.entry.scores:
            grown[each.score] = half_up(each.per_order * self.order)
            rolled = notation.roll(each.dice, self.dice) if self.dice else each.average
            scores[each.score] = max(rolled + grown[each.score], 1)
        health = scores.get("HT", 0) if self.dice else grown.get("HT", 0)
        for pool in set(_POOLS) & set(scores):
            scores[pool] += 2 * health
        if any(group.nature == "swarm" for group in self.groups):
            scores["ED"] = scores["LF"]
        return scores

    def _learning(self, level: str | None) -> int:
        if not (level and self.dice):
            return 0
        return PER_LEVEL * (notation.roll(level, self.dice) - usual_level(level))

    def attack(self, strike: Strike, sheet: OmniSheet, scores: Mapping[str, int]) -> NaturalAttack:
        value, damage = (strike.value or 0) + strike.per_order * self.order, strike.damage
        if strike.level:
            value += attack_base(scores) - attack_base(self.averages) + self._learning(strike.level)
        weapon = self.rules.find(MeleeWeapon, strike.weapon or "")
        if weapon and scores != self.averages:
            damage = melee_damage(Figures(self.rules, sheet), weapon)
        if strike.repeats == "two-orders" and (times := ceil(self.order / 2)) > 1:
            damage = f"({damage})*{times}"
        return NaturalAttack(
            name=strike.name,
            value=value,
            damage=damage,
            harm=strike.harm,
            times=strike.times * (self.heads if strike.repeats == "head" else 1),
            at=strike.at,
            par=strike.par,
            dodge_dm=strike.dodge_dm,
            reach=strike.reach or (weapon.reach if weapon else 1),
            ranged=strike.reach is not None,
            automatic=strike.value is None,
            venom=Venom(effect=self.entry.poison) if strike.poisonous else None,
            note=strike.note,
        )

    def sheet(self, scores: Mapping[str, int] | None = None) -> OmniSheet:
        entry, order, scores = self.entry, self.order, scores or self.scores()
        heads = self.heads if any(each.repeats == "head" for each in entry.attacks) else 1
        sheet = OmniSheet(name=entry.name)
        sheet.scores |= {slug: scores.get(short, _MINDLESS) for short, slug in ATTRIBUTES.items()}
        sheet.scores |= {"luck": 0, "pain-resistance": entry.pain_resistance or 0}
        dodge = entry.dodge + (entry.dodge_per_order or 0) * order
        if entry.dodge_level:
            dodge += dodge_base(scores) - dodge_base(self.averages)
        natures = (group.nature for group in self.groups if group.nature != "living")
        sheet.combat.block = block = StatBlock(
            creature=entry.slug,
            nature=next(natures, "living"),
            lf=half_up(scores["LF"] * (9 + heads) / 10),
            ed=half_up(scores.get("ED", 0) * (9 + heads) / 10),
            dodge=dodge + self._learning(entry.dodge_level),
            speed=entry.speed,
            size=entry.size,
            armor=entry.protection + half_up((entry.protection_per_order or 0) * order),
            defence_dm=entry.defence_dm or 0,
            attacker_dm=entry.attacker_dm or 0,
            regeneration=entry.regeneration or 0,
            morale=entry.morale,
            immune=list(entry.immune),
        )
        for strike in entry.attacks:
            add_row(block.attacks, self.attack(strike, sheet, scores))
        sheet.creature = BestiaryState(
            order=order * entry.has_order,
            hold=next((group.hold for group in self.groups if group.hold), ""),
            magic_resistance=entry.magic_resistance or 0,
        )
        for power in entry.powers:
            value = power.value + power.per_order * order
            gift = Gift(
                name=power.name, value=value, spell=power.spell or "", passive=power.passive
            )
            add_row(sheet.creature.powers, gift)
        return sheet


def _changed(scores: Mapping[str, int], changes: Mapping[str, int]) -> dict[str, int]:
    gained = 2 * (changes.get("HT", 0) - scores.get("HT", 0)) if "HT" in changes else 0
    return {**scores, **changes, **{p: scores[p] + gained for p in _POOLS if p in scores}}


def _cursed(sheet: OmniSheet, form: WereForm) -> OmniSheet:
    assert sheet.combat.block
    sheet.name, sheet.creature.were = form.name, form.slug
    sheet.scores["pain-resistance"] += form.pain_resistance
    sheet.combat.block.regeneration = form.regeneration
    return sheet


def true_form(host: Mould, form: WereForm) -> OmniSheet:
    """The greatest of its animal, with the mind of the person."""
    beast = Mould(host.rules, host.rules.get(Creature, form.animal), _Highest())
    scores, own = beast.scores(), host.scores()
    scores = _changed(scores, {name: scores[name] + 2 for name in PHYSICAL if name in scores})
    return _cursed(beast.sheet(scores | {"IN": own.get("IN", _MINDLESS)}), form)


def mixed_form(host: Mould, form: WereForm) -> OmniSheet:
    """Half beast and half mad, it drops its weapons for teeth and claws."""
    own = host.scores()
    changes: dict[str, int] = {
        each.score: max(half_up(own.get(each.score, 1) * each.percent / 100) + each.plus, 1)
        for each in form.changes
    }
    scores = _changed(own, changes | {"IN": half_up(own.get("IN", 1) / 2), "CH": 1, "AP": 1})
    sheet = _cursed(host.sheet(scores), form)
    beast = replace(host, entry=host.rules.get(Creature, form.animal), dice=_Highest())
    kept: Sequence[Strike] = [each for each in beast.entry.attacks if each.name in form.attacks]
    block = sheet.combat.block
    assert block
    block.attacks = {str(n): beast.attack(each, sheet, scores) for n, each in enumerate(kept, 1)}
    block.speed, block.morale = block.speed + form.speed, None
    sheet.creature.hold = next((group.hold for group in beast.groups if group.hold), "")
    return sheet
