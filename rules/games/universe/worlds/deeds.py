"""What a referee may do to a system's worlds. A referee's own figures need not be ones that the
dice could give, so long as the environs can be laid out."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Amount, Choice, Field, Flag, Number, Option, Text, Values
from rules.engine.systems import Deed
from rules.engine.worlds import LONGEST_NAME
from rules.games.universe.kinds import Environ
from rules.games.universe.options import Rules
from rules.games.universe.worlds import geography, rolling, settling, tables
from rules.games.universe.worlds.kinds import (
    HIGHEST_CIV,
    HIGHEST_LAW,
    LARGEST,
    Atmosphere,
    Orbit,
    Resource,
    Settlement,
    WaterMix,
    WorldType,
)
from rules.games.universe.worlds.system import MOONS, Body, Deposit, Region, System

NATURE, PEOPLE = "Nature", "People"
_OF_GLOBES = frozenset({"size", "atmosphere", "water", "day"})
_SUPPLIES = [Option("limited", "Limited"), Option("abundant", "Abundant")]


def for_system(rules: Rules, system: System) -> Iterator[Deed[System]]:
    taken = {body.orbit for body in system.bodies}
    free = [
        Option(str(orbit.number), f"{orbit.au:g} AU, in the {rolling.zone_of(orbit, system.star)}")
        for orbit in rules.all(Orbit)
        if orbit.number not in taken
    ]

    def add(values: Values, dice: Dice) -> System:
        return system.holding(*rolling.roll_family(rules, dice, system, int(values["orbit"])))

    if free:
        orbit = Choice.among("orbit", "Orbit", free)
        intro = "It is rolled with its moons, and you can change them afterwards."
        yield Deed("add-planet", "Add a planet", add, fields=[orbit], intro=intro)
    if hidden := [body.but(hidden=False) for body in system.bodies if body.hidden]:
        yield Deed(
            "reveal",
            "Reveal every world",
            lambda *_: system.holding(*hidden),
            news=f"The worlds of {system.label} are charted.",
            reveals=True,
        )


def for_body(rules: Rules, system: System, body: Body) -> Iterator[Deed[System]]:
    name = system.name_of(body)
    shown = system.holding(body.but(hidden=False))
    if body.hidden:
        news = f"New in the atlas: {name}."
        yield Deed("reveal", "Reveal", lambda *_: shown, news=news, reveals=True)
    else:
        landing = "" if system.landing == body.key else system.landing
        concealed = system.holding(body.but(hidden=True)).but(landing=landing)
        yield Deed("hide", "Hide", lambda *_: concealed)
    yield Deed(
        "arrive",
        "Put the company here",
        lambda *_: shown.but(landing=body.key),
        news=f"The company is at {name}.",
        arrives=True,
    )
    yield _revising(rules, system, body)
    yield from _stocking(rules, system, body)
    if not body.moon and body.form == "globe":
        yield from _mooning(rules, system, body)
    yield from _mapping(rules, system, body)
    goes = [each for each in system.bodies if each.orbit == body.orbit and not body.moon] or [body]
    left = tuple(each for each in system.bodies if each not in goes)
    confirm = f"Remove {name}{' and its moons' * (len(goes) > 1)}? This cannot be undone."
    landing = "" if any(each.key == system.landing for each in goes) else system.landing
    emptied = system.but(bodies=left, landing=landing)
    yield Deed("remove", "Remove", lambda *_: emptied, confirm=confirm)


def _mooning(rules: Rules, system: System, planet: Body) -> Iterator[Deed[System]]:
    taken = {each.moon for each in system.bodies if each.orbit == planet.orbit}
    if free := [number for number in range(1, len(MOONS) + 1) if number not in taken]:

        def add(_: Values, dice: Dice) -> System:
            return system.holding(rolling.roll_moon(rules, dice, system, planet, free[0]))

        yield Deed("add-moon", "Roll a moon", add)


def _body_fields(rules: Rules, body: Body) -> list[Field]:
    waters = [Option(str(water), f"{water}%") for water in range(0, 101, 20)]
    fields = [
        Text("name", "Name", LONGEST_NAME, help="Blank names it for its star and orbit."),
        Number("size", "Size", 0, LARGEST, group=NATURE),
        tables.choice_of(rules, WorldType, "type", "Type", group=NATURE),
        tables.choice_of(rules, Atmosphere, "atmosphere", "Atmosphere", group=NATURE),
        Number("temperature", "Mean °F", -450, 2000, group=NATURE),
        Choice("water", "Water", waters, group=NATURE),
        Number("day", "Day, in hours", 0, 100_000, help="0 if it does not turn.", group=NATURE),
        Flag("rich", "Rich in resources", group=NATURE),
        tables.choice_of(rules, Settlement, "status", "Settlement", group=PEOPLE),
        Amount("population", "Population", group=PEOPLE),
        Number("law", "Law Level", 0, HIGHEST_LAW, group=PEOPLE),
        tables.port_choice("port", "Spaceport", "0", PEOPLE),
        Number("civ", "Civ Level", 0, HIGHEST_CIV, group=PEOPLE),
    ]
    return [field for field in fields if body.form == "globe" or field.name not in _OF_GLOBES]


def _relaid(rules: Rules, dice: Dice, body: Body) -> Body:
    """With new environs. It keeps its resources, each in as many environs as before."""
    body = settling.housed(rules, geography.with_environs(rules, dice, body))
    land = settling.ground(body)
    moved = (
        old.model_copy(update={"environs": settling.some_of(dice, land, len(old.environs))})
        for old in body.deposits
    )
    return body.but(deposits=tuple(moved))


def _revising(rules: Rules, system: System, body: Body) -> Deed[System]:
    fields = _body_fields(rules, body)
    values = {field.name: getattr(body, field.name) for field in fields}
    values |= {"port": f"{body.port:g}", "water": str(body.water)}

    def revise(typed: Values, dice: Dice) -> System:
        numbers = {"port": float(typed["port"]), "water": int(typed.get("water", body.water))}
        new = body.but(**typed | numbers)
        if (new.size, new.water) != (body.size, body.water):
            new = _relaid(rules, dice, new)
        elif new.population != body.population:
            new = settling.housed(rules, new)
        return system.holding(new)

    intro = "A new size or share of water rolls the environs again, and a new population is spread."
    return Deed("edit", "Edit", revise, fields=fields, values=values, intro=intro)


def _mapping(rules: Rules, system: System, body: Body) -> Iterator[Deed[System]]:
    if body.form != "globe":
        return
    yield Deed(
        "environs",
        "Roll the environs again" if body.regions else "Roll its environs",
        lambda _, dice: system.holding(_relaid(rules, dice, body)),
        confirm="Replace every environ of this world?" if body.regions else "",
    )
    fields = [
        tables.choice_of(rules, Environ, "environ", "Terrain"),
        tables.choice_of(rules, WaterMix, "mix", "Land and water"),
        Amount("people", "People"),
    ]

    def changing(index: int) -> Deed[System]:
        def change(values: Values, _: Dice) -> System:
            region = Region(**values)
            if region.people > (room := settling.room_in(rules, region)):
                raise RuleError(f"Such an environ holds {room:,} people at most.")
            regions = (*body.regions[:index], region, *body.regions[index + 1 :])
            population = max(body.population, sum(each.people for each in regions))
            return system.holding(body.but(regions=regions, population=population))

        slug, label = f"environ-{index + 1}", f"Environ {index + 1}"
        values = body.regions[index]._asdict()
        return Deed(slug, label, change, fields=fields, values=values, listed=False)

    yield from map(changing, range(len(body.regions)))


def _numbers(text: str, highest: int) -> tuple[int, ...]:
    words, allowed = text.replace(",", " ").split(), {str(n + 1) for n in range(highest)}
    if not allowed.issuperset(words) or (highest and not words):
        raise RuleError(f"Give environs as numbers from 1 to {highest}, with commas between.")
    return tuple(sorted(set(map(int, words))))


def _stocking(rules: Rules, system: System, body: Body) -> Iterator[Deed[System]]:
    supply = Choice("supply", "Supply", _SUPPLIES, default="limited")
    where: list[Field] = [Flag("site", "At a single site")]
    if body.regions:
        where.insert(0, Text("environs", "In environs", 400, default="1", help="Like 3, 7, 12."))

    def stock(resource: str, values: Values) -> System:
        deposits = {each.resource: each for each in body.deposits}
        if values["supply"] == "none":
            del deposits[resource]
        else:
            deposits[resource] = Deposit(
                resource=resource,
                abundant=values["supply"] == "abundant",
                site=values["site"],
                environs=_numbers(values.get("environs", ""), len(body.regions)),
            )
        return system.holding(body.but(deposits=tuple(deposits.values())))

    def changing(deposit: Deposit) -> Deed[System]:
        return Deed(
            f"resource-{deposit.resource}",
            rules.name(Resource, deposit.resource),
            lambda values, _: stock(deposit.resource, values),
            fields=[replace(supply, options=[*_SUPPLIES, Option("none", "None")]), *where],
            values={
                "supply": "abundant" if deposit.abundant else "limited",
                "site": deposit.site,
                "environs": ", ".join(map(str, deposit.environs)),
            },
            listed=False,
        )

    held = {deposit.resource for deposit in body.deposits}
    if others := [
        Option(each.slug, each.name) for each in rules.all(Resource) if each.slug not in held
    ]:
        yield Deed(
            "add-resource",
            "Add a resource",
            lambda values, _: stock(values["resource"], values),
            fields=[
                Choice.among("resource", "Resource", others),
                supply,
                *where,
            ],
        )
    yield from map(changing, body.deposits)
