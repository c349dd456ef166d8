"""Damage, the trials that it calls for, and healing. The same in a fight and out of one."""

from rules.engine.checks import Check, Modifier, nonzero
from rules.engine.sheet import add_row
from rules.games.aspects.checks import CHECKS
from rules.games.aspects.harm.kinds import DamageTrack
from rules.games.aspects.hero import HIGHEST_SCORE, Condition, Hero
from rules.games.aspects.kinds import Aspect, Gear
from rules.games.aspects.options import Rules

PHYSICAL = "physical"
HEALING = "life-sciences"
HEALED_IN_CAMP = (PHYSICAL, "mental")
MOST_ARMOUR = 5
WORST_SURVIVED = -2
"""The lowest σ at which a trial spares a hero."""


def gear_of(rules: Rules, hero: Hero) -> list[Gear]:
    names = {item.name.casefold() for item in hero.gear.values() if item.quantity > 0}
    return [each for each in rules.all(Gear) if each.name.casefold() in names]


def armour(rules: Rules, hero: Hero) -> int:
    pools = [each.pool for each in gear_of(rules, hero) if each.pool]
    return hero.harm.hide + max([min(sum(pools), MOST_ARMOUR), *pools])


def beyond(hero: Hero, aspect: str) -> int:
    return max(0, hero.damage.get(aspect, 0) - hero.threshold(aspect))


def is_lost(hero: Hero) -> bool:
    return hero.harm.fate == "lost"


def in_words(rules: Rules, hero: Hero) -> str:
    """Each damaged track's state, by how near it is to the threshold."""
    words = []
    for track in rules.all(DamageTrack):
        if (damage := hero.damage.get(track.slug, 0)) > 0:
            stage = (damage * len(track.states) - 1) // max(hero.threshold(track.slug), 1)
            words.append(track.states[min(stage, len(track.states) - 1)])
    return ", ".join(words).capitalize() or "Unharmed"


def trial_check(rules: Rules, hero: Hero, aspect: str) -> Check:
    conditions = sum(each.aspect == aspect for each in hero.conditions.values())
    burdens = (
        Modifier("Past the threshold", -beyond(hero, aspect)),
        Modifier("Conditions", -conditions),
    )
    subject = CHECKS.subject(rules, hero, f"aspect:{aspect}")
    return CHECKS.check(rules, subject.plus(*nonzero(burdens)), {})


def undergo(rules: Rules, hero: Hero, aspect: str, sigma: int) -> str:
    """Mark what a trial leaves on one who lives. Whether they do is for the caller to settle."""
    names = rules.get(DamageTrack, aspect).conditions
    held = {each.name for each in hero.conditions.values()}
    name = next((each for each in names if each not in held), names[-1])
    add_row(hero.conditions, Condition(name=name, aspect=aspect))
    told = f"{hero.name} is {name}"
    if sigma < 0 and hero.aspect(aspect) > -HIGHEST_SCORE:
        hero.aspects[aspect] = hero.aspect(aspect) - 1
        told += f", and loses a point of {rules.name(Aspect, aspect)} for good"
    hero.damage[aspect] = hero.threshold(aspect)
    return f"{told}."


def _heal(hero: Hero, aspect: str, points: int) -> int:
    healed = max(0, min(points, hero.damage.get(aspect, 0)))
    hero.damage[aspect] = hero.damage.get(aspect, 0) - healed
    return healed


def aid_barred(hero: Hero) -> str:
    if hero.damage.get(PHYSICAL, 0) <= 0:
        return f"{hero.name} has no Physical damage."
    return f"{hero.name} has had First Aid since the last fight began." if hero.harm.tended else ""


def first_aid(hero: Hero, sigma: int, *, success: bool) -> str:
    """A failed attempt is still the one attempt."""
    hero.harm.tended = True
    if not success:
        return f"First Aid does {hero.name} no good."
    return (
        f"First Aid heals {_heal(hero, PHYSICAL, max(sigma, 1))} Physical damage for {hero.name}."
    )


def make_camp(rules: Rules, hero: Hero, nights: int = 1) -> str:
    healed = [
        f"{points} {rules.name(Aspect, aspect)}"
        for aspect in HEALED_IN_CAMP
        if (points := _heal(hero, aspect, nights))
    ]
    if not healed:
        return f"{hero.name} rests, with nothing that a camp can heal."
    return f"{hero.name} rests in camp, and heals {' and '.join(healed)} damage."
