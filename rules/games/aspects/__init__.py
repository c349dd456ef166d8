"""The Märchen Engine, Aspects edition."""

from rules.engine.game import CREATION, Game
from rules.engine.generators import Generators
from rules.games.aspects.burning import BURN, BURNING
from rules.games.aspects.checks import CHECKS
from rules.games.aspects.company.feature import FEATURES as COMPANY
from rules.games.aspects.connections import HeroConnections
from rules.games.aspects.creation import CREATE
from rules.games.aspects.creation.quick import QuickHeroes
from rules.games.aspects.downtime.feature import FEATURES as DOWNTIME
from rules.games.aspects.harm.feature import FEATURES as HARM
from rules.games.aspects.hero import PURSE, Hero
from rules.games.aspects.kinds import KINDS
from rules.games.aspects.layout import HeroLayout
from rules.games.aspects.linked.feature import FEATURES as LINKED
from rules.games.aspects.options import AspectsOptions

GAME = Game(
    slug="aspects",
    name="Märchen Engine (Aspects)",
    blurb="Heroes of body, mind, heart and spirit, for a fairy tale or any other age. "
    "Every check tells not only whether, but how well.",
    accent=150,
    kinds=KINDS,
    options=AspectsOptions,
    sheet=Hero,
    layout=HeroLayout(),
    checks=CHECKS,
    procedures={CREATION: CREATE, BURN: BURNING},
    purse=PURSE,
    features=[*HARM, HeroConnections(), QuickHeroes(), *LINKED, *COMPANY, *DOWNTIME, Generators()],
)
