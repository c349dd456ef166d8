"""What a character carries, and what that and their armour do to their checks."""

from dataclasses import dataclass
from fractions import Fraction

from rules.engine.checks import Modifier, nonzero
from rules.games.classic.gear.kinds import Ammunition, Armour, Load, Weapon
from rules.games.classic.gear.kit import Held, armour_worn, holdings
from rules.games.classic.gear.stock import GRAMS_PER_ITEM, stock
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import PHYSICAL, ClassicSheet, characteristic_dm
from rules.games.classic.skills.levels import UNTRAINED, level

BOOSTED = ("strength", "dexterity")


@dataclass(frozen=True)
class Burden:
    """All in grams. `limits` run from the lightest load to the heaviest."""

    carried: Fraction
    limits: list[tuple[Load, int]]

    @property
    def load(self) -> Load | None:
        """More than can be carried counts as the heaviest load."""
        within = (load for load, limit in self.limits if self.carried <= limit)
        return next(within, self.limits[-1][0] if self.limits else None)

    @property
    def too_much(self) -> bool:
        return bool(self.limits) and self.carried > self.limits[-1][1]


def grams_each(held: Held) -> Fraction:
    own = held.item.grams or held.item.items * GRAMS_PER_ITEM
    return held.article.grams if held.article and not own else Fraction(own)


def _grams_loaded(rules: Rules, held: Held) -> Fraction:
    if not (isinstance(held.entry, Weapon) and held.entry.ammunition):
        return Fraction(0)
    rounds = rules.get(Ammunition, held.entry.ammunition[0])
    return stock(rules).of(rounds).grams * held.item.loaded


def _grams_borne(rules: Rules, held: Held) -> Fraction:
    entry, count = held.entry, held.item.quantity
    powered = isinstance(entry, Armour) and entry.boost and held.item.place == "worn"
    if powered or (isinstance(entry, Weapon) and entry.weightless):
        count -= 1
    return grams_each(held) * count + _grams_loaded(rules, held)


def boost(rules: Rules, sheet: ClassicSheet) -> int:
    return max((armour.boost for armour in armour_worn(rules, sheet)), default=0)


def strength_of(rules: Rules, sheet: ClassicSheet) -> int:
    return sheet.current("strength") + boost(rules, sheet)


def burden_of(rules: Rules, sheet: ClassicSheet) -> Burden:
    measure, unit = (
        ("items", GRAMS_PER_ITEM) if rules.options.fantasy_rules else ("kilograms", 1000)
    )
    strength = sheet.scores["strength"] + boost(rules, sheet)
    loads = sorted(rules.all(Load), key=lambda load: load.multiple)
    return Burden(
        sum(
            (_grams_borne(rules, held) for held in holdings(rules, sheet) if held.at_hand),
            Fraction(0),
        ),
        [(load, load.multiple * strength * unit) for load in loads if load.measure == measure],
    )


def lacks_skill_for(rules: Rules, sheet: ClassicSheet, armour: Armour) -> bool:
    return armour.skill is not None and level(rules, sheet, armour.skill) is None


def standing_modifiers(
    rules: Rules, sheet: ClassicSheet, skill: str | None, characteristic: str | None
) -> list[Modifier]:
    if not sheet.kit.rows:
        return []
    modifiers = []
    if characteristic in PHYSICAL and (load := burden_of(rules, sheet).load):
        modifiers.append(Modifier(load.name, load.dm))
    for armour in armour_worn(rules, sheet):
        if characteristic in BOOSTED:
            boosted = characteristic_dm(sheet.current(characteristic) + armour.boost)
            modifiers.append(Modifier(armour.name, boosted - sheet.dm(characteristic)))
        if characteristic in PHYSICAL and lacks_skill_for(rules, sheet, armour):
            modifiers.append(Modifier(f"Untrained in {armour.name}", UNTRAINED))
        if skill in armour.hinders:
            modifiers.append(Modifier(f"{armour.name} armour", armour.clumsiness))
    return nonzero(modifiers)
