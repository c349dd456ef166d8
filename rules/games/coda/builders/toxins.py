from rules.engine.fields import Values
from rules.engine.generators import Generated, Scribe
from rules.games.coda.builders.drawing import result
from rules.games.coda.options import Rules
from rules.games.coda.powers.crafting import TOXIN_ASPECTS


def toxin(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    for aspect in TOXIN_ASPECTS:
        scribe.draw(rules, f"toxin-{aspect}", aspect.capitalize())
    return result(scribe, "A toxin")
