"""Spells, free magic and potions as moves in a fight."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from rules.engine.checks import Check, Modifier, Result, Subject
from rules.engine.conflict import Condition, Pending
from rules.engine.dice import Dice
from rules.engine.fields import Choice, Field, Values, read_answer, signed
from rules.games.omnirole.checks import CHECKS
from rules.games.omnirole.combat import damage, fray, vitals
from rules.games.omnirole.combat.fray import Ally, Battle, Deed, Fighter, Move
from rules.games.omnirole.magic import alchemy, grimoire, paying, releasing, striking, values, words
from rules.games.omnirole.magic.casting import Effort, Ritual
from rules.games.omnirole.magic.grimoire import Formula
from rules.games.omnirole.magic.releasing import HELD, SHAPING
from rules.games.omnirole.magic.shaping import push_field

GROUP = "Magic"
REELING = "no-spells"
LONGEST = 10
"""Seconds. Slower rituals are cast from the sheet."""
MOST_TARGETS = 20
MAGIC_RESISTANCE = -10
_CAST_IN, _WOUNDS = "spells-cast-in", "casters-wounds"


def _barred(battle: Battle, fighter: Fighter) -> str:
    if fighter.sheet.magic.cut_off or REELING in fighter.conditions:
        return "A disaster has left them unable to cast."
    if battle.notes.get(_CAST_IN, {}).get(fighter.key) == battle.round:
        return "Only one spell a turn."
    return "Nobody can concentrate while confused." * (fray.CONFUSED in fighter.conditions)


def _haste_only(field: Field) -> Field:
    """A move takes effect at once, so the bonus for a slow ritual would come free."""
    if isinstance(field, Choice) and field.name == "tempo":
        return replace(
            field, options=[each for each in field.options if -2 <= int(each.value) <= 0]
        )
    return field


@dataclass(frozen=True)
class Cast:
    """One of the sheet's magic checks, as the parts of a move that takes `cost` action points."""

    key: str
    cost: int
    wanted: Formula | None = None

    def _subject(self, deed: Deed) -> Subject:
        return fray.subject(deed.battle, deed.actor, self.key)

    def fields(self, deed: Deed) -> list[Field]:
        asked = CHECKS.situation(deed.battle.rules, self._subject(deed))
        settled = ("distance", "on-self", "rune", "together")
        return [_haste_only(each) for each in asked if each.name not in settled]

    def _situation(self, deed: Deed) -> Values:
        situation = read_answer(self.fields(deed), {}) | deed.values
        if not deed.targets:
            return situation
        block, several = deed.target.sheet.combat.block, len(deed.targets) > 1
        aimed = deed.targets if self.wanted and self.wanted.song else deed.targets[:1]
        distance = round(max(deed.battle.distance(deed.actor, each) for each in aimed))
        return situation | {
            "distance": distance,
            "size": block.size if block and not several else 1,
        }

    def check(self, deed: Deed) -> Check:
        subject = self._subject(deed)
        if deed.targets and self.wanted and self.wanted.spell.nature != "matter":
            levels = max(
                fray.figures(deed.battle, t).added["magic-resistance"] for t in deed.targets
            )
            if levels:
                subject = subject.plus(Modifier("Magic resistance", MAGIC_RESISTANCE * levels))
        return CHECKS.check(deed.battle.rules, subject, self._situation(deed))

    def _pay(self, deed: Deed, effort: Effort, result: Result, dice: Dice) -> bool:
        """Whether the caster came through without a disaster."""
        battle, actor = deed.battle, deed.actor
        fray.pay_luck(deed)
        battle.notes.setdefault(_WOUNDS, {}).setdefault(actor.key, actor.sheet.combat.lf_lost)
        battle.notes.setdefault(_CAST_IN, {})[actor.key] = battle.round
        owed = actor.state.busy + int(effort.seconds or 0) - self.cost
        actor.state.busy, actor.actions = max(owed, 0), actor.actions + max(-owed, 0)
        after = paying.settle(battle.rules, actor.sheet, effort, deed.values, result, dice)
        for sentence in after.told:
            battle.tell(sentence)
        if after.silenced:
            actor.conditions[REELING] = Condition("Cannot cast", after.silenced + 1)
        if after.unconscious:
            fray.afflict(actor, fray.UNCONSCIOUS, after.unconscious + 1)
        return not after.disaster

    def speak(self, deed: Deed, result: Result | None, dice: Dice) -> None:
        assert result
        effort = words.effort(deed.battle.rules, self._subject(deed), self._situation(deed))
        self._pay(deed, effort, result, dice)

    def resolve(self, deed: Deed, result: Result | None, dice: Dice) -> None:
        assert result
        battle, actor = deed.battle, deed.actor
        ritual = Ritual(battle.rules, self._subject(deed), self._situation(deed))
        battle.notes.get(HELD, {}).pop(actor.key, None)
        if not self._pay(deed, ritual.effort, result, dice):
            return
        casting = paying.casting_of(actor.sheet, ritual, result, dice)
        if result.outcome.success:
            releasing.offer(deed, casting, dice)
        elif push_field(battle.rules, actor.sheet, casting):
            text = f"More ED may yet save {ritual.name}"
            battle.ask(Pending(SHAPING, actor.key, text, data=releasing.stored(deed, casting)))


