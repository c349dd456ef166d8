"""Getting into a career: qualification, the draft and drifting."""

from collections import Counter
from functools import partial

from rules.engine.checks import Modifier
from rules.engine.fields import Option
from rules.engine.prompts import RollOn, Steps, Throw
from rules.engine.rulebook import per_rulebook
from rules.engine.sheet import add_row
from rules.engine.wording import listed
from rules.games.classic.lifepath.history import career_name
from rules.games.classic.lifepath.kinds import Career, Posting
from rules.games.classic.lifepath.life import Life, Post, Worded
from rules.games.classic.lifepath.state import Stint
from rules.games.classic.lifepath.throws import (
    QUALIFICATION,
    CareerThrow,
    chance_of,
    chance_to_survive,
)
from rules.games.classic.lifepath.whims import career_appeal, lean_on, offered_careers
from rules.games.classic.rules import Rules

# Not slugs, so no house career can be mistaken for them.
FINISH = "_finish"
DRAFT = "_draft"


def find_post(life: Life) -> Steps[Post | None]:
    """The career for the coming term, or None when the character turns to adventure."""
    slug = yield from _choose_career(life)
    if slug == FINISH:
        return None
    career = life.rules.get(Career, slug)
    name = career_name(life.rules, slug)
    if career.always_open:
        return _enter(life, career, _drifted(life, slug))
    result = yield from Throw(
        _key(life, "qualification"),
        f"{'Enlistment' if career.military else 'Qualification'}: {name}",
        _qualification(life, career),
        text="Fail, and you must drift." if life.drafted else "Fail, and you drift or are drafted.",
    )
    if result.outcome.success:
        return _enter(life, career, f"Was accepted into the {name} career.")
    life.tale.tell(f"Tried for the {name} career and was turned away.")
    return (yield from _fall_back(life))


def _key(life: Life, slot: str) -> str:
    return f"term-{life.term + 1}/{slot}"


def _qualification(life: Life, career: Career) -> CareerThrow:
    extra = [Modifier("Previous careers", penalty)] if (penalty := _penalty(life)) else []
    return life.throw(QUALIFICATION, career.qualification, extra)


def _penalty(life: Life) -> int:
    return len(life.careers_entered) * life.tables.previous_career


@per_rulebook
def _catalogue(rules: Rules) -> list[Career]:
    return sorted(offered_careers(rules), key=lambda career: career_name(rules, career.slug))


@per_rulebook
def _prospect(rules: Rules, slug: str, to_enter: int, to_survive: int, barred: str) -> Option:
    career = rules.get(Career, slug)
    way_in = "Always open" if career.always_open else f"Qualify {chance_of(to_enter)}"
    hint = f"{way_in}, survive each term {chance_to_survive(to_survive)}. {career.description}"
    return Option(slug, career_name(rules, slug), hint, barred=barred)


def _choose_career(life: Life) -> Steps[str]:
    entered, penalty = life.careers_entered, _penalty(life)
    dms = Counter({slug: life.sheet.dm(slug) for slug in life.sheet.scores})
    options, appealing = [], []
    for career in _catalogue(life.rules):
        to_enter = career.qualification.target - dms[career.qualification.characteristic] - penalty
        to_survive = career.survival.target - dms[career.survival.characteristic]
        barred = _bar(life, career, entered)
        options.append(_prospect(life.rules, career.slug, to_enter, to_survive, barred))
        if not barred:
            appealing += [career.slug] * career_appeal(life, career, to_enter, to_survive)
    wanted = life.tale.order.get("career")
    ordered = [option.value for option in options if option.value == wanted and not option.barred]
    options.append(Option(FINISH, "Begin adventuring", f"Stop here, at age {life.sheet.age}."))
    return (
        yield from Worded(
            _key(life, "career"),
            "Another career?" if entered else "Choose a career",
            options,
            text="The odds are yours, with your characteristics counted in.",
            favoured=ordered or lean_on(life, appealing, FINISH),
            word=partial(career_name, life.rules),
        )
    )


def _bar(life: Life, career: Career, entered: set[str]) -> str:
    if career.always_open:
        return ""
    if career.slug in entered:
        return "You cannot return to a career that you have left."
    return "Since your crisis, you fail every qualification." if life.frail else ""


def _fall_back(life: Life) -> Steps[Post | None]:
    def posted(row: Posting) -> str:
        return row.fantasy if row.fantasy and life.rules.options.fantasy_rules else row.career

    def describe(row: Posting) -> str:
        return career_name(life.rules, posted(row))

    options = [
        Option(
            career.slug,
            career_name(life.rules, career.slug),
            f"Survive each term {life.survival(career).chance}. {career.description}",
        )
        for career in _catalogue(life.rules)
        if career.always_open
    ]
    if not life.drafted:
        services = listed(dict.fromkeys(map(describe, life.tables.draft)))
        hint = f"Once in a life, and no commission in the first term. A die picks among {services}."
        options.append(Option(DRAFT, "Submit to the draft", hint))
    slug = yield from Worded(
        _key(life, "fallback"),
        "Turned away",
        options or [Option(FINISH, "Begin adventuring")],
        favoured=[DRAFT, *(option.value for option in options)],
        word=partial(career_name, life.rules),
    )
    if slug == FINISH:
        return None
    if slug != DRAFT:
        return _enter(life, life.rules.get(Career, slug), _drifted(life, slug))
    life.drafted = True
    row = yield from RollOn(_key(life, "draft"), "The draft", "1d6", life.tables.draft, describe)
    story = f"Was drafted into the {describe(row)} career."
    return _enter(life, life.rules.get(Career, posted(row)), story, draftee=True)


def _drifted(life: Life, slug: str) -> str:
    return f"Fell into the {career_name(life.rules, slug)}'s life."


def _enter(life: Life, career: Career, story: str, *, draftee: bool = False) -> Post:
    stint = Stint(career=career.slug)
    add_row(life.sheet.service.careers, stint)
    life.tale.tell(story)
    return Post(life, career, stint, draftee)
