"""Mishaps, injuries, crises and the bills for them."""

from collections.abc import Iterable, Sequence
from itertools import permutations

from rules.engine.fields import Number, Option
from rules.engine.prompts import Build, Choose, Roll, RollOn, Steps
from rules.engine.time import counted
from rules.engine.wording import listed
from rules.games.classic.lifepath.kinds import Injury, Mishap
from rules.games.classic.lifepath.life import TERM_YEARS, Life, Post
from rules.games.classic.sheet import PHYSICAL, credits_text

Losses = dict[str, int]

SEVERE_INJURY = "2"
"""The row of the injury table that the first mishap gives, as dice that always show it."""


def spreads(amounts: Sequence[int], among: Sequence[str]) -> list[Losses]:
    """Every way of giving each amount to a different characteristic."""
    return [dict(zip(order, amounts, strict=True)) for order in permutations(among, len(amounts))]


def lose(life: Life, key: str, title: str, ways: Iterable[Losses]) -> Steps[Losses]:
    """Reduce characteristics in the way that the player picks. Gives the points really lost."""
    scores = life.sheet.scores

    def after(losses: Losses) -> dict[str, int]:
        return {s: max(score - losses[s], 0) for s, score in scores.items() if s in losses}

    options = {}
    for way in ways:
        value = " ".join(f"{slug}:{way[slug]}" for slug in scores if slug in way)
        left = after(way)
        label = ", ".join(f"{life.score_name(s)} {scores[s]} → {left[s]}" for s in left)
        options[value] = Option(value, label, "" if all(left.values()) else "This brings a crisis.")
    safe = [value for value, option in options.items() if not option.hint]
    answer = yield from Choose(
        key, title, list(options.values()), text="Choose where the loss falls.", favoured=safe
    )
    left = after({slug: int(n) for slug, n in (part.split(":") for part in answer.split())})
    lost = {slug: scores[slug] - score for slug, score in left.items()}
    scores.update(left)
    falls = listed(f"{life.score_name(slug)} fell to {score}" for slug, score in left.items())
    life.tale.tell(f"{falls}.")
    return lost


def face_crisis(life: Life, key: str, cause: str, covered: int = 0) -> Steps[None]:
    """A characteristic at 0 kills, unless the doctors are paid. `covered` is a percentage."""
    spent = [slug for slug, score in life.sheet.scores.items() if score == 0]
    if not spent:
        return
    fee = yield from Roll(f"{key}/fee", "The price of staying alive", life.tables.crisis_cost)
    share = _own_share(fee, covered)
    after = "You live, at 1 in whatever fell to 0, and never pass a qualification again."
    answer = yield from Choose(
        key,
        "A crisis",
        [
            Option("pay", f"Owe {credits_text(share)} for care" if share else "Accept care", after),
            Option("die", "Refuse care", "This life ends here."),
        ],
        text="A characteristic has fallen to 0. What you owe for care is added to your debts.",
        favoured=["pay"],
    )
    if answer == "die":
        life.die(f"Died of {cause}")
        return
    life.owe(share)
    life.frail = True
    life.sheet.scores.update(dict.fromkeys(spent, 1))
    cost = f"at a cost of {credits_text(share)}" if share else "at the employer's expense"
    life.tale.tell(f"Nearly died of {cause}, and was saved {cost}.")


def _own_share(bill: int, covered: int) -> int:
    return bill * (100 - covered) // 100


def suffer_mishap(post: Post) -> Steps[None]:
    life = post.life
    mishap = yield from RollOn(
        life.key("mishap"),
        "Mishap",
        "1d6",
        life.tables.mishaps,
        _describe_mishap,
        text="Whatever the die shows, this career ends halfway through the term.",
        waits=True,
    )
    life.sheet.age += TERM_YEARS // 2 + mishap.prison
    life.owe(mishap.debt)
    post.stint.ending, post.forfeit = mishap.name, mishap.forfeit
    life.tale.tell(mishap.story)
    if mishap.prison:
        life.tale.tell(f"Spent {counted(mishap.prison, 'year')} in prison.")
    if mishap.debt:
        life.tale.tell(f"It left a debt of {credits_text(mishap.debt)}.")
    if mishap.injury != "none":
        yield from _suffer_injury(post, severe=mishap.injury == "severe")


def _describe_mishap(mishap: Mishap) -> str:
    costs = {
        "an injury": mishap.injury != "none",
        f"a debt of {credits_text(mishap.debt)}": mishap.debt,
        f"{counted(mishap.prison, 'year')} lost": mishap.prison,
        "no benefits": mishap.forfeit,
    }
    due = [cost for cost, applies in costs.items() if applies]
    return f"{mishap.name}: {listed(due)}" if due else mishap.name


def _describe_injury(injury: Injury) -> str:
    if not injury.loss:
        return f"{injury.name}: no lasting harm"
    others = f", and {injury.others * 2} more from the others" if injury.others else ""
    return f"{injury.name}: lose {injury.loss.upper()} from one characteristic{others}"


def _suffer_injury(post: Post, *, severe: bool) -> Steps[None]:
    life, dice = post.life, "1d6"
    if severe:
        dice = yield from Choose(
            life.key("injury/risk"),
            "Injured in action",
            [
                Option(SEVERE_INJURY, "Take a severe injury", "The second row of the table."),
                Option("2d6kl1", "Roll twice and keep the lower", "It may be lighter, or worse."),
            ],
            text=". ".join(map(_describe_injury, life.tables.injuries)) + ".",
        )
    key = life.key("injury")
    injury = yield from RollOn(key, "Injury", dice, life.tables.injuries, _describe_injury)
    life.tale.tell(f"Was {injury.name[:1].lower()}{injury.name[1:]}.")
    if not injury.loss:
        return
    before = dict(life.sheet.scores)
    amount = yield from Roll(f"{key}/amount", "Points lost", injury.loss)
    yield from lose(life, f"{key}/loss", injury.name, _ways(injury, max(amount, 0)))
    cover = yield from RollOn(
        f"{key}/cover",
        "Medical bills",
        "2d6",
        post.career.medical_cover,
        lambda row: f"The employer pays {row.percent}%",
        modifier=post.stint.rank,
    )
    yield from face_crisis(life, f"{key}/crisis", "the injury", cover.percent)
    if not life.tale.died:
        yield from _buy_care(life, f"{key}/care", before, cover.percent)


def _ways(injury: Injury, amount: int) -> list[Losses]:
    if injury.others:
        shared = spreads((amount, injury.others, injury.others), PHYSICAL)
        return shared + spreads((amount, injury.others * 2), PHYSICAL)
    return spreads((amount,), [slug for slug in PHYSICAL if slug in injury.among] or PHYSICAL)


def _buy_care(life: Life, key: str, before: dict[str, int], covered: int) -> Steps[None]:
    scores = life.sheet.scores
    lost = {slug: before[slug] - score for slug, score in scores.items() if score < before[slug]}
    if not lost:
        return
    price = _own_share(life.tables.care_cost, covered)
    restored = yield from Build(
        key,
        "Medical care",
        [
            Number(slug, f"{life.score_name(slug)} points to restore", 0, points, default=points)
            for slug, points in lost.items()
        ],
        text=f"Your employer pays {covered}%, "
        f"so each point adds {credits_text(price)} to your debts.",
    )
    if points := sum(restored[slug] for slug in lost):
        scores.update({slug: scores[slug] + restored[slug] for slug in lost})
        life.owe(points * price)
        cost = f"for {credits_text(points * price)}" if price else "at the employer's expense"
        life.tale.tell(f"Doctors restored {counted(points, 'point')} {cost}.")
