from rules.engine.connections import Connections
from rules.engine.game import Game
from rules.games.coda.builders.feature import FEATURES as BUILDERS
from rules.games.coda.checks import CHAPTERS, CHECKS
from rules.games.coda.combat.feature import FEATURES as COMBAT
from rules.games.coda.kinds import KINDS
from rules.games.coda.layout import CodaLayout
from rules.games.coda.options import CodaOptions
from rules.games.coda.powers.feature import FEATURES as POWERS
from rules.games.coda.sheet import PURSE, CodaSheet

GAME = Game(
    slug="coda",
    name="CODA",
    blurb="Two dice and a skill against a target number, and Courage to spend when they fall "
    "short. Heroes grow through professions, in fantasy or among the stars.",
    accent=25,
    kinds=KINDS,
    options=CodaOptions,
    sheet=CodaSheet,
    layout=CodaLayout(),
    checks=CHECKS,
    procedures={},
    purse=PURSE,
    features=[*CHAPTERS, *COMBAT, *POWERS, *BUILDERS, Connections()],
)
