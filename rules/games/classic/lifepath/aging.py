"""Growing old, and the drugs that put it off."""

from rules.engine.errors import RuleError
from rules.engine.fields import Field, Flag, Number, Option
from rules.engine.prompts import Build, Choose, Roll, RollOn, Steps
from rules.engine.wording import listed
from rules.games.classic.lifepath.harm import face_crisis, lose, spreads
from rules.games.classic.lifepath.kinds import Decline, LifePath
from rules.games.classic.lifepath.life import TERM_YEARS, Life
from rules.games.classic.lifepath.throws import chance_of
from rules.games.classic.rules import ClassicTale
from rules.games.classic.sheet import MENTAL, PHYSICAL, credits_text
from rules.games.classic.species.traits import species_of

MOST_YEARS = 100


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
        life.tale.tell(f"Held back the years with anagathics, for {credits_text(cost)}.")
    elif using:
        life.anagathic_terms = 0
        life.tale.tell("Gave up anagathics, and the years came back at once.")
        yield from _roll_aging(life, life.key("anagathics/shock"), life.term - 1)


def grow_older(life: Life) -> Steps[None]:
    life.sheet.age += TERM_YEARS
    if life.sheet.age >= life.species.aging_begins:
        yield from _roll_aging(life, life.key("aging"), life.term)


def age_in_play(tale: ClassicTale, key: str, years: int) -> Steps[None]:
    """Add the years, with an aging roll at each age that would have ended a term."""
    sheet, life = tale.sheet, _life_in_play(tale)
    reached = sheet.age + years
    while life and sheet.age < reached:
        sheet.age += 1
        grown = sheet.age - life.species.maturity
        if sheet.age >= life.species.aging_begins and grown % TERM_YEARS == 0:
            yield from _roll_in_play(life, f"{key}/aging-{sheet.age}")
            if sheet.condition.dead:
                return
            if life.anagathic_terms:
                life.anagathic_terms = sheet.service.anagathic_terms = life.anagathic_terms + 1
    sheet.age = reached


def _life_in_play(tale: ClassicTale) -> Life | None:
    """None for a creature, and where house rules leave no table or species to age by."""
    species = species_of(tale.rules, tale.sheet)
    if tale.sheet.beast or not (species and tale.rules.all(LifePath)):
        return None
    return Life(tale, species, anagathic_terms=tale.sheet.service.anagathic_terms)


def _roll_in_play(life: Life, key: str) -> Steps[None]:
    terms = max(life.sheet.age - life.species.maturity, 0) // TERM_YEARS
    yield from _roll_aging(life, key, terms)
    life.sheet.condition.dead |= life.tale.died


def add_years(tale: ClassicTale) -> Steps[None]:
    """For the years that no clock counts: a curse, a ghost's touch, a long absence."""
    sheet = tale.sheet
    if sheet.condition.dead:
        raise RuleError("The dead grow no older.")
    fields: list[Field] = [Number("years", "Years", 0, MOST_YEARS, default=1)]
    if sheet.service.anagathic_terms:
        fields.append(Flag("lapsed", "Missed a dose of anagathics, and must roll at once"))
    text = "A campaign's clock does this by itself. In later life, every fourth year brings a roll."
    told = yield from Build("years", "Grow older", fields, text=text)
    if told.get("lapsed"):
        sheet.service.anagathic_terms = 0
        if life := _life_in_play(tale):
            yield from _roll_in_play(life, "shock")
    if not sheet.condition.dead:
        yield from age_in_play(tale, "years", told["years"])
    if not sheet.condition.dead:
        tale.tell(f"Is now {sheet.age}.")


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
        text="Each four years of adult life count against you. You come through unchanged "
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
