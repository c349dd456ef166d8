"""Hits and healing on the sheet, away from the tracker."""

from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Flag, Number, Option, Values
from rules.engine.generators import entry_choice
from rules.engine.procedure import Procedure
from rules.engine.prompts import Build, Roll, Steps
from rules.engine.sheet import (
    Action,
    Block,
    Editor,
    Fact,
    Facts,
    Line,
    Listing,
    Prose,
    Scores,
    Section,
)
from rules.engine.time import HOUR
from rules.games.universe.combat import healing, hits, toxins
from rules.games.universe.combat.chapter import Medicine
from rules.games.universe.combat.kinds import Creature, Toxin
from rules.games.universe.gear import repair
from rules.games.universe.gear.catalogue import armor_in_words
from rules.games.universe.gear.kinds import Chassis, Vehicle, Weapon
from rules.games.universe.gear.state import DAMAGES
from rules.games.universe.options import Rules
from rules.games.universe.rolling import about
from rules.games.universe.sheet import UniverseProcedure, UniverseSheet, UniverseTale

SECTION = "health"
MOST_DAYS = 365

_WRECKS = [Option("", "No crash"), *(Option(each, DAMAGES[each]) for each in hits.WRECKS)]


def _living(tale: UniverseTale) -> UniverseSheet:
    if tale.sheet.harm.dead:
        raise RuleError(f"{tale.sheet.name or 'The character'} is dead.")
    return tale.sheet


def _cause(rules: Rules, harms: tuple[str, ...]) -> list[Field]:
    weapons = [w for w in rules.all(Weapon) if w.ranges and w.harm in harms]
    return [
        entry_choice("weapon", "Weapon", weapons, blank="Something else"),
        Number("shots", "Shots that landed", 1, 30, default=1),
        Number("strength", "Hit Strength", 0, 100, default=5, help="Only for something else."),
        Number(
            "result",
            "Or a result on the Hit Table",
            1,
            999,
            default=None,
            optional=True,
            help="From close combat or an accident. It replaces all of the above.",
        ),
    ]


def _blow(rules: Rules, asked: Values, face: int) -> hits.Blow:
    if asked["result"]:
        return hits.Blow(asked["result"], face)
    weapon = rules.find(Weapon, asked["weapon"])
    strength, shots = weapon.strength if weapon else asked["strength"], asked["shots"]
    return hits.Blow(strength * shots + face, face, shots, bool(weapon and weapon.harm == "beam"))


def take_a_hit(tale: UniverseTale) -> Steps[None]:
    rules, sheet = tale.rules, _living(tale)
    name = sheet.name or "The character"
    fields = [
        *_cause(rules, ("projectile", "beam", "stun", "needle", "blast", "gas")),
        Choice("wreck", "Or a crash, by what is left of the vehicle", _WRECKS),
        entry_choice("toxin", "Toxin", rules.all(Toxin), blank="None"),
    ]
    asked = yield from Build("cause", "What hits?", fields)
    wreck = asked["wreck"]
    weapon = None if asked["result"] or wreck else rules.find(Weapon, asked["weapon"])
    toxin, delivers = rules.find(Toxin, asked["toxin"]), weapon.harm if weapon else ""
    if delivers == "gas":
        if toxin is None:
            raise RuleError("Choose the toxin that the gas carries.")
        if toxins.breathes_own_air(rules, sheet):
            tale.tell(f"{name} has an air supply, and is safe from the gas.")
            return
    face = yield from Roll("die", "The hit die", "1d10")
    if weapon and delivers == "stun":
        rounds = hits.stun_rounds(rules, sheet, weapon.strength * asked["shots"], face)
        tale.tell(toxins.stun_in_words(name, rounds))
        return
    wound = hits.Wound({}, [])
    if delivers != "gas":
        blow = hits.crash(sheet, wreck, face) if wreck else _blow(rules, asked, face)
        wound = hits.take(rules, sheet, blow)
        tale.tell(f"{blow.total} on the Hit Table. {' '.join(wound.told)}")
    if toxin and (wound.lost or delivers == "gas") and not sheet.harm.dead:
        strength = yield from Roll("toxin", "The toxin", "1d10")
        minutes = yield from Roll("minutes", "Minutes, if it wears off", "1d10")
        dosed = toxins.dose(rules, sheet, toxin, strength, minutes).wound
        tale.tell(" ".join(dosed.told))
        wound = hits.Wound(wound.lost | dosed.lost, [])
    if hits.is_unconscious(sheet):
        tale.tell(f"{name} is {hits.in_words(sheet).lower()}.")
    elif hits.checks_for_shock(sheet, wound):
        shocked = hits.is_shocked(sheet, (yield from Roll("shock", "Shock check", "1d10")))
        fall = "falls in shock, and loses this round and the next"
        tale.tell(f"{name} {fall if shocked else 'withstands the shock'}.")


def damage_gear(tale: UniverseTale) -> Steps[None]:
    rules = tale.rules
    thing, goods = repair.thing_at(rules, tale.sheet, tale.argument)
    fields = _cause(rules, ("projectile", "beam", "blast"))
    asked = yield from Build("cause", f"What hits {thing.name}?", fields)
    face = 0 if asked["result"] else (yield from Roll("die", "The hit die", "1d10"))
    armor = (goods.projectile, goods.beam) if isinstance(goods, Vehicle | Chassis) else (0, 0)
    repair.single_out(tale.sheet, thing)
    blow = _blow(rules, asked, face)
    before, done = thing.damage, hits.batter(rules, thing, *armor, blow)
    tale.tell(f"{thing.name}: {blow.total} on the Hit Table. {done}")
    if isinstance(goods, Vehicle) and thing.damage != before and thing.damage in hits.WRECKS:
        tale.tell("Everyone aboard takes a hit from the crash, on their own sheet.")


