from rules.engine.connections import Connections
from rules.engine.game import CREATION, Game
from rules.games.coda.advancement import ADVANCEMENT
from rules.games.coda.belongings import Possessions
from rules.games.coda.builders.feature import FEATURES as BUILDERS
from rules.games.coda.checks import CHAPTERS, CHECKS
from rules.games.coda.combat.feature import FEATURES as COMBAT
from rules.games.coda.courage import Courage
from rules.games.coda.creation.create import CREATE
from rules.games.coda.creation.quick import QuickCharacters
from rules.games.coda.experience import StoryExperience
from rules.games.coda.hirelings import HiredHelp
from rules.games.coda.kinds import KINDS
from rules.games.coda.layout import ADVANCE, CodaLayout
from rules.games.coda.linked import CodaLinkedChecks
from rules.games.coda.options import CodaOptions
from rules.games.coda.powers.feature import FEATURES as POWERS
from rules.games.coda.sheet import PURSE, CodaSheet

GAME = Game(
    slug="coda",
    name="CODA",
    blurb="Two dice and a skill against a target number, and Courage to spend when they fall "
    "short. Heroes grow through professions, in fantasy or among the stars.",
    accent=270,
    kinds=KINDS,
    options=CodaOptions,
    sheet=CodaSheet,
    layout=CodaLayout(),
    checks=CHECKS,
    procedures={CREATION: CREATE, ADVANCE: ADVANCEMENT},
    purse=PURSE,
    features=[
        *CHAPTERS,
        *COMBAT,
        *POWERS,
        *BUILDERS,
        Connections(),
        QuickCharacters(),
        CodaLinkedChecks(),
        Possessions(),
        HiredHelp(),
        Courage(),
        StoryExperience(),
    ],
)
