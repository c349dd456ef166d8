"""Making a move: from the form, through the odds, to a step that the referee can overrule."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace

from django.db import transaction
from django.http import Http404

from campaigns.conflict import steps
from campaigns.conflict.cards import Thrown
from campaigns.conflict.models import Step
from campaigns.conflict.scene import Scene, conflict_of, dump
from campaigns.models import Member
from marchen.web.forms import Controls
from rules.engine.checks import Check
from rules.engine.conflict import Deed, Pending, turns
from rules.engine.conflict.battle import AnyFighter
from rules.engine.conflict.moves import AnyMove
from rules.engine.dice import Dice, ScriptedDice
from rules.engine.errors import RuleError
from rules.engine.fields import Answer, Choice, Field, Option, chosen, read_answer
from rules.rulebooks import rulebook_of


@dataclass(frozen=True)
class Wish:
    """What someone asks for: a fighter's `move`, or else the answer to something `pending`."""

    fighter: str = ""
    move: str = ""
    pending: str = ""
    targets: Sequence[str] = ()
    typed: dict[str, str] = field(default_factory=dict)


def moves_for(member: Member, scene: Scene, fighter: AnyFighter) -> list[AnyMove]:
    """The fighter's moves, less whatever this member must not know of."""
    moves = []
    for move in scene.conflict.moves(scene.battle, fighter):
        if not member.is_referee and (move.referee or scene.masked(move.label) != move.label):
            continue
        seen = [each for each in move.targets or () if scene.sees(member, each)]
        nobody = "There is nobody to choose." if move.targets is not None and not seen else ""
        moves.append(
            replace(
                move,
                targets=None if move.targets is None else seen,
                hint=scene.worded(member, move.hint),
                barred=scene.worded(member, move.barred) or nobody,
            )
        )
    return moves


def may_answer(member: Member, scene: Scene, pending: Pending) -> bool:
    fighter = scene.battle.fighters[pending.fighter]
    return scene.plays(member, fighter) and (member.is_referee or not pending.referee)


class Plan:
    """A move about to be made. `hindrance` is what the referee would waive by making it."""

    def __init__(self, member: Member, scene: Scene, wish: Wish) -> None:
        self.member, self.scene, self.wish = member, scene, wish
        self.pending = self._pending()
        battle, conflict = scene.battle, scene.conflict
        self.actor = scene.fighter_for(
            member, self.pending.fighter if self.pending else wish.fighter
        )
        self.move = conflict.answer(battle, self.pending) if self.pending else self._move()
        self.hindrance = (
            "" if self.pending else turns.hindrance(conflict, battle, self.actor, self.move)
        )
        self.deed = Deed(battle, self.actor)
        self.fields: list[Field] = []
        self.check: Check | None = None
        self.error: RuleError | None = None
        try:
            self._prepare()
        except RuleError as error:
            masked = scene.worded(member, str(error))
            self.error = error if masked == str(error) else RuleError(masked)

    def _pending(self) -> Pending | None:
        if not self.wish.pending:
            return None
        pending = self.scene.battle.pending.get(self.wish.pending)
        if pending is None or not self.scene.sees(
            self.member, self.scene.battle.fighters[pending.fighter]
        ):
            raise RuleError("That has been settled already.")
        if not may_answer(self.member, self.scene, pending):
            raise Http404
        return pending

    def _move(self) -> AnyMove:
        for move in moves_for(self.member, self.scene, self.actor):
            if move.key == self.wish.move:
                return move
        raise RuleError(f"{self.actor.name} cannot do that now.")

    def _prepare(self) -> None:
        move, deed = self.move, self.deed
        if refusal := move.barred or ("" if self.member.is_referee else self.hindrance):
            raise RuleError(refusal)
        deed.targets = self._targets()
        meetings = self._meetings()
        self.fields = [*meetings.values(), *move.fields(deed)]
        values = read_answer(self.fields, self.wish.typed)
        if move.provokes:
            deed.reactions = {each.key: reaction_of(self.scene, each) for each in deed.targets}
            deed.reactions |= {key: values.pop(each.name) for key, each in meetings.items()}
        deed.values = values
        self.check = move.check(deed)

    def _targets(self) -> list[AnyFighter]:
        if self.move.targets is None:
            return []
        offered = {each.key: each for each in self.move.targets}
        keys = list(dict.fromkeys(self.wish.targets)) or list(offered)[:1]
        if not keys or not set(keys) <= set(offered):
            raise RuleError("Choose a target from those offered.")
        if len(keys) > self.move.most_targets:
            raise RuleError(f"Choose no more targets than {self.move.most_targets}.")
        return [offered[key] for key in keys]

    def _meetings(self) -> dict[str, Choice]:
        """The referee may hear a defender out, and pick their reaction for this once."""
        if not (self.move.provokes and self.member.is_referee):
            return {}
        scene = self.scene
        return {
            each.key: Choice(
                f"meets-{each.key}", f"{each.name} reacts", ways, default=reaction_of(scene, each)
            )
            for each in self.deed.targets
            if len(ways := scene.conflict.reactions(scene.battle, each)) > 1
        }

    @property
    def controls(self) -> Controls:
        return Controls.of(self.fields, typed=self.wish.typed, error=self.error)

    @property
    def title(self) -> str:
        names = ", ".join(each.name for each in self.deed.targets if each is not self.actor)
        return f"{self.move.label} → {names}" if names else self.move.label

    def throw(self, dice: Dice, faces: str) -> Thrown | None:
        if self.check is None:
            return None
        scripted = ScriptedDice.from_text(faces) if faces else None
        result = self.check.roll(scripted or dice)
        if scripted:
            scripted.finish()
        return Thrown(self.check.throw, self.check.odds().success, result, scripted is not None)

    def carry_out(self, taken: steps.Taking, thrown: Thrown | None) -> None:
        if self.error:
            raise self.error
        battle = taken.battle
        taken.actor, taken.title, taken.thrown = self.actor, self.title, thrown
        taken.what = f"{self.actor.name}: {self.title}"
        taken.secret = self.actor.hidden
        if thrown:
            typed = {
                f.name: self.wish.typed[f.name] for f in self.fields if f.name in self.wish.typed
            }
            wish = replace(self.wish, targets=[each.key for each in self.deed.targets], typed=typed)
            taken.deed = {"wish": asdict(wish), "thrown": thrown.dump(), "actor": self.actor.key}
        if self.hindrance:
            taken.ruling = True
            battle.tell(f"{self.hindrance} The referee allows it.")
        battle.pending.pop(self.wish.pending, None)
        result = thrown.result if thrown else None
        turns.make(self.scene.conflict, self.move, self.deed, result, taken.dice)


