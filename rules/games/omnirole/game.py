from rules.engine.game import Game
from rules.games.omnirole import parts
from rules.games.omnirole.checks import CHAPTERS, CHECKS
from rules.games.omnirole.kinds import KINDS
from rules.games.omnirole.layout import OmniLayout
from rules.games.omnirole.options import OmniOptions
from rules.games.omnirole.sheet import PURSE, OmniSheet

GAME = Game(
    slug="omnirole",
    name="OMNIROLE",
    blurb="Buy a character point by point, for any world, and roll an open-ended d100 to reach "
    "100. Spells, psi, wonders and implants share one price list.",
    accent=150,
    kinds=KINDS,
    options=OmniOptions,
    sheet=OmniSheet,
    layout=OmniLayout(),
    checks=CHECKS,
    procedures={},
    purse=PURSE,
    features=[*CHAPTERS, *parts.FEATURES],
)
