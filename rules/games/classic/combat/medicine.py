"""Treatment, from the patient's sheet: first aid, surgery, care, and mortal wounds."""

from rules.engine.checks import Modifier, Result
from rules.engine.entries import band_for
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Flag, Number, Option
from rules.engine.prompts import Build, Choose, Roll, RollOn, Steps, Throw
from rules.engine.time import counted
from rules.games.classic import tasks
from rules.games.classic.combat import healing, heroics, wounds
from rules.games.classic.combat.kinds import Fate, MortalWounds, Prognosis
from rules.games.classic.combat.rolls import skill_throw
from rules.games.classic.rules import ClassicTale, Rules
from rules.games.classic.sheet import PHYSICAL, ClassicSheet
from rules.games.classic.skills.kinds import Characteristic

MEDICINE = "medicine"
SELF_AID = Modifier("Treating yourself", -2)
SELF_SURGERY = Modifier("Operating on yourself", -4)
HEALER = Number("healer", "The healer's Medicine level", 1, 20, default=1)
_MEDIC: list[Field] = [
    Number("medic", "The medic's DM", -20, 20, help="Their Medicine check, as their sheet has it."),
    Flag("own", "Treating yourself", help="Your own Medicine is used, at a penalty."),
]


def _wound_obstacle(rules: Rules, sheet: ClassicSheet) -> str:
    unhurt = "" if wounds.healable(rules, sheet) else "There is no wound to treat."
    return healing.obstacle(rules, sheet) or unhurt


def first_aid_obstacle(rules: Rules, sheet: ClassicSheet) -> str:
    given = "These wounds have had first aid already." if sheet.condition.had_first_aid else ""
    return _wound_obstacle(rules, sheet) or given


def _require(obstacle: str) -> None:
    if obstacle:
        raise RuleError(obstacle)


def _treatment(
    tale: ClassicTale, title: str, text: str, on_self: Modifier, *more: Field
) -> Steps[tuple[Result, bool]]:
    told = yield from Build("medic", title, [*_MEDIC, *more], text=text)
    if told["own"] and wounds.down(tale.rules, tale.sheet):
        raise RuleError("Nobody can treat themselves while unconscious.")
    check = (
        skill_throw(tale.rules, tale.sheet, MEDICINE, "education", on_self)
        if told["own"]
        else tasks.throw(tale.rules, [Modifier("Medic", told["medic"])])
    )
    return (yield from Throw("treat", title, check)), bool(told.get("late"))


def _restore(tale: ClassicTale, what: str, points: int) -> None:
    healed = wounds.mend(tale.rules, tale.sheet, points)
    tale.tell(f"Regains {counted(healed, 'point')} from {what.lower()}.")


def bind_wounds(tale: ClassicTale, effect: int, *, late: bool = False) -> None:
    tale.sheet.condition.had_first_aid = True
    _restore(tale, "First aid", max(effect, 0) * (1 if late else 2))


def first_aid(tale: ClassicTale) -> Steps[None]:
    _require(first_aid_obstacle(tale.rules, tale.sheet))
    text = "It restores twice the Effect within five minutes, and the Effect within the hour."
    delay = Flag("late", "More than five minutes have passed")
    result, late = yield from _treatment(tale, "First aid", text, SELF_AID, delay)
    bind_wounds(tale, result.margin, late=late)


def surgery(tale: ClassicTale) -> Steps[None]:
    _require(_wound_obstacle(tale.rules, tale.sheet))
    if not wounds.seriously_wounded(tale.rules, tale.sheet):
        raise RuleError("Surgery helps only the seriously wounded.")
    text = "In a hospital or sickbay. Success restores twice the Effect; failure costs the Effect."
    result, _ = yield from _treatment(tale, "Surgery", text, SELF_SURGERY)
    if result.outcome.success:
        _restore(tale, "Surgery", 2 * result.margin)
    else:
        tale.tell("The operation goes wrong.")
        yield from wounds.hurt(tale, "surgery", -result.margin)


def medical_care(tale: ClassicTale) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    _require(_wound_obstacle(rules, sheet))
    if wounds.seriously_wounded(rules, sheet):
        raise RuleError("Surgery must first bring one characteristic back to its full score.")
    fields = [
        Number("doctor", "The doctor's Medicine level", 0, 20, default=1),
        Number("days", "Days in bed", 1, healing.MOST_DAYS, default=1),
    ]
    text = "In a hospital or sickbay, each day restores 2 + Endurance DM + the doctor's Medicine."
    told = yield from Build("care", "Medical care", fields, text=text)
    healed = sum(
        wounds.mend(rules, sheet, 2 + sheet.dm("endurance") + told["doctor"])
        for _ in range(told["days"])
    )
    tale.tell(f"Regains {counted(healed, 'point')} in {counted(told['days'], 'day')} of care.")