def reaction_of(scene: Scene, fighter: AnyFighter) -> str:
    """The fighter's standing choice while it is open to them, or else the game's default."""
    ways = [way.value for way in scene.conflict.reactions(scene.battle, fighter) if not way.barred]
    return fighter.reaction if fighter.reaction in ways else next(iter(ways), "")


@transaction.atomic
def perform(member: Member, wish: Wish, dice: Dice, *, faces: str = "", key: str = "") -> Step:
    if step := steps.already_taken(member.campaign, key):
        return step
    with steps.taking(member, "", dice, key) as taken:
        plan = Plan(member, taken.scene, wish)
        plan.carry_out(taken, plan.throw(taken.dice, faces))
    assert taken.step
    return taken.step


@transaction.atomic
def end_turn(member: Member, moment: str, dice: Dice) -> None:
    """`moment` is the turn that the person saw, so that two taps cannot end two turns."""
    with steps.taking(member, "Next turn", dice) as taken:
        scene, battle = taken.scene, taken.battle
        if not battle.round or moment != moment_of(scene):
            raise RuleError("That turn is over already.")
        fighter = battle.fighters.get(battle.turn)
        if not (member.is_referee or (fighter and scene.plays(member, fighter))):
            raise Http404
        if fighter:
            taken.what = f"{fighter.name}’s turn ended"
        turns.end_turn(scene.conflict, battle, taken.dice)


def moment_of(scene: Scene) -> str:
    fighter = scene.battle.fighters.get(scene.battle.turn)
    return f"{scene.battle.round}-{fighter.key if fighter else ''}"


@transaction.atomic
def choose_reaction(member: Member, key: str, reaction: str) -> None:
    """A standing choice and no event, so it is neither logged nor a step."""
    member.campaign.ruleset.lock()
    scene = Scene.running(member.campaign)
    fighter = scene.fighter_for(member, key)
    ways = scene.conflict.reactions(scene.battle, fighter)
    fighter.reaction = chosen(ways, reaction, "Reaction").value
    scene.fight.data = dump(scene.battle)
    scene.fight.save(update_fields=["data"])
    steps.announce(member.campaign)


def verdict_field(member: Member, step: Step) -> Choice:
    conflict = conflict_of(member.campaign, step.fight.form)
    verdicts = conflict.verdicts(rulebook_of(member.campaign.ruleset))
    options = [Option(str(number), each.label) for number, each in enumerate(verdicts)]
    first_success = next((n for n, each in enumerate(verdicts) if each.outcome.success), 0)
    return Choice("verdict", "The result instead", options, default=str(first_success))


@transaction.atomic
def overrule(referee: Member, step: Step, typed: Answer, dice: Dice) -> None:
    """Take a move back and make it again, with the same dice and the referee's result."""
    if not step.deed:
        raise RuleError("That step had no check. Undo it instead.")
    number = int(read_answer([verdict_field(referee, step)], typed)["verdict"])
    steps.undo(referee, step, mark="Overruled")
    with steps.taking(referee, "", dice) as taken:
        verdict = taken.scene.conflict.verdicts(taken.battle.rules)[number]
        thrown = Thrown.load(step.deed["thrown"])
        taken.ruling = True
        taken.battle.tell(
            f"The referee overrules {thrown.result.outcome.name}, and makes it {verdict.label}."
        )
        result = replace(thrown.result, outcome=verdict.outcome, margin=verdict.margin, facts=())
        plan = Plan(referee, taken.scene, Wish(**step.deed["wish"]))
        plan.carry_out(taken, replace(thrown, result=result))
        taken.deed["final"] = True
