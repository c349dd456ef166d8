from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Answer, Field, Text, Values
from rules.engine.worlds import Body, Mark, Reading, Route, Sign, Survey, Worlds
from rules.games.classic.gear.state import HIGHEST_LEVEL
from rules.games.classic.rules import Rules
from rules.games.classic.worlds import explaining, kinds, surveying
from rules.games.classic.worlds.rolling import invent_name, roll_world
from rules.games.classic.worlds.routes import routes_among
from rules.games.classic.worlds.tables import tables_of
from rules.games.classic.worlds.world import (
    LONGEST_REMARKS,
    PIRATE,
    World,
    checked_pbg,
    checked_profile,
    split_remarks,
)

BILLIONS = 9
_SIGNS: dict[str, Sign] = {"N": "naval", "K": "naval", "S": "scout", "V": "scout", "C": "pirate"}


@dataclass(frozen=True)
class Profile(Text):
    def read(self, raw: str) -> str:
        return checked_profile(raw.strip().upper())


@dataclass(frozen=True)
class Counts(Text):
    def read(self, raw: str) -> str:
        return checked_pbg(raw.strip().upper())


@dataclass(frozen=True)
class Bases(Text):
    def read(self, raw: str) -> str:
        letters = "".join(super().read(raw).upper().split()).replace("P", PIRATE)
        if not set(letters) <= set(explaining.BASES):
            raise RuleError(f"Bases are letters from {' '.join(explaining.BASES)}.")
        return "".join(sorted(set(letters)))


FORM = (
    Profile("uwp", "Profile", help="Like B564500-A. A ? stands for an unknown digit."),
    Text(
        "remarks",
        "Trade codes and remarks",
        LONGEST_REMARKS,
        help="Leave these alone, and the trade codes follow a new profile.",
    ),
    Bases("bases", "Bases", 8, help="N naval, S scout, C pirate."),
    Counts("pbg", "Multiplier, belts, gas giants", help="Three digits, like 503."),
    Text("stars", "Stars", 80),
)


def _body(world: World) -> Body:
    if world.size == 0:
        return "belt"
    if world.hydrographics is None:
        return "unknown"
    return "wet" if world.hydrographics else "dry"


def _levels(world: World, *names: str) -> Answer:
    levels = {name: world.figure(name) for name in names}
    return {name: str(min(n, HIGHEST_LEVEL)) for name, n in levels.items() if n is not None}


class ClassicWorlds(Worlds[World]):
    world = World
    kinds = (
        kinds.Starport,
        kinds.ProfileDigit,
        kinds.TradeCode,
        kinds.WorldTable,
        kinds.WorldNames,
    )

    def survey_fields(self, rules: Rules) -> Sequence[Field]:
        return surveying.FIELDS

    def survey(
        self, rules: Rules, dice: Dice, columns: int, rows: int, asked: Values
    ) -> Survey[World]:
        return surveying.survey(rules, dice, columns, rows, asked)

    def roll(self, rules: Rules, dice: Dice, asked: Values) -> World:
        return roll_world(rules, dice, asked["hex"], invent_name(rules, dice))

    def routes(self, rules: Rules, worlds: Sequence[World]) -> list[Route]:
        return routes_among(rules, worlds)

    def mark(self, rules: Rules, world: World) -> Mark:
        signs: list[Sign] = [_SIGNS.get(letter, "base") for letter in world.bases]
        if world.gas_giants:
            signs.append("gas-giant")
        port = tables_of(rules).ports.get(world.starport or "")
        return Mark(
            _body(world),
            world.starport or "?",
            world.uwp,
            " ".join(world.remarks),
            signs,
            populous=(world.population or 0) >= BILLIONS,
            fuel=bool(world.gas_giants or (port and port.fuel != "none")),
        )

    def explain(self, rules: Rules, world: World) -> list[Reading]:
        return list(explaining.explain(rules, world))

    def form_fields(self, rules: Rules) -> Sequence[Field]:
        return FORM

    def form_values(self, world: World) -> Values:
        values = {field.name: getattr(world, field.name) for field in FORM}
        return values | {"remarks": " ".join(world.remarks)}

    def revised(self, rules: Rules, world: World, values: Values) -> World:
        changes = {field.name: values[field.name] for field in FORM}
        changes["remarks"] = split_remarks(values["remarks"])
        if changes["bases"] != world.bases:
            changes["base_letter"] = ""
        revised = world.model_copy(update=changes)
        if revised.uwp == world.uwp or revised.remarks != world.remarks:
            return revised
        tables = tables_of(rules)
        others = [remark for remark in world.remarks if remark not in tables.codes]
        return revised.model_copy(
            update={"remarks": (*tables.trade_codes(revised.figures), *others)}
        )

    def market(self, world: World) -> Answer:
        return _levels(world, "tech_level", "law_level")

    def officialdom(self, world: World) -> Answer:
        return _levels(world, "law_level")
