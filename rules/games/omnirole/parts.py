"""What the other parts of the book bring to the game."""

from rules.games.omnirole.bestiary.feature import FEATURES as BESTIARY
from rules.games.omnirole.combat.feature import FEATURES as COMBAT
from rules.games.omnirole.craft.feature import FEATURES as CRAFT
from rules.games.omnirole.magic.feature import FEATURES as MAGIC
from rules.games.omnirole.powers.feature import FEATURES as POWERS
from rules.games.omnirole.races.feature import FEATURES as RACES

FEATURES = (*COMBAT, *MAGIC, *POWERS, *RACES, *BESTIARY, *CRAFT)
