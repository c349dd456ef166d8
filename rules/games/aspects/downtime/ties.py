"""Effects on the people in the hero's life."""

from rules.engine.dice import pick
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Option, signed
from rules.engine.journal import generate
from rules.engine.sheet import Connection, add_row
from rules.games.aspects.connections import relationship
from rules.games.aspects.creation import CREATE
from rules.games.aspects.creation.origins import name_among, some_people
from rules.games.aspects.downtime.doing import Doing, Verb
from rules.games.aspects.downtime.kinds import Effect
from rules.games.aspects.hero import Hero
from rules.games.aspects.kinds import MOST_RANK
from rules.games.aspects.options import Rules


def _named(doing: Doing, name: str) -> Connection | None:
    known = doing.hero.connections.values()
    return next((each for each in known if each.name.casefold() == name.casefold()), None)


def _meet(doing: Doing) -> Connection:
    """The person whom the player named, known already or not, or else a stranger."""
    rules, hero = doing.rules, doing.hero
    people = some_people(rules, hero.native_tech_level(rules), doing.dice)
    name = doing.answers.get("name") or name_among(rules, people, doing.dice)
    fresh = Connection(name=name, history=f"{doing.title}.")
    return _named(doing, name) or hero.connections[add_row(hero.connections, fresh)]


def _set_rank(doing: Doing, person: Connection, rank: int) -> None:
    person.rank = max(-MOST_RANK, min(rank, MOST_RANK))
    standing = relationship(doing.rules, person.rank).lower()
    doing.tell(f"{person.name} now ranks {signed(person.rank)} ({standing}).")


def _connect(doing: Doing, effect: Effect) -> None:
    person = _meet(doing)
    if person.rank and doing.answers:
        raise RuleError(f"{person.name} is a connection already.")
    _set_rank(doing, person, doing.amount(effect))


def _ask_connection(rules: Rules, hero: Hero) -> list[Field]:
    people = [
        Option(each.name, f"{each.name} ({relationship(rules, each.rank)}, {signed(each.rank)})")
        for each in hero.connections.values()
        if each.name
    ]
    if not people:
        raise RuleError("It needs a connection.")
    return [Choice.among("connection", "With whom?", people)]


def _rank(doing: Doing, effect: Effect) -> None:
    """An event falls on any one of the hero's friends."""
    friends = [each for each in doing.hero.connections.values() if each.rank > 0]
    if name := doing.answers.get("connection"):
        if (person := _named(doing, name)) is None:
            raise RuleError(f"{name} is no longer a connection.")
    elif friends:
        person = pick(doing.dice, sorted(friends, key=lambda each: each.name))
    else:
        doing.tell("The sheet lists no friend, so no rank changes.")
        return
    _set_rank(doing, person, person.rank + doing.amount(effect))


def _patron(doing: Doing, effect: Effect) -> None:
    person = _meet(doing)
    person.bond, person.rank = person.bond or "patron", person.rank or 1
    doing.tell(f"Was received by {person.name}.")


def _marry(doing: Doing, effect: Effect) -> None:
    person = _meet(doing)
    person.bond, person.rank = "spouse", max(person.rank, doing.amount(effect))
    doing.tell(f"Married {person.name}.")


def _name_heir(doing: Doing, effect: Effect) -> None:
    doing.hero.pursuits.heir = doing.words(effect)
    doing.tell(f"Named {doing.words(effect)} as heir.")


def _require_heir(rules: Rules, hero: Hero) -> list[Field]:
    if not hero.pursuits.heir:
        raise RuleError("Name an heir first.")
    return []


def _retire(doing: Doing, effect: Effect) -> None:
    hero = doing.hero
    _require_heir(doing.rules, hero)
    heir = generate(CREATE, doing.rules, Hero, doing.dice)
    heir.name, heir.people, heir.home = hero.pursuits.heir, hero.people, hero.home
    heir.story = f"Heir to {hero.name}."
    elder = Connection(name=hero.name, rank=MOST_RANK, bond="patron", history="Named them heir.")
    add_row(heir.connections, elder)
    hero.pursuits.retired, doing.deed.heir = True, heir
    doing.tell(f"Retired as {doing.words(effect)}. The tale passes to {heir.name}.")


VERBS = {
    "connect": Verb(_connect),
    "rank": Verb(_rank, _ask_connection),
    "patron": Verb(_patron),
    "marry": Verb(_marry),
    "name-heir": Verb(_name_heir),
    "retire": Verb(_retire, _require_heir),
}
