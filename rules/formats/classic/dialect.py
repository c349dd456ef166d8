"""What Classic adds to the files that every game reads."""

from rules.formats.classic import statblocks, twodsix
from rules.formats.classic.rows import ClassicRow
from rules.formats.dialects import Actors, Dialect, StatBlocks
from rules.games.classic.game import GAME

DIALECT = Dialect(
    GAME,
    row=ClassicRow,
    profile="UPP",
    stat_blocks=[StatBlocks("Ilse Varga 7A8B96 Age 34", statblocks.read)],
    actors=[Actors("Twodsix", twodsix.is_actor, twodsix.add_actor)],
)
