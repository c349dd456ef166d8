"""Making a hero, from a name to the first step on the road."""

from rules.engine.procedure import Procedure
from rules.engine.prompts import Steps
from rules.games.aspects.creation.life_path import follow_life_path
from rules.games.aspects.creation.orders import check_order, fits, order_fields
from rules.games.aspects.creation.origins import be_named, grow_up
from rules.games.aspects.creation.outset import set_out
from rules.games.aspects.creation.scores import settle_scores
from rules.games.aspects.creation.telling import STAGES, HeroTale


def _create(tale: HeroTale) -> Steps[None]:
    check_order(tale)
    yield from be_named(tale)
    yield from settle_scores(tale)
    yield from grow_up(tale)
    yield from follow_life_path(tale)
    yield from set_out(tale)


CREATE = Procedure(
    "Make a hero", _create, "character", stages=STAGES, order_fields=order_fields, fits=fits
)
