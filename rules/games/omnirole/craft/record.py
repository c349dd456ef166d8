"""A craft's worked-out figures and hit table, on the referee's page of generators."""

from collections.abc import Sequence

from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Option, Values, signed
from rules.engine.generators import Foe, Generated, Generator, Scribe
from rules.games.omnirole.craft import figures
from rules.games.omnirole.craft.conflict import summary
from rules.games.omnirole.craft.engagement import entry_of, name_of
from rules.games.omnirole.craft.kinds import DESIGNS, Design
from rules.games.omnirole.options import Rules

_FORMS = {"ground": "vehicles", "air": "air", "sea": "naval", "space": "space"}


def _fields(rules: Rules) -> Sequence[Field]:
    options = [Option(name_of(d), d.name, group=k.plural) for k in DESIGNS for d in rules.all(k)]
    return [Choice.among("craft", "Craft", options)]


def _record(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    design = entry_of(rules, asked["craft"])
    if not isinstance(design, Design):
        raise RuleError("These rules have no such craft.")
    foe = Foe(form=_FORMS[design.medium], value=asked["craft"])
    scribe.note("Craft", design.name, detail=summary(design), foe=foe)
    scribe.note("Defence value", signed(figures.defence_value(design)))
    if capacity := figures.manoeuvre_capacity(design):
        scribe.note("Manoeuvre capacity", f"{capacity:,.0f}")
    tables = {"Hits (d100)": figures.hit_table, "Weapon hits (d100)": figures.weapon_table}
    for scribe.heading, table in tables.items():
        for place in table(design):
            points = f"{place.part.points:,} SP" if place.part.points else ""
            scribe.note(place.span, place.part.name, detail=points)
    return scribe.result(design.name)


RECORD = Generator(
    "craft-record",
    "Craft record",
    "Hull points, defence and the hit table of a vehicle, aircraft, ship or spacecraft.",
    _record,
    topic="Craft",
    fields=_fields,
    suits=lambda rules: any(rules.all(kind) for kind in DESIGNS),
)