def _targets(battle: Battle, fighter: Fighter, wanted: Formula) -> list[Fighter] | None:
    spell = wanted.spell
    if not spell.metres:
        return None
    living = (each for each in battle.others(fighter) if not each.craft)
    others = [each for each in living if not vitals.is_dead(battle.rules, each.sheet)]
    if spell.effect and (spell.effect.resisted_by or spell.effect.several):
        return [*others, fighter]
    return [fighter, *sorted(others, key=lambda each: each.side != fighter.side)]


def _spells(battle: Battle, fighter: Fighter) -> Iterator[Move]:
    figures, barred = fray.figures(battle, fighter), _barred(battle, fighter)
    for each, row in grimoire.known(battle.rules, fighter.sheet):
        spell = each.spell
        if spell.seconds is None or spell.seconds > LONGEST or row.limit in ("runes", "alchemy"):
            continue
        cast, working = Cast(f"spell:{each.key}", spell.seconds, each), spell.effect
        yield fray.act(
            fighter,
            cast.key,
            f"{each.name} {signed(values.value(figures, each))}",
            cast.cost,
            cast.resolve,
            group=GROUP,
            hint=f"{each.summary()}. {spell.description}",
            barred=barred,
            targets=_targets(battle, fighter, each),
            most_targets=MOST_TARGETS if working and working.several else 1,
            provokes=bool(working and working.resisted_by == "defence"),
            fields=cast.fields,
            check=cast.check,
        )
    if words.known(battle.rules, fighter.sheet):
        cast = Cast(words.WORDS, 1)
        more: dict[str, Any] = {
            "group": GROUP,
            "barred": barred,
            "fields": cast.fields,
            "check": cast.check,
        }
        yield fray.act(fighter, cast.key, "Free magic", 1, cast.speak, hint="1 AP a word.", **more)


def _let_go(row: str, deed: Deed, result: Result | None, dice: Dice) -> None:
    striking.let_go(deed.battle, deed.actor, row)


def _drink(row: str, text: str, deed: Deed, result: Result | None, dice: Dice) -> None:
    healed, patient = damage.roll(text, dice), deed.target
    told = alchemy.swallow(deed.battle.rules, deed.actor.sheet, row, healed, patient.sheet)
    deed.battle.tell(f"For {patient.name}, {told}")


def _potions(battle: Battle, fighter: Fighter) -> Iterator[Move]:
    for row, dose in fighter.sheet.magic.stock.items():
        if dose.doses and (found := alchemy.remedy(battle.rules, dose.remedy)):
            near = (each for each in battle.others(fighter) if battle.distance(fighter, each) <= 1)
            yield fray.act(
                fighter,
                f"potion:{row}",
                alchemy.title(found, dose.level),
                fray.ACTION_POINTS,
                partial(_drink, row, alchemy.healing(found, dose.level)),
                group=GROUP,
                hint=found.description,
                targets=[fighter, *(each for each in near if not each.craft)],
            )


class Spellcasting(Ally):
    def moves(self, battle: Battle, fighter: Fighter) -> Sequence[Move]:
        found = [*_spells(battle, fighter), *_potions(battle, fighter)]
        if fighter.key in battle.notes.get(HELD, {}):
            near = [e for e in fray.enemies(battle, fighter) if battle.distance(fighter, e) <= 1]
            more: dict[str, Any] = {"group": GROUP, "targets": near, "provokes": True}
            more["barred"] = "" if near else "Nobody is within reach."
            label = "Touch with the held spell"
            found.append(fray.act(fighter, "touch", label, 2, releasing.touch_again, **more))
        for row, name in fighter.sheet.magic.maintained.items():
            found.append(
                Move(f"end-spell:{row}", f"End {name}", partial(_let_go, row), group=GROUP)
            )
        return found

    def answer(self, battle: Battle, pending: Pending) -> Move | None:
        return releasing.answer(battle, pending) if pending.kind == SHAPING else None

    def end_round(self, battle: Battle, dice: Dice) -> None:
        """A caster who was wounded this turn must check WP to keep each spell up."""
        before = battle.notes.get(_WOUNDS, {})
        casters = [each for each in battle.fighters.values() if each.sheet.magic.maintained]
        for caster in casters:
            lost = caster.sheet.combat.lf_lost
            for row in list(caster.sheet.magic.maintained):
                shaken = lost > before.get(caster.key, lost)
                if fray.plight(battle.rules, caster) or (
                    shaken and not _holds(battle, caster, dice)
                ):
                    striking.let_go(battle, caster, row)
        able = [each for each in battle.fighters.values() if each.sheet.magic.spells]
        if able:
            battle.notes[_WOUNDS] = {each.key: each.sheet.combat.lf_lost for each in able}


def _holds(battle: Battle, caster: Fighter, dice: Dice) -> bool:
    return fray.resists(battle, caster, "attribute:willpower", dice).outcome.success
