"""What Classic adds to the files that every game reads."""

from rules.formats.classic import statblocks, twodsix
from rules.formats.classic.rows import ClassicRow
from rules.formats.dialects import Actors, Dialect, Guidance, StatBlocks
from rules.games.classic.game import GAME

EXAMPLE = """Ilse Varga  7A8B96  Age 34
Navy (4 terms)  Cr12,500
Piloting-2, Zero-G-0
Blade, Mid Passage (x2)"""

DIALECT = Dialect(
    GAME,
    row=ClassicRow,
    profile="UPP",
    stat_blocks=[StatBlocks("Ilse Varga 7A8B96 Age 34", statblocks.read)],
    actors=[Actors("Twodsix", twodsix.is_actor, twodsix.add_actor)],
    guidance=[
        Guidance("Stat blocks", "The Universal Character Format:", EXAMPLE),
        Guidance("Foundry actors", "Travellers and animals from Twodsix, or its actors.db."),
    ],
)
