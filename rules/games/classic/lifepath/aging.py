"""Growing old, and the drugs that put it off."""

from rules.engine.fields import Option
from rules.engine.prompts import Choose, Roll, RollOn, Steps
from rules.games.classic.lifepath.harm import face_crisis, lose, spreads
from rules.games.classic.lifepath.kinds import Decline
from rules.games.classic.lifepath.life import TERM_YEARS, Life, listed, money
from rules.games.classic.lifepath.throws import chance_of
from rules.games.classic.sheet import MENTAL, PHYSICAL


def consider_anagathics(life: Life) -> Steps[None]:
    options = life.rules.options
    too_young = life.sheet.age + TERM_YEARS < life.species.aging_begins
    if too_young or not (options.anagathics and options.has_science_fiction):
        return
    using = life.anagathic_terms > 0
    terms = (
        f"+{life.anagathic_terms + 1} on this term's aging roll, for {life.tables.anagathics_cost}"
        " credits. You throw twice for survival, and either failure is a mishap."
    )
    answer = yield from Choose(
        life.key("anagathics"),
        "Anagathics",
        [
            Option("no", "Stop taking them", "The shock forces an aging roll at once.")
            if using
            else Option("no", "Age naturally"),
            Option("yes", "Keep taking them" if using else "Take anagathics", terms),
        ],
        text="Age will tell at the end of this term. There are drugs for that.",
        favoured=["yes" if using else "no"],
    )
    if answer == "yes":
        cost = yield from Roll(life.key("anagathics/cost"), "Cost", life.tables.anagathics_cost)
        life.anagathic_terms += 1
        life.owe(cost)
        life.tale.tell(f"Held back the years with anagathics, for {money(cost)}.")
    elif using:
        life.anagathic_terms = 0
        life.tale.tell("Gave up anagathics, and the years came back at once.")
        yield from _roll_aging(life, life.key("anagathics/shock"), life.term - 1)


def grow_older(life: Life) -> Steps[None]:
    life.sheet.age += TERM_YEARS
    if life.sheet.age >= life.species.aging_begins:
        yield from _roll_aging(life, life.key("aging"), life.term)


def _describe(row: Decline) -> str:
    kinds = {"Physical": row.physical, "Mental": row.mental}
    parts = [
        f"{kind} {listed(f'−{n}' for n in losses)}" for kind, losses in kinds.items() if losses
    ]
    return "; ".join(parts) or "No effect"


def _roll_aging(life: Life, key: str, terms: int) -> Steps[None]:
    modifier = life.anagathic_terms + life.species.aging_modifier - terms
    table = life.tables.aging
    worst = max((row.high for row in table if row.physical or row.mental), default=-1000)
    row = yield from RollOn(
        key,
        f"Aging at {life.sheet.age}",
        "2d6",
        table,
        _describe,
        modifier=modifier,
        text=f"Each term served counts against you. You come through unchanged "
        f"{chance_of(worst + 1 - modifier)} of the time.",
        waits=True,
    )
    if not (row.physical or row.mental):
        life.tale.tell(f"At {life.sheet.age}, felt none the worse for the years.")
        return
    life.tale.tell(f"At {life.sheet.age}, felt the years.")
    if row.physical:
        yield from lose(life, f"{key}/physical", "The body ages", spreads(row.physical, PHYSICAL))
    if row.mental:
        yield from lose(life, f"{key}/mental", "The mind ages", spreads(row.mental, MENTAL))
    yield from face_crisis(life, f"{key}/crisis", "old age")
