"""People with sheets, aboard a craft or in a unit: their posts, their checks and their risks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rules.engine import conflict, notation
from rules.engine.checks import Modifier, Result, total_of
from rules.engine.conflict import Pending, SheetCheck, Status
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Option
from rules.engine.sheet import Fact
from rules.engine.wording import numeral
from rules.games.omnirole import situation
from rules.games.omnirole.checks import CHECKS
from rules.games.omnirole.combat import vitals
from rules.games.omnirole.options import OmniOptions
from rules.games.omnirole.prices import half_up
from rules.games.omnirole.rolling import D100Check
from rules.games.omnirole.sheet import OmniSheet, skill_key

Battle = conflict.Battle[OmniOptions, OmniSheet, Any]
Fighter = conflict.Fighter[OmniSheet, Any]
Deed = conflict.Deed[OmniOptions, OmniSheet, Any]
Move = conflict.Move[OmniOptions, OmniSheet, Any]

WOUND, CASUALTY = "wound", "casualty"
FLED = "In flight"
IDLE_POSTS = ("passenger", "ranks")

_UNASKED = {"target": None, "retries": 0, "minutes": 0, "pace": "", "dangerous": False}


def able(battle: Battle, person: Fighter) -> bool:
    return not (vitals.is_dead(battle.rules, person.sheet) or person.sheet.combat.unconscious)


def at_post(battle: Battle, craft: Fighter, station: str) -> Fighter | None:
    return next((p for p in battle.crew(craft) if p.station == station and able(battle, p)), None)


@dataclass(frozen=True)
class Hand:
    """Whoever makes a check: a person by their `skill`, or the nameless crew by its `usual`."""

    battle: Battle
    fighter: Fighter
    skill: str
    usual: int

    @property
    def _own(self) -> SheetCheck[OmniOptions, OmniSheet, Any]:
        return SheetCheck(CHECKS, skill_key(self.skill), fixed=lambda _: _UNASKED)

    @property
    def value(self) -> int:
        if self.fighter.craft:
            return self.usual
        try:
            return total_of(self._own.subject(Deed(self.battle, self.fighter)).modifiers)
        except RuleError:
            return 0

    def fields(self, deed: Deed) -> Sequence[Field]:
        return [situation.MODIFIER] if self.fighter.craft else self._own.fields(deed)

    def check(self, deed: Deed, *added: Modifier) -> D100Check:
        if self.fighter.craft:
            typed = Modifier("Modifier", deed.values.get("modifier", 0))
            return D100Check((Modifier("Skill", self.usual), *counted(*added, typed)))
        subject = self._own.subject(deed).plus(*counted(*added))
        return situation.check(self.battle.rules, subject, self._own.situation(deed))

    def settle(self, deed: Deed, result: Result | None, dice: Dice) -> None:
        if result and not self.fighter.craft:
            self._own.settle(deed, result, dice)


def counted(*modifiers: Modifier) -> list[Modifier]:
    return [each for each in modifiers if each.value]


def take_post(
    battle: Battle, person: Fighter, stations: Callable[[Battle, Fighter], Sequence[Option]]
) -> Move:
    posts = [
        replace(post, value=f"{each.key}:{post.value}", label=f"{each.name}: {post.label}")
        for each in battle.side(person.side)
        if each.craft and not each.hidden and each.state.fate in ("", FLED)
        for post in stations(battle, each)
    ]

    def fields(_: Deed) -> list[Field]:
        held = f"{person.aboard}:{person.station}"
        first = held if any(post.value == held for post in posts) else posts[0].value
        return [Choice("post", "Post", posts, default=first)]

    def resolve(deed: Deed, _: Result | None, dice: Dice) -> None:
        person.aboard, person.station = deed.values["post"].split(":")
        post = fields(deed)[0].describe(deed.values["post"])
        battle.tell(f"{person.name} takes a post with {post}.")

    return Move(
        "post",
        "Take a post",
        resolve,
        group="Post",
        fields=fields,
        any_time=True,
        barred="" if posts else "Their side has no craft or unit to join.",
    )


def status(battle: Battle, person: Fighter) -> Status:
    rules, sheet = battle.rules, person.sheet
    lf = f"{numeral(vitals.lifeforce(rules, sheet))}/{vitals.most_lifeforce(rules, sheet)}"
    craft = battle.fighters.get(person.aboard)
    if not able(battle, person):
        return Status(vitals.in_words(rules, sheet), [Fact("LF", lf)], out=True)
    idle = craft is None or bool(craft.state.fate)
    if craft:
        words = vitals.in_words(rules, sheet)
    elif any(each.craft and not each.hidden for each in battle.side(person.side)):
        words = "Without a post: take one under Moves"
    else:
        words = "Without a post, until the referee adds a craft or a unit to this side"
    return Status(words, [Fact("LF", lf)], out=idle and bool(battle.round))


def strike_down(battle: Battle, person: Fighter, overrun: int = 0) -> None:
    """The book warns against killing a hero by statistics, so the referee has the last word."""
    text = f"{person.name} is among the casualties"
    waiting = any((p.kind, p.fighter) == (CASUALTY, person.key) for p in battle.pending.values())
    if not waiting:
        battle.ask(Pending(CASUALTY, person.key, text, data={"overrun": overrun}, referee=True))


def shares_of_losses(dice: Dice, overrun: int = 0) -> tuple[int, int]:
    """The percent of those out of the fight who are dead, and who are below 0 LF.

    `overrun` is 1 for a unit below minus its LF, and 2 for one below twice that.
    """
    if overrun:
        dead = 100 if overrun > 1 else 50 + notation.roll("2d10", dice)
        return dead, 100 - dead
    return notation.roll("2d10-2", dice), notation.roll("3d10", dice)


def losses_in_words(fallen: int, dice: Dice, overrun: int = 0) -> str:
    dead, grave = shares_of_losses(dice, overrun)
    killed = half_up(fallen * dead / 100)
    hurt = min(half_up(fallen * grave / 100), fallen - killed)
    rest = fallen - killed - hurt
    return f"{killed:,} dead, {hurt:,} gravely hurt and {rest:,} otherwise out of action"


def answer(pending: Pending) -> Move:
    def wound(deed: Deed, _: Result | None, dice: Dice) -> None:
        points = pending.amount or 0
        vitals.charge(deed.battle.rules, deed.actor.sheet, ed=points, lf=points)
        deed.battle.tell(f"{deed.actor.name} loses {points:,} LF and ED.")

    def fall(deed: Deed, _: Result | None, dice: Dice) -> None:
        rules, sheet = deed.battle.rules, deed.actor.sheet
        dead, grave = shares_of_losses(dice, pending.data.get("overrun", 0))
        face = dice.roll(100)
        most, left = vitals.most_lifeforce(rules, sheet), vitals.lifeforce(rules, sheet)
        if face <= dead + grave:
            below = most if face <= dead else dice.roll(max(most - 1, 1))
            vitals.charge(rules, sheet, lf=max(left + below, 0))
        sheet.combat.unconscious = True
        killed = face <= dead or vitals.is_dead(rules, sheet)
        how = "killed" if killed else "gravely hurt" if face <= dead + grave else "knocked out"
        deed.battle.tell(f"{deed.actor.name} is {how}.")

    if pending.kind == WOUND:
        return Move(WOUND, "Take the damage", wound)
    return Move(CASUALTY, "Roll their fate", fall)
