"""What follows a hit in a fight: the damage, the trial, and the referee's word."""

from rules.engine.checks import Result
from rules.engine.conflict import Pending
from rules.engine.dice import Dice
from rules.engine.fields import Choice
from rules.games.aspects.harm import recovery, wounds
from rules.games.aspects.harm.fray import Battle, Deed, Fighter, Move
from rules.games.aspects.harm.kinds import DamageTrack
from rules.games.aspects.kinds import Aspect

_OUT = "Out of the fight"


def answer(battle: Battle, pending: Pending) -> Move:
    return {"damage": _endure, "trial": _trial, "loss": _loss}[pending.kind](battle, pending)


def call_trial(battle: Battle, fighter: Fighter, aspect: Aspect) -> None:
    """If the fighter is past that threshold."""
    if not wounds.beyond(fighter.sheet, aspect.slug) or fighter.sheet.harm.fate:
        return
    text = f"past the {aspect.name} threshold"
    trial = Pending("trial", fighter.key, text, data={"aspect": aspect.slug})
    if fighter.minor:
        fighter.state.out = _OUT
        battle.tell(f"{fighter.name} is out of the fight.")
    elif trial not in battle.pending.values():
        battle.tell(f"{fighter.name} must {aspect.trial}.")
        battle.ask(trial)


def _endure(battle: Battle, pending: Pending) -> Move:
    aspect = battle.rules.get(Aspect, pending.data["aspect"])

    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        hero, points = deed.actor.sheet, pending.amount or 0
        hero.damage[aspect.slug] = hero.damage.get(aspect.slug, 0) + points
        battle.tell(f"{deed.actor.name} takes {points} {aspect.name} damage.")
        call_trial(battle, deed.actor, aspect)

    return Move("endure", battle.rules.get(DamageTrack, aspect.slug).endure, resolve)


def _trial(battle: Battle, pending: Pending) -> Move:
    rules, fighter = battle.rules, battle.fighters[pending.fighter]
    aspect = rules.get(Aspect, pending.data["aspect"])
    if not wounds.beyond(fighter.sheet, aspect.slug):
        healed = f"{fighter.name} was healed in time."
        return Move("trial", "Healed in time", lambda *_: battle.tell(healed))

    def resolve(deed: Deed, result: Result | None, dice: Dice) -> None:
        assert result
        battle.tell(wounds.undergo(rules, fighter.sheet, aspect.slug, result.margin))
        if result.margin >= 0:
            battle.tell(f"{fighter.name} fights on.")
            return
        fighter.state.out = _OUT
        battle.tell(f"{fighter.name} is out of the fight.")
        if result.margin < wounds.WORST_SURVIVED:
            battle.ask(Pending("loss", fighter.key, "lost, if the referee says so", referee=True))

    return Move(
        "trial",
        aspect.trial,
        resolve,
        hint=recovery.STAKES,
        check=lambda _: wounds.trial_check(rules, fighter.sheet, aspect.slug),
    )


def _loss(battle: Battle, pending: Pending) -> Move:
    return Move(
        "loss",
        "The referee’s word",
        lambda deed, *_: battle.tell(recovery.seal_fate(deed.actor.sheet, deed.values["fate"])),
        fields=lambda _: [Choice("fate", "Fate", recovery.VERDICTS, default="lost")],
    )
