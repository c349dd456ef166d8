from rules.engine.connections import Connections
from rules.engine.game import CREATION, Game
from rules.engine.generators import Generators
from rules.games.universe import advancement
from rules.games.universe.checks import CHAPTERS, CHECKS
from rules.games.universe.combat.feature import FEATURES as COMBAT
from rules.games.universe.creation.create import CREATE
from rules.games.universe.creation.kinds import KINDS as CREATION_KINDS
from rules.games.universe.creation.quick import QuickCharacters
from rules.games.universe.gear.feature import FEATURES as GEAR
from rules.games.universe.gear.shop import UniverseShop
from rules.games.universe.hirelings import HiredHands
from rules.games.universe.kinds import KINDS
from rules.games.universe.layout import UniverseLayout
from rules.games.universe.linked import UniverseLinkedChecks
from rules.games.universe.options import UniverseOptions
from rules.games.universe.sheet import PURSE, UniverseSheet
from rules.games.universe.ships.feature import FEATURES as SHIPS
from rules.games.universe.tasks.retrying import OneTry
from rules.games.universe.worlds.feature import FEATURES as WORLDS

GAME = Game(
    slug="universe",
    name="Universe",
    blurb="Percentile dice under a chance that grows with the square of a skill. Explorers, "
    "soldiers and psions learn by doing, on the worlds of a 24th-century federation.",
    accent=330,
    kinds=(*CREATION_KINDS, *KINDS),
    options=UniverseOptions,
    sheet=UniverseSheet,
    layout=UniverseLayout(),
    checks=CHECKS,
    procedures={CREATION: CREATE, **advancement.PROCEDURES},
    purse=PURSE,
    shop=UniverseShop(),
    features=[
        *CHAPTERS,
        *COMBAT,
        *GEAR,
        *WORLDS,
        *SHIPS,
        Connections(),
        QuickCharacters(),
        UniverseLinkedChecks(),
        OneTry(),
        HiredHands(),
        Generators(),
    ],
)
