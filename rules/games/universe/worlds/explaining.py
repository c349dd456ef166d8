"""Systems and worlds in words."""

from collections.abc import Iterator

from rules.engine.entries import Entry
from rules.engine.fields import signed
from rules.engine.systems import Entered, Register
from rules.engine.time import counted
from rules.engine.worlds import Reading
from rules.games.universe.kinds import Environ, Gravity
from rules.games.universe.options import Rules
from rules.games.universe.ships.travel import jump_point
from rules.games.universe.worlds import settling, tables
from rules.games.universe.worlds.geography import warmth_of
from rules.games.universe.worlds.kinds import (
    Atmosphere,
    Orbit,
    Resource,
    Settlement,
    StarClass,
    WaterMix,
    WorldType,
)
from rules.games.universe.worlds.rolling import zone_of
from rules.games.universe.worlds.system import Body, Deposit, System

_SCATTERED = {
    "belt": "Rubble all around the star, without air or weight.",
    "ring": "Rubble all around its planet, without air or weight.",
}


def address(system: System) -> str:
    return "(" + ", ".join(signed(n) if n else "0" for n in system.position) + ")"


def degrees(heat: int) -> str:
    return f"{heat}°F".replace("-", "−")


def people(count: int) -> str:
    for word, size in (("billion", 10**9), ("million", 10**6)):
        if count >= size:
            return f"{count / size:.3g} {word}"
    return f"{count:,}"


def _shape(body: Body) -> str:
    if body.form == "globe":
        return f"size {body.size} {'moon' if body.moon else 'planet'}"
    return "asteroid belt" if body.form == "belt" else "ring"


def summary(rules: Rules, body: Body) -> str:
    wealth = "rich" if body.rich else "poor"
    status = rules.name(Settlement, body.status)
    living = f", {people(body.population)} people" if body.population else ""
    port = f", class {tables.port_mark(body.port)} spaceport" if body.port else ""
    return f"{rules.name(WorldType, body.type)} {_shape(body)}, {wealth}. {status}{living}{port}."


def _reading(label: str, entry: Entry) -> Reading:
    return Reading(label, "", entry.name, entry.description)


def _spaceport(rules: Rules, body: Body) -> Reading:
    port, energy = tables.port_of(rules, body.port), ""
    is_mined = any(deposit.resource == "radioactives" for deposit in body.deposits)
    if port.energy:
        often = "always" if is_mined or port.energy == 100 else f"{port.energy}% of the time"
        energy = f" Energy is on sale {often}."
    return Reading("Spaceport", "", port.name, port.description + energy)


def explain_system(rules: Rules, system: System) -> Iterator[Reading]:
    star = rules.get(StarClass, system.star)
    yield Reading("Star", system.spectrum, star.name, star.description)
    away = f"{counted(round(system.from_sol, 1), 'light year')} from Sol"
    yield Reading("Position", "", away if system.from_sol else "The center of the federation")
    if mild := [orbit for orbit in rules.all(Orbit) if system.star in orbit.biosphere]:
        orbits = ", ".join(f"{orbit.number} ({orbit.au:g} AU)" for orbit in mild)
        yield Reading("Biosphere", "", f"Orbit{'s' * (len(mild) > 1)} {orbits}")
    if terminal := system.terminal:
        port = tables.port_of(rules, terminal.port)
        words = f"{system.name_of(terminal)}, {port.name.lower()}"
        yield Reading("Chief port", "", words, port.description)
    else:
        yield Reading("Chief port", "", "None", "No commercial ship calls here.")


