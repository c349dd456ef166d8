"""One world, throw by throw in the order of the Worlds chapter."""

from collections.abc import Collection

from rules.engine.dice import Dice, pick
from rules.engine.errors import RuleError
from rules.games.classic.ehex import digit
from rules.games.classic.rules import Rules
from rules.games.classic.worlds.kinds import Figures, Starport, WorldNames
from rules.games.classic.worlds.tables import Tables, tables_of
from rules.games.classic.worlds.world import NAVAL, NON_ALIGNED, PIRATE, SCOUT, World

AMBER_ON = {"some": 5, "all": 1, "none": 7}
"""What a candidate must throw on one die to be an amber zone."""

BELTS_ON, GAS_GIANTS_ON = 4, 5
NAMING_TRIES = 20
HIGHEST_LEVEL = 30
"""Only house rules come near it. The next digit, X, would read as unknown."""


def _throw(dice: Dice) -> int:
    return dice.roll(6) + dice.roll(6)


def _within(number: int, most: int) -> int:
    return min(max(number, 0), most)


def _nature(tables: Tables, dice: Dice) -> dict[str, int]:
    size = _throw(dice) - 2
    atmosphere = _within(_throw(dice) - 7 + size, 15) if size else 0
    figures = {"size": size, "atmosphere": atmosphere, "hydrographics": 0}
    if size > 1:
        modifier = sum(tables.values("hydrographics-dms", figures))
        figures["hydrographics"] = _within(_throw(dice) - 7 + size + modifier, 10)
    modifier = sum(tables.values("population-dms", figures))
    return figures | {"population": _within(_throw(dice) - 2 + modifier, 10)}


def _starport(tables: Tables, dice: Dice, population: int) -> Starport:
    total, ports = _throw(dice) - 7 + population, list(tables.ports.values())
    if not ports:
        raise RuleError("These rules hide every starport, so no world can be rolled.")
    return next((port for port in ports if total >= port.least), ports[-1])


def _society(tables: Tables, dice: Dice, nature: dict[str, int], port: Starport) -> dict[str, int]:
    if not nature["population"]:
        return {"government": 0, "law_level": 0, "tech_level": 0}
    government = _within(_throw(dice) - 7 + nature["population"], 15)
    law_level = _within(_throw(dice) - 7 + government, HIGHEST_LEVEL) if government else 0
    figures = nature | {"government": government}
    modifier = sum(tables.digits[key].tech_dm for key in figures.items() if key in tables.digits)
    rolled = dice.roll(6) + port.tech_dm + modifier
    tech_level = _within(
        max([rolled, *tables.values("minimum-tech-levels", figures)]), HIGHEST_LEVEL
    )
    return {"government": government, "law_level": law_level, "tech_level": tech_level}


def _pbg(dice: Dice, figures: Figures) -> str:
    multiplier = max(_throw(dice) - 2, 1) if figures["population"] else 0
    belts = max(dice.roll(6) - 3, 1) if _throw(dice) >= BELTS_ON else int(figures["size"] == 0)
    giants = max(dice.roll(6) - 2, 1) if _throw(dice) >= GAS_GIANTS_ON else 0
    return f"{digit(multiplier)}{belts}{giants}"


def _bases(dice: Dice, port: Starport) -> str:
    naval = port.naval is not None and _throw(dice) >= port.naval
    scout = port.scout is not None and _throw(dice) >= port.scout
    pirate = not naval and port.pirate is not None and _throw(dice) >= port.pirate
    return PIRATE * pirate + NAVAL * naval + SCOUT * scout


def roll_world(rules: Rules, dice: Dice, place: str, name: str, amber: str = "some") -> World:
    tables = tables_of(rules)
    nature = _nature(tables, dice)
    port = _starport(tables, dice, nature["population"])
    figures = nature | _society(tables, dice, nature, port)
    *digits, tech_level = map(digit, figures.values())
    pbg, bases = _pbg(dice, figures), _bases(dice, port)
    is_amber = tables.values("amber-candidates", figures) and dice.roll(6) >= AMBER_ON[amber]
    return World(
        hex=place,
        name=name,
        uwp=f"{port.code}{''.join(digits)}-{tech_level}",
        remarks=tables.trade_codes(figures),
        pbg=pbg,
        bases=bases,
        zone="A" if is_amber else "",
        allegiance=NON_ALIGNED,
    )


def name_stock(rules: Rules, dice: Dice) -> WorldNames:
    return pick(dice, rules.all(WorldNames) or [rules.get(WorldNames, "settler-names")])


def invent_name(rules: Rules, dice: Dice, taken: Collection[str] = ()) -> str:
    """A name not yet `taken`, unless house rules leave too few."""
    for _ in range(NAMING_TRIES):
        stock = name_stock(rules, dice)
        middle = pick(dice, stock.middles) if dice.roll(3) == 1 else ""
        name = pick(dice, stock.beginnings) + middle + pick(dice, stock.endings)
        if name not in taken:
            break
    return name
