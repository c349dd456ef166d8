"""The other parts of the book that bring foes or moves to a fight."""

from rules.games.omnirole.bestiary.fighting import Creatures
from rules.games.omnirole.combat.fray import Ally
from rules.games.omnirole.magic.fighting import Spellcasting
from rules.games.omnirole.powers.moves import Gifted

ALLIES: tuple[Ally, ...] = (Creatures(), Spellcasting(), Gifted())