def explain_body(rules: Rules, system: System, body: Body) -> Iterator[Reading]:
    orbit, size = tables.orbit_of(rules, body.orbit), tables.size_of(rules, body.size)
    far = jump_point(rules.get(StarClass, system.star), orbit)
    place = f"{orbit.au:g} AU, in the {zone_of(orbit, system.star)}"
    yield Reading("Orbit", str(orbit.number), place, f"Its jump point is {far:g} AU away.")
    yield _reading("Type", rules.get(WorldType, body.type))
    if body.form == "globe":
        weight = f"{size.g:g}G" if size.g else "Trace" if size.size else "None"
        pull = f"{weight}, {rules.name(Gravity, size.gravity).lower()}"
        effect = f"{size.description} Movement modifier {signed(size.movement)}."
        yield Reading("Gravity", size.name, pull, effect)
        yield _reading("Atmosphere", rules.get(Atmosphere, body.atmosphere))
        yield Reading("Water", "", f"{body.water}% of the surface" if body.water else "None")
        yield Reading("Day", "", counted(body.day, "hour") if body.day else "It does not turn")
    else:
        yield Reading("Form", "", _shape(body).capitalize(), _SCATTERED[body.form])
    warmth = warmth_of(rules, body) or [body.temperature]
    extremes = f"Its environs run from {degrees(min(warmth))} to {degrees(max(warmth))}."
    mean = f"{degrees(body.temperature)} on average"
    yield Reading("Temperature", "", mean, extremes if min(warmth) < max(warmth) else "")
    yield _reading("Settlement", rules.get(Settlement, body.status))
    if body.population:
        aloft = body.population - sum(region.people for region in body.regions)
        sealed = f"{people(aloft)} of them live in orbit or in sealed habitats."
        has_some = aloft > 0 and (body.regions or body.form != "globe")
        yield Reading("Population", "", people(body.population), sealed if has_some else "")
    if body.population or body.law or body.port:
        yield _reading("Law", tables.law_of(rules, body.law))
        yield _spaceport(rules, body)
    if body.civ:
        yield _reading("Civilization", tables.civ_of(rules, body.civ))


def _where(deposit: Deposit, environs: tuple[int, ...]) -> str:
    numbers = ", ".join(map(str, environs))
    if deposit.site:
        return f"One site in {numbers}" if numbers else "One site"
    return numbers or "Scattered"


def _use(resource: Resource, deposit: Deposit, known: tuple[int, ...] | None, body: Body) -> str:
    if known is None:
        return "Undiscovered"
    state = "Found" if known == deposit.environs else f"Found only in {_where(deposit, known)}"
    refined = "; refined" if resource.refined and body.civ >= resource.refined else ""
    goods = ", ".join(settling.products_of(resource, body))
    return f"{state}{refined}{'; yields ' * bool(goods)}{goods}"


def resources(rules: Rules, body: Body, secrets: bool) -> Register:
    rows = []
    for deposit in body.deposits:
        resource = rules.get(Resource, deposit.resource)
        known = settling.known_in(resource, deposit, body.civ)
        if known is None and not secrets:
            continue
        seen = deposit if secrets else deposit.model_copy(update={"environs": known})
        cells = (
            resource.name,
            "Abundant" if deposit.abundant else "Limited",
            _where(seen, seen.environs),
            _use(resource, seen, known, body),
            resource.price,
        )
        rows.append(Entered(cells, f"resource-{resource.slug}"))
    note = "Players see only what the world's people have found. " * secrets
    note += "Raw materials fetch a quarter to a half of the price."
    columns = ("Resource", "Supply", "Environs", "Use", "Price")
    return Register("Resources", columns, rows, note if rows else "None is known.")


def environs(rules: Rules, body: Body) -> Register:
    rows = []
    for number, (region, heat) in enumerate(zip(body.regions, warmth_of(rules, body), strict=True)):
        cells = (
            f"{number + 1}. {rules.name(Environ, region.environ)}",
            rules.name(WaterMix, region.mix),
            degrees(heat),
            people(region.people) if region.people else "–",
        )
        rows.append(Entered(cells, f"environ-{number + 1}"))
    note = "Each is 4,000 km across. They are numbered from the north pole to the south."
    columns = ("Environ", "Land and water", "Mean", "People")
    return Register("Environs", columns, rows, note if rows else "None is recorded.")
