from rules.engine.feature import Feature
from rules.engine.generators import Generator, Generators
from rules.engine.procedure import Procedure
from rules.games.coda.builders import creatures, cultures, planets, races, sectors, toxins
from rules.games.coda.builders.kinds import KINDS, CreatureAbility
from rules.games.coda.combat.kinds import Foe, Toxin


class Builders(Generators):
    procedures = {
        "build-race": Procedure("Build a race", races.build_race, "entries"),
        "build-creature": Procedure("Build a creature", creatures.build_creature, "entries"),
    }


GENERATORS = (
    Generator(
        "encounter",
        "Creature encounter",
        "What a creature is doing when it is met, and its mood.",
        creatures.roll_encounter,
        topic="Creatures",
        fields=creatures.encounter_fields,
        reference=Foe,
    ),
    Generator(
        "creature",
        "New creature",
        "A beast with its figures, its haunts and its company.",
        creatures.roll_creature,
        topic="Creatures",
        fields=creatures.fields,
        reference=CreatureAbility,
    ),
    Generator(
        "toxin",
        "Toxin",
        "A poison, a disease or a corrosive.",
        toxins.toxin,
        topic="Creatures",
        reference=Toxin,
    ),
    Generator(
        "culture",
        "Culture",
        "A people’s temper, motives, rulers and technology.",
        cultures.culture,
        topic="Worlds",
    ),
    Generator(
        "world",
        "Planet",
        "Its gravity, air, seas, land and people.",
        planets.planet,
        topic="Worlds",
        fields=planets.fields,
    ),
    Generator(
        "system",
        "Star system",
        "A star, its planets and who claims them.",
        sectors.system,
        topic="Worlds",
    ),
    Generator(
        "sector",
        "Sector",
        "A region of space, its systems and its strangest sights.",
        sectors.sector,
        topic="Worlds",
    ),
)
FEATURES: list[Feature] = [Builders(*GENERATORS, kinds=KINDS)]
