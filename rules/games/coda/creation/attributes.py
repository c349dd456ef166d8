"""Phase 1: six scores, and what is favored."""

from functools import partial

from rules.engine.dice import Dice, pick, shuffled
from rules.engine.fields import Number, Option, Values, signed
from rules.engine.prompts import Build, Choose, Ledger, Pick, Roll, Steps
from rules.engine.sheet import Fact
from rules.games.coda import vitals
from rules.games.coda.kinds import Attribute, Profession, Reaction
from rules.games.coda.sheet import ATTRIBUTES, MOST_SCORE, CodaTale, attribute_modifier

STARTING_SCORES = (10, 9, 7, 7, 5, 4)
POINTS = 8
ROLLS = 9
FAVORED = 2

_METHODS = [
    Option("pick", "Pick them", f"Place 10, 9, 7, 7, 5 and 4, then add {POINTS} points."),
    Option("roll", "Roll them", "Roll 2d6 nine times, and place the best six."),
]


def _ledger(tale: CodaTale, scores: list[int], points: int, values: Values) -> Ledger:
    placed = sorted(values.values(), reverse=True)
    left = sum(scores) + points - sum(placed)
    problems = []
    if any(mine < given for mine, given in zip(placed, scores, strict=True)):
        problems.append(f"Place each of {', '.join(map(str, scores))}: none can be lowered.")
    elif left:
        problems.append(
            f"Points left to add: {left}." if left > 0 else f"That is {-left} too many."
        )
    modifiers = [
        Fact(tale.rules.name(Attribute, slug), signed(attribute_modifier(score)))
        for slug, score in values.items()
    ]
    return Ledger([*([Fact("Points left", str(left))] if points else []), *modifiers], problems)


def _invent(tale: CodaTale, scores: list[int], points: int, whim: Dice) -> dict[str, int]:
    wanted = tale.rules.find(Profession, tale.order.get("profession", ""))
    first = [slug for slug in (wanted.attributes if wanted else ()) if slug in ATTRIBUTES]
    order = dict.fromkeys([*first, *shuffled(whim, ATTRIBUTES)])
    placed = dict(zip(order, scores, strict=True))
    for _ in range(points):
        placed[pick(whim, [slug for slug in order if placed[slug] < MOST_SCORE])] += 1
    return placed


def _scores(tale: CodaTale) -> Steps[None]:
    method = yield from Choose("method", "How will you find your attributes?", _METHODS)
    scores, points = list(STARTING_SCORES), POINTS
    if method == "roll":
        rolls = []
        for number in range(1, ROLLS + 1):
            rolls.append((yield from Roll(f"roll-{number}", f"Roll {number}", "2d6")))
        scores, points = sorted(rolls, reverse=True)[: len(ATTRIBUTES)], 0
    entries = [tale.rules.get(Attribute, slug) for slug in ATTRIBUTES]
    adding = f", then add {points} points among them, to no more than {MOST_SCORE}" * bool(points)
    tale.sheet.scores = yield from Build(
        "scores",
        "Your attributes",
        [
            Number(each.slug, each.name, 2, MOST_SCORE, default=score, help=each.description)
            for each, score in zip(entries, scores, strict=True)
        ],
        text=f"Place {', '.join(map(str, scores))} as you like{adding}.",
        account=partial(_ledger, tale, scores, points),
        invent=partial(_invent, tale, scores, points),
    )


def attributes(tale: CodaTale) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    yield from _scores(tale)
    favored = yield from Pick(
        "favored-attributes",
        "Two favored attributes",
        [Option(s, rules.name(Attribute, s), f"Now {sheet.scores[s]}.") for s in ATTRIBUTES],
        FAVORED,
        FAVORED,
        text="They cost less to raise, and may one day pass their limit.",
        favoured=sorted(ATTRIBUTES, key=lambda slug: -sheet.scores[slug]),
    )
    reaction = yield from Choose(
        "favored-reaction",
        "A favored reaction",
        [
            Option(
                r.slug, f"{r.name} {signed(vitals.reaction(rules, sheet, r.slug))}", r.description
            )
            for r in rules.all(Reaction)
        ],
        text="It costs less to raise.",
    )
    sheet.favored = dict.fromkeys([*favored, reaction], True)
    gifts = " and ".join(rules.name(Attribute, slug) for slug in favored)
    tale.tell(f"{sheet.name} was born with a gift for {gifts}.")
