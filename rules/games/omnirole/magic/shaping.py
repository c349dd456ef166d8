"""Spending magic points, and the spell that comes of them."""

import re
from dataclasses import dataclass, field

from rules.engine import notation
from rules.engine.dice import Dice
from rules.engine.errors import RuleError
from rules.engine.fields import Field, Number, Values, signed
from rules.engine.prompts import Build, Ledger, Roll, Steps
from rules.engine.sheet import Fact, add_row
from rules.engine.time import counted, span
from rules.games.omnirole.combat import vitals
from rules.games.omnirole.magic import arithmetic, grimoire
from rules.games.omnirole.magic.asking import aspects_of
from rules.games.omnirole.magic.kinds import Spell, Working
from rules.games.omnirole.magic.state import Casting
from rules.games.omnirole.options import Rules
from rules.games.omnirole.rolling import TARGET
from rules.games.omnirole.sheet import OmniSheet, OmniTale

TURN = 2
MOST_DICE = 100
MOST_PUSHES = 20
PLAIN_INSTRUMENT = 50
KEEPING_UP = "Keeping it up gives −20 to all but defence."
_RESISTED = {"willpower": "5 × WP", "health": "5 × HT", "defence": "a dodge or parry"}


def _times(factor: float) -> str:
    return f"× {factor:,.0f}" if factor >= 1 else f"÷ {1 / factor:,.0f}"


def magnified(text: str, factor: float) -> str:
    """Dice for an effect of this many times the usual, or fewer sides for a lesser one."""
    plain = re.fullmatch(r"([0-9]*)d([0-9]+)([+-][0-9]+)?", text)
    if plain is None:
        return text
    count, sides, bonus = int(plain[1] or 1) * factor, int(plain[2]), int(plain[3] or 0)
    if count < 1:
        count, sides = 1, max(round(sides * count), 2)
    added = f"{int(bonus * factor):+d}" if int(bonus * factor) else ""
    return f"{min(int(count), MOST_DICE)}d{sides}{added}"


@dataclass(frozen=True)
class Shape:
    """A casting with its points spent. `spent` is by aspect, and a negative number halves."""

    rules: Rules
    casting: Casting
    spent: Values = field(default_factory=dict)

    @property
    def spell(self) -> Spell:
        return grimoire.formula_for(self.rules, self.casting.spell).spell

    @property
    def working(self) -> Working:
        return (self.spell.reverse if self.casting.reverse else self.spell.effect) or Working()

    @property
    def name(self) -> str:
        if self.casting.reverse and self.spell.reverse:
            return self.spell.reverse.name
        return grimoire.formula_for(self.rules, self.casting.spell).name

    @property
    def points(self) -> int:
        casting = self.casting
        if casting.total < TARGET or not casting.most:
            return 0
        return arithmetic.magic_points(casting.total, casting.percent) + casting.gift

    @property
    def used(self) -> int:
        spent = (abs(self.spent.get(each, 0)) for each in aspects_of(self.spell))
        return arithmetic.points_cost(spent, multiplied=self.rules.options.multiplied_points)

    @property
    def to_resist(self) -> int:
        return self.casting.total - arithmetic.RESISTANCE_PER_POINT * self.used

    @property
    def resistance_dm(self) -> int:
        return self.working.resistance_dm + PLAIN_INSTRUMENT * self.casting.plain

    def factor(self, aspect: str) -> float:
        invested, spent = self.casting.invested.get(aspect, 0), self.spent.get(aspect, 0)
        if aspect in ("range", "duration"):
            return float(2.0 ** (invested + spent))
        return float((1 + invested) * (1 + spent if spent >= 0 else 2.0**spent))

    @property
    def points_to_reach(self) -> int:
        needed = arithmetic.doublings(self.casting.metres, self.casting.distance)
        return max(needed - self.casting.invested.get("range", 0), 0)

    @property
    def reaches(self) -> bool:
        return int(self.spent.get("range", 0)) >= self.points_to_reach

    @property
    def open(self) -> bool:
        """Whether there are points to decide about."""
        return self.points > 0 and self.points >= self.points_to_reach

    @property
    def charged_seconds(self) -> int:
        """How long a maintained spell runs by itself. The first payment buys one turn."""
        charged = self.spell.duration in ("maintained", "permanent")
        paid = self.casting.invested.get("duration", 0)
        return int(TURN * self.factor("duration") / 2) if charged and paid else 0

    @property
    def damage(self) -> str:
        text = self.working.damage or ""
        return text if self.working.penetration else magnified(text, self.factor("effect"))

    @property
    def healing(self) -> str:
        return magnified(self.working.healing or "", self.factor("effect"))

    def fields(self) -> list[Field]:
        most = self.casting.most
        aspects = [
            each
            for each in aspects_of(self.spell)
            if each != "duration" or self.spell.duration != "maintained" or self.charged_seconds
        ]
        near = min(self.points_to_reach, most)
        growing = "Each adds 100%. Each below 0 halves it."
        return [
            Number(each, "Points on range", near, most, default=near, help="Each doubles it.")
            if each == "range"
            else Number(each, "Points on duration", 0, most, help="Each doubles it.")
            if each == "duration"
            else Number(each, f"Points on {each}", -most, most, help=growing)
            for each in reversed(aspects)
        ]

    def facts(self) -> list[Fact]:
        working, facts = self.working, []
        if self.casting.metres and self.factor("range") != 1:
            facts.append(Fact("Range", f"{self.casting.metres * self.factor('range'):,.10g} m"))
        if self.charged_seconds:
            facts.append(Fact("Runs by itself for", span(self.charged_seconds)))
        elif self.factor("duration") != 1:
            facts.append(Fact("Duration", _times(self.factor("duration"))))
        if self.factor("area") != 1:
            facts.append(Fact("Area", _times(self.factor("area"))))
        if working.penetration:
            facts.append(Fact("Penetration", str(self.penetration)))
        if dice := self.damage or self.healing:
            facts.append(Fact("Damage" if self.damage else "Heals", dice))
        elif self.factor("effect") != 1:
            facts.append(Fact("Effect", _times(self.factor("effect"))))
        if working.resisted_by and working.attack_value is None:
            dm = f" at {signed(self.resistance_dm)}" if self.resistance_dm else ""
            how = _RESISTED[working.resisted_by] + dm
            facts.append(Fact("To resist", f"{self.to_resist} on {how}"))
        return facts

    @property
    def penetration(self) -> int:
        base, step = self.working.penetration, self.working.penetration_step
        return base and max(base + int(step * (self.factor("effect") - 1)), 1)

    def ledger(self) -> Ledger:
        left = self.points - self.used
        problems = [f"That is {counted(-left, 'magic point')} too many."] if left < 0 else []
        return Ledger([Fact("Magic points left", str(left)), *self.facts()], problems)

    def sentence(self) -> str:
        if not self.reaches:
            return f"{self.name} falls short of {self.casting.distance} m."
        told = "; ".join(f"{fact.label.lower()} {fact.value}" for fact in self.facts())
        return f"{self.name} takes effect{': ' if told else ''}{told}."


