"""The book, and a small map. The players know every system but Nightjar, and not Halvard II."""

from functools import cache

from campaigns.atlas import charting
from rules.engine.dice import RandomDice, ScriptedDice
from rules.engine.fields import read_answer
from rules.engine.generators import Scribe, generators_of
from rules.games.universe.game import GAME
from rules.games.universe.worlds import geography, rolling, settling
from rules.games.universe.worlds.system import Body, Deposit, System, hex_over

book = cache(GAME.read_book)


def generate(slug, faces=None, seed=1, **typed):
    generator = generators_of(GAME.features, book())[slug]
    asked = read_answer(generator.fields(book()), {k: str(v) for k, v in typed.items()})
    dice = RandomDice(seed) if faces is None else ScriptedDice(faces)
    return generator.make(book(), asked, Scribe(dice))


def texts(result):
    return {finding.label: finding.text for finding in result.findings}


def system(name, x, y, z, *bodies, star="k"):
    return System(
        hex=hex_over(x, y), name=name, star=star, subclass=2, x=x, y=y, z=z, bodies=bodies
    )


def colony(orbit=3, **more):
    figures = {"size": 4, "type": "earth-like", "atmosphere": "normal", "temperature": 50}
    figures |= {"water": 40, "status": "minor-state", "population": 10**6, "law": 3, "port": 3}
    body = Body(orbit=orbit, **figures | {"civ": 5} | more)
    return settling.housed(book(), geography.with_environs(book(), RandomDice(1), body))


def charted(table):
    lodes = (
        Deposit(resource="iron", environs=(2, 3)),
        Deposit(resource="magnetic-monopoles", site=True, environs=(4,)),
    )
    base = colony(2, name="Hideout", port=4, hidden=True)
    systems = [
        rolling.sol(),
        system("Halvard", 6, 8, 0, base, colony(deposits=lodes), colony(8, port=2, civ=4, law=1)),
        system("Nightjar", -9, 4, 3, colony()),
    ]
    chart = charting.add_chart(table.referee, "The Federation", systems, known=True)
    chart.worlds.filter(name="Nightjar").update(known=False)
    return chart