def see_healer(tale: ClassicTale) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    _require(_wound_obstacle(rules, sheet))
    if sheet.condition.recovery_days:
        raise RuleError("The healer has done their part, and the rest is rest.")
    text = "An hour's treatment cures minor wounds. Serious ones then take 5D days of rest."
    yield from Build("healer", "See a healer", [HEALER], text=text)
    if wounds.seriously_wounded(rules, sheet):
        yield from _convalesce(tale)
    else:
        _restore(tale, "An hour's treatment", sum(sheet.damage.values()))


def _convalesce(tale: ClassicTale) -> Steps[None]:
    condition = tale.sheet.condition
    condition.grave = True
    condition.recovery_days = yield from Roll("days", "Days to recover", "5d6")
    tale.tell(f"Will be whole after {counted(condition.recovery_days, 'day')} of rest.")


def _constitution(sheet: ClassicSheet) -> int:
    endurance = sheet.scores["endurance"]
    return -2 if endurance <= 5 else 2 if endurance >= 10 else 0


def _prognosis(tale: ClassicTale, key: str, dm: int) -> Steps[Prognosis]:
    rows = tale.rules.get(MortalWounds, "mortal-wounds").rows
    text = f"With DM{dm:+d}, 8 or more survives. A natural 2 is death, and a natural 12 recovery."
    natural = yield from Roll(key, "Mortal wounds", "2d6", waits=True, text=text.replace("-", "−"))
    row = band_for(rows, natural if natural in (2, 12) else natural + dm)
    tale.tell(f"Mortal wounds: {row.name.lower()}.")
    return row


def mortal_wound(tale: ClassicTale) -> Steps[None]:
    rules, sheet, condition = tale.rules, tale.sheet, tale.sheet.condition
    if not wounds.mortally_wounded(rules, sheet):
        raise RuleError("There is no mortal wound to treat.")
    spells = [Option("0", "None"), Option("1", "Respite (+1)"), Option("2", "Convalescence (+2)")]
    fields = [
        HEALER,
        Choice("spell", "Healing spell", spells, default="0"),
        Flag("blast", "Wounded by an explosion (−2)", default=condition.blasted),
        Flag("late", "No healer came within the hour"),
    ]
    told = yield from Build("healer", "Treat a mortal wound", fields)
    fate: Fate = "death"
    if not told["late"]:
        dm = told["healer"] + int(told["spell"]) - 2 * told["blast"] + _constitution(sheet)
        row = yield from _prognosis(tale, "fate", dm)
        if row.fate != "recovery" and (yield from heroics.offer_reroll(tale)):
            row = max(row, (yield from _prognosis(tale, "fate-again", dm)), key=lambda r: r.low)
        fate = row.fate
    yield from _meet(tale, fate)
    condition.dead = fate == "death" or not all(sheet.scores[slug] for slug in PHYSICAL)
    if condition.dead:
        tale.tell("Dies.")
        return
    healing.raise_to_one(rules, sheet)
    yield from _convalesce(tale)


def _meet(tale: ClassicTale, fate: Fate) -> Steps[None]:
    rules, condition = tale.rules, tale.sheet.condition
    if fate == "radical":
        measures = rules.get(MortalWounds, "mortal-wounds").measures
        row = yield from RollOn("measures", "Radical measures", "1d6", measures, lambda r: r.name)
        tale.tell(f"{row.name}.")
        fate = row.fate
    condition.lost_leg |= fate == "leg"
    condition.lost_arm |= fate == "arm"
    condition.lost_eye |= fate == "eye"
    lowered = list(PHYSICAL) if fate == "internal" else []
    if fate == "organ":
        options = [Option(slug, rules.name(Characteristic, slug)) for slug in PHYSICAL]
        lowered = [(yield from Choose("organ", "Which characteristic loses 1D?", options))]
    for slug in lowered:
        name = rules.name(Characteristic, slug)
        loss = yield from Roll(f"loss/{slug}", f"{name} lost", "1d6")
        tale.sheet.scores[slug] = tale.sheet.damage[slug] = max(tale.sheet.scores[slug] - loss, 0)
        tale.tell(f"{name} falls to {tale.sheet.scores[slug]} for good.")
