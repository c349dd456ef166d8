"""A demon is a character, bought with points that go by its order (OMNIROLE, 14.3.2)."""

from collections.abc import Sequence

from rules.engine.errors import RuleError
from rules.engine.fields import Field, Flag, Number, Values
from rules.engine.generators import Generated, Generator, Scribe, entry_choice
from rules.engine.journal import generate
from rules.games.omnirole.bestiary.kinds import DemonGift
from rules.games.omnirole.creation.create import CREATE
from rules.games.omnirole.creation.plans import packages
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.options import LEAST_BUDGET, Rules
from rules.games.omnirole.sheet import OmniSheet

POINTS_PER_ORDER, DARK_POINTS_PER_ORDER = 200, 50
HIGHEST_ORDER = 10


def points_of(order: int, *, dark: bool) -> int:
    return order * (POINTS_PER_ORDER + DARK_POINTS_PER_ORDER * dark)


def _fields(rules: Rules) -> Sequence[Field]:
    return [
        Number("order", "Order", 1, HIGHEST_ORDER, default=2, help="200 points for each."),
        Flag("dark", "A dark demon: 50 more for each order"),
        entry_choice("package", "Its bent", packages(rules), "Any"),
        *(Flag(f"gift-{g.slug}", f"{g.name} ({g.points} points)") for g in rules.all(DemonGift)),
    ]


def _conjure(rules: Rules, asked: Values, scribe: Scribe) -> Generated:
    gifts = [each for each in rules.all(DemonGift) if asked[f"gift-{each.slug}"]]
    points = points_of(asked["order"], dark=asked["dark"])
    if (left := points - sum(gift.points for gift in gifts)) < LEAST_BUDGET:
        raise RuleError(f"Its {points} points must leave {LEAST_BUDGET} after those gifts.")
    order = {"points": left, "package": asked["package"]}
    sheet = generate(CREATE, rules, OmniSheet, scribe.unseen, order)
    sheet.creature.order = asked["order"]
    sheet.creature.demon_gifts = {gift.slug: True for gift in gifts}
    sheet.creature.tireless = any(gift.tireless for gift in gifts)
    title = f"{'Dark demon' if asked['dark'] else 'Demon'} of order {asked['order']}"
    secret = ", ".join(
        [f"{points} points", f"LF {Figures(rules, sheet).lifeforce}", *(g.name for g in gifts)]
    )
    scribe.note(title, sheet.name, secret=secret, sheet=sheet.dump())
    return scribe.result(title, {"name": sheet.name, "order": asked["order"], "points": points})


DEMON = Generator(
    "demon",
    "Demon",
    "A being from another plane, made as a character of its order.",
    _conjure,
    topic="Creatures",
    fields=_fields,
    reference=DemonGift,
)