def _take_effect(sheet: OmniSheet, shape: Shape, rolled: int) -> list[str]:
    told, working = [shape.sentence()], shape.working
    if not shape.reaches:
        return told
    unit = "ED" if working.endurance_only else "LF and ED"
    if shape.healing:
        told.append(f"It restores up to {rolled} {unit}.")
        if shape.casting.on_self:
            vitals.heal(shape.rules, sheet, lf=rolled * (not working.endurance_only), ed=rolled)
    elif shape.damage and not working.penetration:
        told.append(f"The damage comes to {rolled}.")
    if shape.spell.duration == "maintained" and not shape.charged_seconds:
        add_row(sheet.magic.maintained, shape.name)
        told.append(KEEPING_UP)
    return told


def conclude(rules: Rules, sheet: OmniSheet, casting: Casting, dice: Dice) -> list[str]:
    """Outside a fight: the spell works at once, or waits on the sheet to be finished."""
    shape = Shape(rules, casting)
    if casting.total < TARGET:
        sheet.magic.casting = casting if rules.options.extra_power or rules.options.luck else None
        return ["More ED may yet save it, under Spells."] * rules.options.extra_power
    if shape.open:
        sheet.magic.casting = casting
        return [f"Spend its {counted(shape.points, 'magic point')} under Spells."]
    text = shape.damage or shape.healing
    return _take_effect(sheet, shape, notation.roll(text, dice) if text else 0)


def push_field(rules: Rules, sheet: OmniSheet, casting: Casting) -> Number | None:
    """The optional rule of saving a failed spell, if this caster can afford it."""
    most = min(vitals.endurance(rules, sheet) // max(casting.cost, 1), MOST_PUSHES)
    if not (rules.options.extra_power and casting.cost and most and casting.total < TARGET):
        return None
    hint = f"Each costs {casting.cost} ED in full and adds 1d20 to {casting.total}. One try only."
    return Number("payments", "Further payments", 0, most, help=hint)


def _result_field(casting: Casting, *, folded: bool = False) -> Number:
    """For luck spent away from a table, and for a card that the sheet could not follow."""
    hint, least = "Change it only if the roll now has another result.", TARGET if folded else 1
    rolled = max(casting.total, least)
    return Number(
        "total", "Result of the check", least, 10_000, default=rolled, help=hint, folded=folded
    )


def _rescue(tale: OmniTale, casting: Casting) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    push = push_field(rules, sheet, casting)
    fields = [_result_field(casting), *([push] if push else [])]
    answer = yield from Build("rescue", "Can it be saved?", fields)
    casting.total = answer["total"]
    if payments := answer.get("payments", 0):
        vitals.charge(rules, sheet, ed=payments * casting.cost)
        casting.total += yield from Roll("push", "More power", f"{payments}d20")
        tale.tell(f"{payments * casting.cost} more ED bring the result to {casting.total}.")


def finish(tale: OmniTale) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    if (casting := sheet.magic.casting) is None:
        raise RuleError("No spell is waiting to be finished.")
    sheet.magic.casting, shape = None, Shape(rules, casting)
    if casting.total < TARGET:
        yield from _rescue(tale, casting)
    if casting.total < TARGET:
        tale.tell(f"{shape.name} fails.")
        return

    def shaped(answer: Values) -> Shape:
        return Shape(rules, casting.model_copy(update={"total": answer["total"]}), answer)

    if shape.open:
        spent = yield from Build(
            "points",
            f"{shape.name}: {counted(shape.points, 'magic point')}",
            [*shape.fields(), _result_field(casting, folded=True)],
            text=f"{shape.spell.description} Each point spent makes it 5 easier to resist.",
            account=lambda answer: shaped(answer).ledger(),
        )
        shape = shaped(spent)
    text = shape.damage or shape.healing
    rolled = (yield from Roll("effect", shape.name, text)) if text else 0
    for sentence in _take_effect(sheet, shape, rolled):
        tale.tell(sentence)
