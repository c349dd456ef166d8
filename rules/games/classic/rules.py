"""The engine's generic types, as this game fills them in."""

from rules.engine.procedure import Procedure, Tale
from rules.engine.rulebook import Rulebook
from rules.games.classic.options import ClassicOptions
from rules.games.classic.sheet import ClassicSheet

Rules = Rulebook[ClassicOptions]
ClassicTale = Tale[ClassicOptions, ClassicSheet]
ClassicProcedure = Procedure[ClassicOptions, ClassicSheet]
