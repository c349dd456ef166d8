from rules.engine.connections import Connections
from rules.engine.game import CREATION, Game
from rules.engine.generators import Generators
from rules.games.omnirole import advancement, parts
from rules.games.omnirole.belongings import Possessions
from rules.games.omnirole.bestiary.demons import DEMON
from rules.games.omnirole.checks import CHAPTERS, CHECKS
from rules.games.omnirole.creation.create import CREATE
from rules.games.omnirole.creation.quick import QuickCharacters
from rules.games.omnirole.hirelings import Employees
from rules.games.omnirole.kinds import KINDS
from rules.games.omnirole.layout import OmniLayout
from rules.games.omnirole.linked import Duels
from rules.games.omnirole.luck import Luck
from rules.games.omnirole.options import OmniOptions
from rules.games.omnirole.sheet import PURSE, OmniSheet

GAME = Game(
    slug="omnirole",
    name="OMNIROLE",
    blurb="Buy a character point by point, for any world, and roll an open-ended d100 to reach "
    "100. Spells, psi, wonders and implants share one price list.",
    accent=45,
    kinds=KINDS,
    options=OmniOptions,
    sheet=OmniSheet,
    layout=OmniLayout(),
    checks=CHECKS,
    procedures={CREATION: CREATE, **advancement.PROCEDURES},
    purse=PURSE,
    features=[
        *CHAPTERS,
        *parts.FEATURES,
        Connections(),
        QuickCharacters(),
        Duels(),
        Possessions(),
        Employees(),
        Luck(),
        advancement.AdventureExperience(),
        Generators(DEMON),
    ],
)