def be_treated(tale: UniverseTale) -> Steps[None]:
    sheet = _living(tale)
    if sheet.harm.treated or not (lost := hits.points_lost(sheet)):
        raise RuleError("There is no untreated wound.")
    healers = [Option("skilled", "Has the Treatment skill"), Option("unskilled", "Does not")]
    fields = [
        Choice("healer", "The healer", healers, default="skilled"),
        Number(
            "margin", "Margin of their Treatment roll", -700, 700, help="Negative if it failed."
        ),
    ]
    text = (
        f"Someone else must first succeed at Diagnosis, against {lost} lost points. "
        "Then the healer rolls Treatment from their own sheet."
    )
    asked = yield from Build("treatment", "How did the treatment go?", fields, text=text)
    skilled = asked["healer"] == "skilled"
    tale.tell(healing.treat(tale.rules, sheet, asked["margin"], skilled=skilled))


def rest(tale: UniverseTale) -> Steps[None]:
    sheet = _living(tale)
    if sheet.harm.poisoned:
        raise RuleError("Settle the poison first.")
    fields = [Number("days", "Days", 0, MOST_DAYS, default=1), Number("hours", "And hours", 0, 23)]
    text = "Each hour, a rating at 0 may lose a point for good, and Endurance at 0 may kill."
    asked = yield from Build("time", "How long?", fields, text=text)
    toxins.wear_off(sheet)
    yield from healing.rest(tale, asked["days"] * healing.HOURS_A_DAY + asked["hours"])


def end_toxin(tale: UniverseTale) -> Steps[None]:
    sheet, rounds = _living(tale), 0
    if sheet.harm.poisoned:
        field = Number("rounds", "Rounds until it is stopped", 0, 200, help="A point for each.")
        rounds = (yield from Build("rounds", "How soon is the antidote?", [field]))["rounds"]
    if rounds:
        tale.tell(" ".join(toxins.poison_works(sheet, rounds)))
    sheet.harm.poisoned = False
    if not sheet.harm.dead:
        toxins.wear_off(sheet)
    tale.tell(f"The toxin has run its course: {hits.in_words(sheet).lower()}.")


def section(rules: Rules, sheet: UniverseSheet) -> Section:
    harm, lost = sheet.harm, hits.points_lost(sheet)
    facts = [Fact("State", hits.in_words(sheet) + ", poisoned" * harm.poisoned)]
    if lost and not harm.dead:
        down = {name: most - hits.rating(sheet, name) for name, most in hits.full(sheet).items()}
        every = about(healing.pace(rules, sheet) * HOUR)
        facts += [
            Fact("Lost", ", ".join(f"{n} {hits.label(name)}" for name, n in down.items() if n)),
            Fact("Healing", f"{every} for each point{'' if harm.treated else ', untreated'}"),
        ]
    offered = {
        Action("Take a hit", "take-a-hit"): True,
        Action("End the toxin", "end-toxin"): harm.poisoned or harm.fleeting,
        Action("Be treated", "be-treated"): lost and not harm.treated,
        Action("Rest", "rest"): lost,
    }
    actions = [action for action, due in offered.items() if due and not harm.dead]
    if beast := harm.beast:
        tiles = [
            Line(hits.label(name), str(hits.rating(sheet, name)), f"of {most}")
            for name, most in hits.full(sheet).items()
        ]
        tiles += [
            Line("Aggression", str(beast.aggression)),
            Line("Initiative", str(beast.initiative)),
        ]
        hide = armor_in_words(beast.projectile - beast.wear, beast.beam - beast.wear)
        facts.append(Fact("Body", f"{beast.size}, {beast.composition}, {hide}".capitalize()))
        entry = rules.find(Creature, beast.entry)
        about_it = [Listing([Line(entry.name, entry=(entry.kind, entry.slug))])] if entry else []
        powers = [Prose(entry.powers, "Powers")] if entry and entry.powers else []
        blocks: list[Block] = [Scores(tiles), Facts(facts), *about_it, *powers]
        return Section(SECTION, "Creature", blocks, actions=actions)
    care = [Line(each.label, "Roll", roll=each.value) for each in Medicine().subjects(rules, sheet)]
    tending = Listing(care, "Tending others", folded=not sheet.level("treatment"))
    return Section(SECTION, "Health", [Facts(facts), tending], actions=actions)


def editor(sheet: UniverseSheet) -> Editor:
    fields: list[Field] = [
        Number(f"harm.lost.{name}", f"{hits.label(name)} lost", 0, 99) for name in hits.full(sheet)
    ]
    return Editor([*fields, Flag("harm.poisoned", "Poisoned"), Flag("harm.dead", "Dead")])


PROCEDURES: dict[str, UniverseProcedure] = {
    "take-a-hit": Procedure("Take a hit", take_a_hit, "changes"),
    "damage-gear": Procedure("Damage", damage_gear, "changes"),
    "be-treated": Procedure("Be treated", be_treated, "changes"),
    "rest": Procedure("Rest", rest, "changes"),
    "end-toxin": Procedure("End the toxin", end_toxin, "changes"),
}
