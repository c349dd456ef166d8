from rules.engine.connections import Connections
from rules.engine.game import Game
from rules.games.universe.checks import CHAPTERS, CHECKS
from rules.games.universe.gear.feature import FEATURES as GEAR
from rules.games.universe.gear.shop import UniverseShop
from rules.games.universe.kinds import KINDS
from rules.games.universe.layout import UniverseLayout
from rules.games.universe.options import UniverseOptions
from rules.games.universe.sheet import PURSE, UniverseSheet

GAME = Game(
    slug="universe",
    name="Universe",
    blurb="Percentile dice under a chance that grows with the square of a skill. Explorers, "
    "soldiers and psions learn by doing, on the worlds of a 24th-century federation.",
    accent=330,
    kinds=KINDS,
    options=UniverseOptions,
    sheet=UniverseSheet,
    layout=UniverseLayout(),
    checks=CHECKS,
    procedures={},
    purse=PURSE,
    shop=UniverseShop(),
    features=[
        *CHAPTERS,
        *GEAR,
        Connections(),
    ],
)
