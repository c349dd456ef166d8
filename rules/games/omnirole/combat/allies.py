"""The other parts of the book that bring foes or moves to a fight."""

from rules.games.omnirole.combat.fray import Ally

ALLIES: tuple[Ally, ...] = ()
