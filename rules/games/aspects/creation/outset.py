"""What a hero takes on the road: gear, Treasure, traits and goals."""

from rules.engine.dice import Dice, shuffled
from rules.engine.fields import Option, Text, Values
from rules.engine.prompts import Build, Pick, Steps
from rules.engine.sheet import add_row
from rules.engine.wording import listed
from rules.games.aspects.creation.telling import HeroTale, familiar
from rules.games.aspects.editors import names_of
from rules.games.aspects.hero import PURSE, Hero, Named, Possession
from rules.games.aspects.kinds import Gear, Goal, Trait


def set_out(tale: HeroTale) -> Steps[None]:
    hero, options = tale.sheet, tale.rules.options
    hero.treasure = max(options.treasure + hero.aspect("social"), options.least_treasure)
    yield from _pack(tale)
    yield from _find_nature(tale)
    tale.tell(f"And so, at {hero.age}, {hero.name} took to the road. The rest is still to be told.")


def _pack(tale: HeroTale) -> Steps[None]:
    rules, hero = tale.rules, tale.sheet
    tech_level = hero.native_tech_level(rules)
    stock = [each for each in rules.all(Gear) if each.starting and each.exists_at(tech_level)]
    slugs: list[str] = []
    if most := min(rules.options.gear, len(stock)):
        slugs = yield from Pick(
            "gear",
            f"What does {hero.name} carry?",
            [Option(each.slug, each.name, each.stats, group=each.shelf) for each in stock],
            0,
            most,
            text=f"Take up to {most}. {hero.name} also has {PURSE.show(hero.treasure)}. "
            "Anything else can be written on the sheet afterwards.",
            favoured=_fitting_gear(hero, stock),
        )
    names = [rules.name(Gear, slug) for slug in slugs]
    for name in names:
        add_row(hero.gear, Possession(name=name))
    purse = f"a purse of {PURSE.show(hero.treasure)}" if hero.treasure else "an empty purse"
    packed = listed([*(f"the {name.lower()}" for name in names), purse])
    tale.tell(f"When the day came, there was little to gather: {packed}.")


def _fitting_gear(hero: Hero, stock: list[Gear]) -> list[str]:
    """Armour for a fighter, one thing for each knowledge area, best first, then plain kit."""
    practised = {each.name.casefold() for each in hero.competencies.values()}

    def level(item: Gear) -> int:
        return hero.skills.get(item.area or "", -1)

    def fit(item: Gear) -> tuple[int, bool, int]:
        return level(item), item.name.casefold() in practised, item.tech_level

    prowess = max((level(item) for item in stock if item.size), default=-1)
    wearable = [item for item in stock if item.pool and item.pool <= prowess + 1]
    armour = sorted(wearable, key=lambda item: item.pool or 0, reverse=True)[:1]
    chosen: dict[str, Gear] = {}
    for item in sorted(stock, key=fit, reverse=True):
        if not item.pool and (item.area is None or item.area in hero.skills):
            chosen.setdefault(item.area or item.slug, item)
    things = list(chosen.values())
    return [item.slug for item in (*things[:2], *armour, *things[2:])]


def _find_nature(tale: HeroTale) -> Steps[None]:
    rules, hero = tale.rules, tale.sheet
    traits = _slots("Trait", rules.options.traits, names_of(rules.all(Trait)))
    goals = _slots("Goal", rules.options.goals, names_of(rules.all(Goal)))
    if not traits + goals:
        return
    values = yield from Build(
        "nature",
        f"What is {hero.name} like?",
        traits + goals,
        text="Traits say how a hero behaves, and goals what draws them on. "
        "Take a suggestion, write your own, or leave them for later.",
        invent=lambda whim: _invent(traits, whim) | _invent(goals, whim),
    )
    for rows, fields in ((hero.traits, traits), (hero.goals, goals)):
        for name in filter(None, dict.fromkeys(values[field.name] for field in fields)):
            add_row(rows, Named(name=name))
    if hero.traits:
        said = listed([_quoted(each.name) for each in hero.traits.values()])
        tale.tell(f"Those who knew {familiar(tale)} best would have said: {said}.")
    if hero.goals:
        sworn = listed([_quoted(each.name) for each in hero.goals.values()])
        tale.tell(f"A promise was made at the gate: {sworn}.")


def _slots(label: str, count: int, suggestions: list[str]) -> list[Text]:
    return [
        Text(
            f"{label.lower()}-{n}", f"{label} {n}" if count > 1 else label, suggestions=suggestions
        )
        for n in range(1, count + 1)
    ]


def _invent(fields: list[Text], whim: Dice) -> Values:
    names = shuffled(whim, fields[0].suggestions) if fields else []
    return {field.name: name for field, name in zip(fields, names, strict=False)}


def _quoted(text: str) -> str:
    return f"“{text.rstrip('.')}”"
