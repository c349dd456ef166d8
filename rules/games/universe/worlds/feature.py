from typing import Any

from rules.engine.feature import Feature
from rules.engine.fields import Values
from rules.engine.generators import Generated, Generator, Generators, Scribe
from rules.engine.worlds import Reading
from rules.games.universe.options import Rules
from rules.games.universe.worlds import explaining, rolling
from rules.games.universe.worlds.atlas import UniverseSystems
from rules.games.universe.worlds.encounters import ENCOUNTERS, PASSER_BY
from rules.games.universe.worlds.kinds import Resource, StarClass
from rules.games.universe.worlds.marching import JOURNEY
from rules.games.universe.worlds.system import Body, System


def _record(system: System, body: Body) -> dict[str, Any]:
    own = body.model_dump(mode="json", exclude={"hidden", "regions", "deposits"})
    return own | {
        "name": system.name_of(body),
        "environs": [region._asdict() for region in body.regions],
        "resources": [deposit.model_dump(mode="json") for deposit in body.deposits],
    }


def _in_brief(fact: Reading) -> str:
    """A level's name says what it is a level of."""
    return f"{fact.name}." if " Level " in fact.name else f"{fact.label}: {fact.name}."


def _star_system(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    seed = rolling.seed_for(asked, scribe.unseen)
    system = rolling.found(rules, seed, asked)
    kept = system.model_dump(mode="json", exclude_defaults=True)
    scribe.note("Seed", secret=f"{seed}. With the same answers, it gives this system.", world=kept)
    for reading in explaining.explain_system(rules, system):
        code = f" ({reading.code})" if reading.code else ""
        scribe.note(reading.label, reading.name + code, detail=reading.text)
    scribe.heading = "Worlds"
    for body in system.bodies:
        readings = explaining.explain_body(rules, system, body)
        facts = (
            r for r in readings if r.label not in {"Type", "Settlement", "Population", "Spaceport"}
        )
        held = ", ".join(rules.name(Resource, deposit.resource) for deposit in body.deposits)
        scribe.note(
            system.name_of(body),
            explaining.summary(rules, body),
            detail=" ".join(map(_in_brief, facts)),
            secret=f"Resources: {held or 'none'}.",
        )
    if not system.bodies:
        scribe.note("Planets", "None of any interest")
    record = {
        "name": system.name,
        "seed": seed,
        "star": system.spectrum,
        **system.model_dump(include={"x", "y", "z"}),
        "light_years": round(system.from_sol, 1),
        "worlds": [_record(system, body) for body in system.bodies],
    }
    return scribe.result(system.name, record)


STAR_SYSTEM = Generator(
    "star-system",
    "Star system",
    "A star with its planets and moons, their people and their resources.",
    _star_system,
    topic="Worlds",
    fields=rolling.founding_fields,
    reference=StarClass,
)

FEATURES: list[Feature] = [
    UniverseSystems(),
    Generators(STAR_SYSTEM, JOURNEY, ENCOUNTERS, PASSER_BY),
]
