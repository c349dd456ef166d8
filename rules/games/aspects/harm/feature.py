"""Conflict in the Aspects edition."""

from collections.abc import Mapping, Sequence

from rules.engine.checks import Outcome
from rules.engine.conflict import Conflict, Pending, Recruit, Status, Verdict, Zone
from rules.engine.conflict.opening import EITHER_SIDE
from rules.engine.dice import Dice
from rules.engine.feature import Feature
from rules.engine.fields import Choice, Field, Option, Values
from rules.engine.sheet import Editor, Fact, Section, add_row
from rules.engine.wording import all_of
from rules.games.aspects.checks import CHECKS
from rules.games.aspects.degrees import show_sigma
from rules.games.aspects.harm import attacks, fray, manoeuvres, recovery, trials, wounds
from rules.games.aspects.harm.fray import Battle, Fighter, Move
from rules.games.aspects.harm.kinds import KINDS, DamageTrack, Foe, OunceAction
from rules.games.aspects.harm.state import Attack, Footing
from rules.games.aspects.hero import Hero
from rules.games.aspects.kinds import Aspect, Degree
from rules.games.aspects.options import AspectsOptions, Rules

_GROUNDS = {
    "close": ("The fray",),
    "near": ("The near side", "The far side"),
    "far": ("The near side", "The middle", "The far side"),
}
_STARTS = (
    Option("close", "Face to face"),
    Option("near", "One zone apart"),
    Option("far", "Two zones apart"),
)
_ACTIONS = ("a minor action", "a significant action", "a significant and a minor action")


class AspectsConflict(Conflict[AspectsOptions, Hero, Footing]):
    kinds = KINDS
    procedures = recovery.PROCEDURES
    state = Footing
    unit = "zones"
    round_seconds = 7.5

    def sections(self, rules: Rules, sheet: Hero) -> Sequence[Section]:
        return [recovery.section(rules, sheet)]

    def editors(self, rules: Rules, sheet: Hero) -> Mapping[str, Editor]:
        return {recovery.SECTION: recovery.editor(rules)}

    def foes(self, rules: Rules) -> Sequence[Option]:
        def group(foe: Foe) -> str:
            if not foe.exists_at(rules.options.tech_level):
                return "Of another age"
            return "Minor foes" if foe.minor else "Great foes"

        return [Option(f.slug, f.name, f.description, group=group(f)) for f in rules.all(Foe)]

    def recruit(self, rules: Rules, foe: str, dice: Dice) -> Recruit[Hero, Footing]:
        entry = rules.get(Foe, foe)
        sheet = Hero(
            name=entry.name,
            story=entry.description,
            aspects={each.aspect: each.score for each in entry.scores},
            skills={each.area: each.level for each in entry.levels},
        )
        sheet.harm.hide = entry.armour
        for attack in entry.attacks:
            add_row(sheet.harm.attacks, Attack(**attack.model_dump()))
        return Recruit(entry.name, sheet, minor=entry.minor)

    def settings(self, rules: Rules) -> Sequence[Field]:
        return [
            Choice("start", "The sides begin", _STARTS, default="near"),
            Choice("surprised", "Taken by surprise", EITHER_SIDE),
        ]

    def zones(self, rules: Rules, settings: Values) -> Sequence[Zone]:
        return [Zone(name, number) for number, name in enumerate(_GROUNDS[settings["start"]])]

    def begin(self, battle: Battle, dice: Dice) -> None:
        for fighter in battle.side(battle.settings["surprised"]):
            fighter.surprised = True

    def initiative(self, battle: Battle, fighter: Fighter, dice: Dice) -> int:
        rules = battle.rules
        subject = CHECKS.subject(rules, fighter.sheet, "characteristic:acuity")
        total = CHECKS.check(rules, subject, {}).roll(dice).total
        battle.tell(f"{fighter.name}: initiative {total}.")
        fighter.sheet.harm.tended = False
        for aspect in rules.all(Aspect):
            trials.call_trial(battle, fighter, aspect)
        return total

    def begin_turn(self, battle: Battle, fighter: Fighter, dice: Dice) -> None:
        fighter.actions = fray.TURN
        fighter.state.guarded = fighter.state.exposed = False

    def moves(self, battle: Battle, fighter: Fighter) -> Sequence[Move]:
        moves = [*attacks.moves(battle, fighter), *manoeuvres.moves(self, battle, fighter)]
        return sorted(moves, key=lambda move: move.referee or move.group == fray.RARE)

    def answer(self, battle: Battle, pending: Pending) -> Move:
        return trials.answer(battle, pending)

    def reactions(self, battle: Battle, fighter: Fighter) -> Sequence[Option]:
        clashes = (each for each in battle.rules.all(OunceAction) if each.slug == attacks.CLASH)
        return [
            Option("defend", "Defend", "Your best fitting skill is taken from the attack."),
            *(Option(each.slug, each.name, each.description) for each in clashes),
        ]

    def verdicts(self, rules: Rules) -> Sequence[Verdict]:
        needed = int(rules.options.tie_fails)
        return [
            Verdict(
                f"{each.name} (σ {show_sigma(each.sigma)})",
                Outcome(each.slug, each.name, each.sigma >= needed),
                each.sigma,
            )
            for each in sorted(rules.all(Degree), key=lambda degree: degree.sigma)
        ]

    def status(self, battle: Battle, fighter: Fighter) -> Status:
        rules, hero, footing = battle.rules, fighter.sheet, fighter.state
        facts = [
            Fact(each.name, f"{hero.damage.get(each.slug, 0)}/{hero.threshold(each.slug)}")
            for each in rules.all(DamageTrack)
        ]
        if pool := wounds.armour(rules, hero):
            facts.append(Fact("Armour", f"{fray.armour_left(rules, fighter)} of {pool}"))
        held = {
            "Advantage": footing.advantage,
            "On guard": footing.guarded,
            "No defence": footing.exposed,
        }
        marks = all_of(held)
        marks += [each.name for each in hero.conditions.values()]
        words = hero.harm.fate.capitalize() or footing.out or wounds.in_words(rules, hero)
        return Status(words, facts, marks, fray.is_out(fighter))

    def actions_in_words(self, points: int) -> str:
        return _ACTIONS[points - 1] if points <= fray.TURN else f"{points} minor actions"

    def range_in_words(self, rules: Rules, distance: float) -> str:
        if distance < 1:
            return "in reach"
        return "one zone away" if round(distance) == 1 else f"{round(distance)} zones away"

    def conditions(self, rules: Rules) -> Sequence[str]:
        return ("Blinded", "Burning", "Charmed", "Entangled", "Prone", "Spellbound")


FEATURES: list[Feature] = [AspectsConflict()]
