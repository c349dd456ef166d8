"""Reads one dice term, such as `2D`, `D66` or `4d6ro1kh3`, from lower-case text."""

import re

from rules.engine.notation.bounds import check_size, pool_bounds
from rules.engine.notation.limits import MAX_SIDES
from rules.engine.notation.syntax import D66, NotationError, Pool, Reroll, Selection

_MODIFIER = re.compile(
    r"(?P<select>k[hl]?|[dp][hl]|d(?=[0-9]))(?P<number>[0-9]*)"
    r"|(?P<reroll>r[or])(?P<face>[0-9]+)"
    r"|!(?![!p0-9<>=])"
)
_EXPLODE = "type ! alone to explode on the top face, as in 3d6!, with a space before any target"
# Other rollers' modifiers, which either disagree with each other or are not offered here.
_REFUSED = {
    r"r(?P<face>[0-9]+)": "type ro{face} to reroll once or rr{face} to reroll every time",
    r"r[ora]?(?![a-z])": "name one face, with ro1 to reroll once or rr1 to reroll every time",
    r"![!p0-9<>=]|e[0-9<>]|xo(?![a-z])|x(?= *$|[<>=])": _EXPLODE,
    r"(?:c[sf]|[ds]?f)(?![a-z])": "successes are not counted, but 2d6 8+ tests the total",
}
_REFUSALS = [(re.compile(pattern), advice) for pattern, advice in _REFUSED.items()]
_MAY_BE_REFUSED = frozenset("r!excdsf")


def read_pool(text: str, dice: re.Match[str]) -> tuple[Pool | D66, int]:
    """The term that starts with the match `dice`, and the index just after its modifiers."""
    start, end = dice.start("count"), dice.end()
    pool = Pool(int(dice["count"] or 1), _sides(dice))
    if pool.number == 0:
        raise NotationError("There are no dice to roll", start, "roll at least 1")
    while modifier := _MODIFIER.match(text, end):
        pool = _modified(pool, modifier)
        end = modifier.end()
    if text[end : end + 1] in _MAY_BE_REFUSED:
        _refuse_foreign_modifier(text, end)
    if pool.sides == 66:
        if pool != Pool(1, 66):
            raise NotationError("D66 takes no count or modifier", start, "for two, type D66 + D66")
        return D66(), end
    if pool.reroll or pool.explodes:
        _check_chains(pool, start)
    return pool, end


def _sides(dice: re.Match[str]) -> int:
    sides = 100 if dice["sides"] == "%" else int(dice["sides"] or 6)
    if not 1 <= sides <= MAX_SIDES:
        advice = f"a die has 1 to {MAX_SIDES:,} sides"
        raise NotationError("There is no such die", dice.start("sides"), advice)
    return sides


def _modified(pool: Pool, modifier: re.Match[str]) -> Pool:
    at = modifier.start()
    if pool.selection:
        raise NotationError("A modifier follows keep or drop", at, "keep or drop once, and last")
    if modifier["select"]:
        return pool._replace(selection=_selection(pool, modifier))
    if pool.reroll if modifier["reroll"] else pool.explodes:
        raise NotationError("A modifier is repeated", at, "reroll or explode only once")
    if not modifier["reroll"]:
        return pool._replace(explodes=True)
    face = int(modifier["face"])
    if not 1 <= face <= pool.sides:
        raise NotationError("The die has no such face", at, f"reroll one from 1 to {pool.sides}")
    return pool._replace(reroll=Reroll(face, once=modifier["reroll"] == "ro"))


def _selection(pool: Pool, modifier: re.Match[str]) -> Selection:
    letters, number = modifier["select"], int(modifier["number"] or 1)
    keep = letters[0] == "k"
    most = pool.number if keep else pool.number - 1
    if not 1 <= number <= most:
        verb = "keep" if keep else "drop"
        advice = f"{verb} from 1 to {most}" if most else "roll more dice"
        problem = f"You cannot {verb} {number} of {pool.number}d{pool.sides}"
        raise NotationError(problem, modifier.start(), advice)
    return Selection(keep, letters == "k" or letters[-1] == "h", number)


def _check_chains(pool: Pool, start: int) -> None:
    possible_faces = pool.sides - bool(pool.reroll and not pool.reroll.once)
    if possible_faces == 0:
        raise NotationError("This die would be rerolled for ever", start, "give it more sides")
    if not pool.explodes:
        return
    if pool.reroll and pool.reroll.face == pool.sides:
        raise NotationError("The top face both explodes and is rerolled", start, "choose one")
    if possible_faces == 1:
        raise NotationError("This die would explode for ever", start, "give it more sides")
    check_size(pool_bounds(pool)[1], start)


def _refuse_foreign_modifier(text: str, at: int) -> None:
    for pattern, advice in _REFUSALS:
        if found := pattern.match(text, at):
            problem = f"Dice rollers differ over “{found[0]}”"
            raise NotationError(problem, at, advice.format_map(found.groupdict()))
