"""The book's checklist for making a character."""

from dataclasses import replace

from rules.engine.fields import Option
from rules.engine.procedure import Procedure
from rules.engine.prompts import Build, Choose, Steps
from rules.games.classic.gear.steps import buy_starting_gear
from rules.games.classic.lifepath import terms, whims
from rules.games.classic.lifepath.benefits import muster_out
from rules.games.classic.lifepath.enlistment import find_post
from rules.games.classic.lifepath.history import detail_fields, titles_open_to
from rules.games.classic.lifepath.life import Life
from rules.games.classic.lifepath.origins import give_name, grow_up, roll_characteristics
from rules.games.classic.psionics.steps import offer_psionics
from rules.games.classic.rules import ClassicProcedure, ClassicTale
from rules.games.classic.sheet import PURSE
from rules.games.classic.sorcery.steps import offer_sorcery
from rules.games.classic.species.steps import choose_species, finish_species

ORIGINS, BACKGROUND, PROSPECTS, EQUIPMENT, DETAILS = (
    "Origins",
    "Background",
    "A new life",
    "Equipment",
    "Final details",
)


def create(tale: ClassicTale) -> Steps[None]:
    tale.begin(ORIGINS)
    life = Life(tale, (yield from choose_species(tale)))
    yield from give_name(life)
    yield from roll_characteristics(life)
    yield from finish_species(tale)
    if tale.rules.options.homeworlds:
        tale.begin(BACKGROUND)
        yield from grow_up(life)
    yield from _pursue_careers(life)
    if tale.died:
        return
    tale.begin(PROSPECTS)
    tale.tell(f"At {tale.sheet.age}, {tale.sheet.name} turned to a life of adventure.")
    _pay_debts(tale)
    yield from _take_title(tale)
    yield from offer_psionics(tale)
    yield from offer_sorcery(tale)
    tale.begin(EQUIPMENT)
    yield from buy_starting_gear(tale)
    tale.begin(DETAILS)
    yield from _add_details(tale)


def _pursue_careers(life: Life) -> Steps[None]:
    while not (life.tale.died or life.at_term_limit):
        life.tale.begin(terms.STAGE, f"Term {life.term + 1}")
        if not (post := (yield from find_post(life))):
            return
        yield from terms.serve(post)
        if not life.tale.died:
            life.tale.begin(terms.STAGE, f"Mustering out at {life.sheet.age}")
            yield from muster_out(post)


def _pay_debts(tale: ClassicTale) -> None:
    sheet = tale.sheet
    if paid := min(sheet.cash, sheet.debt):
        sheet.cash -= paid
        sheet.debt -= paid
        tale.tell(f"Paid off {PURSE.show(paid)} of debts.")
    if sheet.debt:
        tale.tell(f"Still owed {PURSE.show(sheet.debt)}.")


def _take_title(tale: ClassicTale) -> Steps[None]:
    if not (titles := titles_open_to(tale.rules, tale.sheet)):
        return
    answer = yield from Choose(
        "title",
        "A noble title",
        [*(Option(title, title) for title in titles), Option("-", "Go without")],
        text="Your standing carries a title. How will you be addressed?",
        favoured=titles,
    )
    if answer != "-":
        tale.sheet.service.title = answer
        tale.tell(f"Bore the title of {answer}.")


def _add_details(tale: ClassicTale) -> Steps[None]:
    service = tale.sheet.service
    home, *others = detail_fields(tale.rules)
    fields = [replace(home, default=service.homeworld), *others]
    text = "All of this is optional, and can be changed on the sheet."
    values = yield from Build("details", DETAILS, fields, text=text)
    service.homeworld = values["service.homeworld"]
    service.appearance = values["service.appearance"]
    service.goals = values["service.goals"]


CREATE: ClassicProcedure = Procedure(
    "Make a character",
    create,
    "character",
    stages=(ORIGINS, BACKGROUND, terms.STAGE, PROSPECTS, EQUIPMENT, DETAILS),
    order_fields=whims.order_fields,
    fits=whims.fits,
)
