"""Damage outside a fight, from a rough jump or from neglect."""

from rules.engine.dice import Dice
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import ClassicSheet
from rules.games.classic.shipyard.vessel import Vessel
from rules.games.classic.space import hits
from rules.games.classic.space.damage import Damage
from rules.games.classic.space.ship import Battle, Fighter, Ship
from rules.games.classic.space.state import Bearing


def internal_hit(rules: Rules, vessel: Vessel, damage: Damage, dice: Dice) -> str:
    """Add one hit to `damage`, and say where it fell. It costs no fuel or cargo, and no blood."""
    state = Bearing(design=vessel.design, damage=damage)
    battle = Battle(rules, {"1": Fighter("1", "The ship", ClassicSheet(), state, craft=True)})
    blow = hits.Blow(cause="wear", damage=[1], internal=True)
    hits.suffer(Ship(battle, battle.fighters["1"]), blow, dice)
    told = " ".join(line.text for line in battle.said if not line.secret)
    return told.removeprefix("The ship: ") or "Something works loose, and does no harm."
