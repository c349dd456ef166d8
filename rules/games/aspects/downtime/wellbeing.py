"""Effects on the hero's body and soul."""

from rules.engine.downtime import Lapse
from rules.engine.fields import Choice, Field, Option, Text, signed
from rules.engine.sheet import add_row
from rules.engine.time import DAY
from rules.games.aspects.downtime.doing import Doing, Verb
from rules.games.aspects.downtime.kinds import Effect
from rules.games.aspects.downtime.state import Boon
from rules.games.aspects.editors import names_of
from rules.games.aspects.hero import HIGHEST_SCORE, Condition, Hero, Named
from rules.games.aspects.kinds import Aspect, TimeFrame, Trait
from rules.games.aspects.options import Rules

SEASON_DAYS = 90


def _aspect(doing: Doing, effect: Effect) -> tuple[str, str]:
    slug = effect.aspect or ""
    return slug, doing.rules.name(Aspect, slug)


def _heal(doing: Doing, effect: Effect) -> None:
    aspect, name = _aspect(doing, effect)
    taken = doing.hero.damage.get(aspect, 0)
    healed = taken if effect.does == "heal-all" else min(taken, doing.amount(effect))
    if healed > 0:
        doing.hero.damage[aspect] -= healed
        doing.tell(f"Healed {healed} {name} damage.")


def _damage(doing: Doing, effect: Effect) -> None:
    hero, (aspect, name) = doing.hero, _aspect(doing, effect)
    hero.damage[aspect] = max(hero.damage.get(aspect, 0) + doing.amount(effect), 0)
    beyond = hero.damage[aspect] > hero.threshold(aspect)
    doing.tell(f"Took {doing.amount(effect)} {name} damage{', past the threshold' * beyond}.")


def _add_condition(doing: Doing, effect: Effect) -> None:
    aspect, name = _aspect(doing, effect)
    add_row(doing.hero.conditions, Condition(name=doing.words(effect), aspect=aspect))
    doing.tell(f"Gained a {name} condition: {doing.words(effect)}.")


def _lift_condition(doing: Doing, effect: Effect) -> None:
    """The oldest of its aspect."""
    conditions = doing.hero.conditions
    for key in sorted(conditions, key=int):
        if effect.aspect in (None, conditions[key].aspect):
            doing.tell(f"No longer {conditions.pop(key).name}.")
            return


def _move_score(hero: Hero, aspect: str, amount: int, *, limited: bool = True) -> int:
    was = hero.aspect(aspect)
    highest = max(was, HIGHEST_SCORE) if limited else was + abs(amount)
    hero.aspects[aspect] = max(min(was + amount, highest), min(was, -HIGHEST_SCORE))
    return hero.aspects[aspect] - was


def _score(doing: Doing, effect: Effect) -> None:
    aspect, name = _aspect(doing, effect)
    moved = _move_score(doing.hero, aspect, doing.amount(effect), limited=effect.does == "score")
    now = signed(doing.hero.aspect(aspect))
    doing.tell(f"{name} is now {now}." if moved else f"{name} stays at its limit of {now}.")


def _wear_off(hero: Hero, key: str) -> str:
    boon = hero.pursuits.boons.pop(key)
    if boon.amount:
        hero.aspects[boon.aspect] = hero.aspect(boon.aspect) - boon.amount
    return f"Wore off: {boon.name}."


def grant_boon(doing: Doing, name: str, aspect: str = "", amount: int = 0) -> None:
    """It lasts through the period that earned it and the season after."""
    period = doing.rules.find(TimeFrame, doing.stay.period)
    passing = int(period.seconds // DAY) if period else 0
    # One that ends within the period must make room first, or its renewal would meet the limit.
    for key, held in list(doing.hero.pursuits.boons.items()):
        if aspect and held.aspect == aspect and held.days <= passing:
            doing.tell(_wear_off(doing.hero, key))
    days = SEASON_DAYS + passing
    moved = _move_score(doing.hero, aspect, amount) if aspect else 0
    add_row(doing.hero.pursuits.boons, Boon(name=name, days=days, aspect=aspect, amount=moved))
    gain = f" ({doing.rules.name(Aspect, aspect)} {signed(moved)})" if aspect else ""
    doing.tell(f"For a season to come: {name}{gain}.")


def _boon(doing: Doing, effect: Effect) -> None:
    grant_boon(doing, doing.words(effect), effect.aspect or "", doing.amount(effect))


def grow_older(hero: Hero, lapse: Lapse) -> list[str]:
    lines = []
    for key, boon in list(hero.pursuits.boons.items()):
        boon.days -= lapse.days
        if boon.days <= 0:
            lines.append(_wear_off(hero, key))
    if lapse.years and hero.age is not None:
        hero.age += lapse.years
        lines.append(f"Turned {hero.age}.")
    return lines


def _ask_trait(rules: Rules, hero: Hero) -> list[Field]:
    return [Text("trait", "The new trait", 80, suggestions=names_of(rules.all(Trait)))]


def _ask_swap(rules: Rules, hero: Hero) -> list[Field]:
    held = [Option(key, trait.name) for key, trait in hero.traits.items()]
    old = [Choice.among("old_trait", "In place of", held)] if held else []
    return [*_ask_trait(rules, hero), *old]


def _add_trait(doing: Doing, effect: Effect) -> None:
    name = effect.text or doing.answer("trait", "Name the new trait.")
    old = doing.hero.traits.pop(doing.answers.get("old_trait", ""), None)
    add_row(doing.hero.traits, Named(name=name))
    doing.tell(f"Gained the trait {name}" + (f" in place of {old.name}." if old else "."))


VERBS = {
    "heal": Verb(_heal),
    "heal-all": Verb(_heal),
    "damage": Verb(_damage),
    "add-condition": Verb(_add_condition),
    "lift-condition": Verb(_lift_condition),
    "score": Verb(_score),
    "score-past-the-limit": Verb(_score),
    "boon": Verb(_boon),
    "add-trait": Verb(_add_trait, _ask_trait),
    "swap-trait": Verb(_add_trait, _ask_swap),
}
