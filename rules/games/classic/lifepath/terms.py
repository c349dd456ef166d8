"""Serving in a career, one term after another."""

from rules.engine.fields import Option
from rules.engine.prompts import Choose, Steps, Throw
from rules.engine.time import counted
from rules.games.classic.lifepath.aging import consider_anagathics, grow_older
from rules.games.classic.lifepath.benefits import pension_for
from rules.games.classic.lifepath.harm import suffer_mishap
from rules.games.classic.lifepath.kinds import Target
from rules.games.classic.lifepath.life import TERM_YEARS, Post
from rules.games.classic.lifepath.throws import (
    ADVANCEMENT,
    COMMISSION,
    DIED,
    KEPT,
    REENLISTMENT,
    RETIREMENT,
    CareerThrow,
    Stakes,
)
from rules.games.classic.lifepath.training import basic_training, take_rank_skill, train
from rules.games.classic.lifepath.whims import lean_on
from rules.games.classic.sheet import credits_text

STAGE = "Careers"


def serve(post: Post) -> Steps[None]:
    """Term after term, until the character leaves the career or dies."""
    life = post.life
    while True:
        life.term += 1
        post.begun += 1
        life.tale.begin(STAGE, f"Term {life.term}")
        if post.begun == 1:
            yield from basic_training(post)
            yield from take_rank_skill(post)
        yield from consider_anagathics(life)
        if life.tale.died or not (yield from _survive(post)):
            return
        yield from _seek_rank(post)
        yield from train(post, "training", "Skills and training")
        if not (post.career.commission or post.career.advancement):
            yield from train(post, "more-training", "More skills and training")
        post.stint.terms += 1
        yield from grow_older(life)
        if life.tale.died or not (yield from _reenlist(post)):
            return


def _survive(post: Post) -> Steps[bool]:
    life = post.life
    check = life.survival(post.career)
    fate = "this life ends" if check.stakes.failure == DIED else "a mishap ends this career"
    throws = {"survival": f"Survival: {post.name}"}
    if life.anagathic_terms:
        throws["anagathics/survival"] = "Survival: the anagathics"
    for slot, title in throws.items():
        text = f"Fail, and {fate}. A natural 2 always fails."
        result = yield from Throw(
            life.key(slot), title, check, text=text, vital=check.stakes.failure == DIED
        )
        if result.outcome == DIED:
            life.sheet.age += TERM_YEARS // 2
            post.stint.ending = "Died"
            life.die(f"Died in the {post.name} career")
        elif not result.outcome.success:
            yield from suffer_mishap(post)
        if not result.outcome.success:
            return False
    deeds = post.career.deeds or (f"in the {post.name} career",)
    narrowly = ", and only just lived to tell of it" if result.margin == 0 else ""
    life.tale.tell(f"Spent four years {deeds[(post.begun - 1) % len(deeds)]}{narrowly}.")
    return True


def _seek_rank(post: Post) -> Steps[None]:
    career, stint = post.career, post.stint
    barred = post.draftee and post.begun == 1
    if career.commission and stint.rank == 0 and not barred:
        yield from _try_for_rank(post, "commission", COMMISSION, career.commission)
    if career.advancement and 0 < stint.rank < len(career.ranks) - 1:
        yield from _try_for_rank(post, "advancement", ADVANCEMENT, career.advancement)


def _try_for_rank(post: Post, slot: str, stakes: Stakes, target: Target) -> Steps[None]:
    life, check = post.life, post.life.throw(stakes, target)
    rank = post.stint.rank + 1
    title = post.career.rank(rank).title or f"rank {rank}"
    if not (yield from _wants_rank(post, slot, f"Try for {title}", check)):
        return
    text = f"Succeed, and you become {title} with an extra skill roll. Failing costs nothing."
    result = yield from Throw(life.key(slot), slot.capitalize(), check, text=text)
    if not result.outcome.success:
        life.tale.tell(f"Was passed over for {title}.")
        return
    post.stint.rank = rank
    commissioned = rank == 1 and post.career.military
    life.tale.tell(f"Was commissioned as {title}." if commissioned else f"Rose to {title}.")
    yield from take_rank_skill(post)
    yield from train(post, f"{slot}/training", f"Training as {title}")


def _wants_rank(post: Post, slot: str, label: str, check: CareerThrow) -> Steps[bool]:
    """Trying is optional but nearly always wanted, so one answer can stand for a whole career."""
    if post.ambitious:
        return True
    answer = yield from Choose(
        post.life.key(f"{slot}/try"),
        f"Seek {'a commission' if slot == 'commission' else 'promotion'}?",
        [
            Option("always", "Try at every chance", "You will not be asked again in this career."),
            Option("once", label, "This term only."),
            Option("no", "Not this term"),
        ],
        text=f"Your chance is {check.chance}. Rank brings skills and benefits.",
        favoured=["always"],
    )
    post.ambitious = answer == "always"
    return answer != "no"


def _reenlist(post: Post) -> Steps[bool]:
    life = post.life
    if life.at_term_limit:
        title, check = "Retirement", CareerThrow(RETIREMENT, 12)
        text = f"After {counted(life.term, 'term')} you must retire, unless you roll a natural 12."
    else:
        title, check = "Re-enlistment", CareerThrow(REENLISTMENT, post.career.reenlistment)
        text = "Fail, and you must leave this career. On a natural 12 you must stay."
    result = yield from Throw(life.key("reenlistment"), title, check, text=text)
    if result.outcome == KEPT:
        life.tale.tell("Could not be spared, and was held for another term.")
        return True
    if result.outcome.success and (yield from _wants_to_stay(post)):
        life.tale.tell("Signed on for another term.")
        return True
    if result.outcome == RETIREMENT.failure:
        post.stint.ending, story = "Retired", "Retired"
    elif result.outcome.success:
        post.stint.ending, story = "Left by choice", "Chose to leave"
    else:
        post.stint.ending, story = "Not kept on", "Was not kept on, and left"
    life.tale.tell(f"{story} at {life.sheet.age}.")
    return False


def _wants_to_stay(post: Post) -> Steps[bool]:
    life = post.life
    hint = f"Survive it {life.survival(post.career).chance}."
    if life.sheet.age + TERM_YEARS >= life.species.aging_begins:
        hint += " It ends with an aging roll."
    if pension := pension_for(life, life.pensionable[post.career.slug] + post.stint.terms + 1):
        hint += f" It brings your pension to {credits_text(pension)} a year."
    answer = yield from Choose(
        life.key("stay"),
        "Another term?",
        [
            Option("stay", "Serve another term", hint),
            Option("leave", "Muster out", "Take your benefits, then adventure or change career."),
        ],
        text=f"You are {life.sheet.age}, with {counted(life.term, 'term')} behind you.",
        favoured=lean_on(life, ["stay"], "leave"),
    )
    return answer == "stay"
