from rules.engine.connections import Connections
from rules.games.aspects.kinds import Relationship
from rules.games.aspects.options import Rules


def relationship(rules: Rules, rank: int) -> str:
    """What a connection of this rank is called: Ally, Rival."""
    fitting = (each.name for each in rules.all(Relationship) if each.lowest <= rank <= each.highest)
    return next(fitting, "Connection")


class HeroConnections(Connections):
    def relationship(self, rules: Rules, rank: int) -> str:
        return relationship(rules, rank)
