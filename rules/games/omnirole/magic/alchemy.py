"""Brewing potions, and gathering, treating and taking herbs (OMNIROLE, 6.23)."""

import re
from contextlib import suppress

from rules.engine.checks import Modifier, Result, nonzero
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Flag, Number, Option, Values, read_answer
from rules.engine.prompts import Build, Choose, Ledger, Roll, Steps, Throw
from rules.engine.sheet import Fact, add_row
from rules.engine.time import HOUR, counted, span
from rules.games.omnirole import situation as usual
from rules.games.omnirole.checks import CHECKS
from rules.games.omnirole.combat import vitals
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.magic import asking, grimoire, shaping, values
from rules.games.omnirole.magic.casting import Ritual
from rules.games.omnirole.magic.kinds import Herb, Potion, Remedy, Spell
from rules.games.omnirole.magic.state import Dose
from rules.games.omnirole.options import Rules
from rules.games.omnirole.rolling import DISASTER, D100Check, time_taken
from rules.games.omnirole.sheet import PURSE, OmniSheet, OmniTale

ALCHEMY, HERBALISM = "alchemy", "herbalism"
MOST_LEVEL, MOST_DOSES, MOST_TRIES = 10, 20, 40
EACH_FURTHER_DOSE = -5
EXPLOSION = "2d6"
COIN = 100
_SEARCH_HOURS = {"frequent": 1, "rare": 6, "very rare": 12}


def remedies(rules: Rules) -> list[Remedy]:
    return [*rules.all(Potion), *rules.all(Herb)]


def remedy(rules: Rules, slug: str) -> Remedy | None:
    return rules.find(Potion, slug) or rules.find(Herb, slug)


def title(found: Remedy, level: int) -> str:
    if not found.hours:
        return found.name
    return f"{found.name}, level {level}" if level else f"{found.name}, untreated"


def store(sheet: OmniSheet, slug: str, level: int, doses: int) -> None:
    stock = sheet.magic.stock
    row = next((row for row in stock.values() if (row.remedy, row.level) == (slug, level)), None)
    if row:
        row.doses += doses
    else:
        add_row(stock, Dose(remedy=slug, level=level, doses=doses))


def _take(sheet: OmniSheet, row: str, doses: int) -> None:
    sheet.magic.stock[row].doses -= doses
    if sheet.magic.stock[row].doses <= 0:
        del sheet.magic.stock[row]


def _skill_check(tale: OmniTale, skill: str, *modifiers: Modifier) -> D100Check:
    subject = CHECKS.subject(tale.rules, tale.sheet, f"skill:{skill}")
    return usual.check(tale.rules, subject.plus(*nonzero(modifiers)), {})


def _ruined(tale: OmniTale, key: str, result: Result, *, explodes: bool) -> Steps[bool]:
    """Whether a failure is the end of the batch."""
    if result.outcome != DISASTER:
        risk = -result.margin
        if (yield from Roll(f"{key}/accident", f"A {risk}% risk of accident", "1d100")) > risk:
            return False
    tale.tell("The batch is ruined.")
    if explodes:
        damage = yield from Roll(f"{key}/explosion", "The explosion", EXPLOSION)
        vitals.charge(tale.rules, tale.sheet, ed=damage, lf=damage)
        tale.tell(f"It blows up, for {damage} LF and ED.")
    return True


def _ritual(rules: Rules, sheet: OmniSheet, slug: str) -> Ritual:
    trial = values.spell_trial(rules, sheet, slug, brewing=True)
    subject = CHECKS.subject_for(rules, sheet, trial)
    return Ritual(rules, subject, read_answer(asking.COMPONENTS, {}))


def _own_spell(rules: Rules, sheet: OmniSheet, wanted: Remedy) -> str:
    """One of the recipe's spells that the brewer can cast here and now, if any."""
    for slug in wanted.spells:
        if grimoire.study(sheet, slug) and not sheet.magic.cut_off:
            with suppress(RuleError):
                _ritual(rules, sheet, slug).check()
                return slug
    return ""


def _enchant(tale: OmniTale, slug: str, key: str) -> Steps[Result]:
    rules, sheet = tale.rules, tale.sheet
    ritual = _ritual(rules, sheet, slug)
    result = yield from Throw(key, f"Cast {ritual.name} on it", ritual.check())
    bill = ritual.effort.stake
    if result.outcome != DISASTER:
        second = ritual.effort.second_check(rules, ritual.situation)
        bill = bill.after((yield from Throw(f"{key}/cost", "The second check", second)).total)
    vitals.charge(rules, sheet, ed=bill.endurance, lf=bill.lifeforce)
    tale.tell(f"Casting {ritual.name} costs {bill.words()}.")
    return result


def _raw(sheet: OmniSheet, wanted: Remedy) -> str | None:
    rows = sheet.magic.stock.items()
    return next((key for key, row in rows if (row.remedy, row.level) == (wanted.slug, 0)), None)


def _plan(tale: OmniTale, wanted: Remedy, own_spell: str) -> Steps[Values]:
    sheet, raw = tale.sheet, _raw(tale.sheet, wanted)
    gathered = sheet.magic.stock[raw].doses if raw else 0

    def price(answer: Values) -> int:
        return COIN * wanted.price * max(int(answer["doses"]) - gathered, 0)

    def account(answer: Values) -> Ledger:
        facts = [
            Fact("Ingredients", PURSE.show(price(answer))),
            Fact("Base time", counted((wanted.hours or 0) * answer["level"], "hour")),
        ]
        problems = ["There is not money enough for that."] * (price(answer) > sheet.money)
        if wanted.spells and not (own_spell or answer["helped"]):
            problems.append(f"Someone must cast {tale.rules.name(Spell, wanted.spells[0])} on it.")
        return Ledger(facts, problems)

    fields = [
        Number("level", "Level", 1, MOST_LEVEL, default=1, help="Each is one check."),
        Number("doses", "Doses", 1, MOST_DOSES, default=1, help="Each after the first is −5."),
        usual.MODIFIER,
        *([Flag("helped", "Someone else casts the spell")] if wanted.spells else []),
    ]
    answer = yield from Build(
        "batch", wanted.name, fields, text=wanted.description, account=account
    )
    sheet.money -= price(answer)
    if raw:
        _take(sheet, raw, answer["doses"])
    return answer


def _recipe(rules: Rules, each: Remedy) -> Option:
    spells = [rules.name(Spell, slug) for slug in each.spells]
    magic = (
        f" It takes the spell {spells[0]}{', or its like' * (len(spells) > 1)}." if spells else ""
    )
    label = f"{each.name} ({counted(each.price, 'coin')})"
    return Option(each.slug, label, each.description + magic, group=each.plural)


def _craft(tale: OmniTale, wanted: Remedy) -> str:
    """The skill that makes it, or the brewer's better of two."""
    if not isinstance(wanted, Herb):
        return ALCHEMY
    skills = [HERBALISM, ALCHEMY] if wanted.alchemical else [HERBALISM]
    return max(skills, key=Figures(tale.rules, tale.sheet).level)


def brew(tale: OmniTale) -> Steps[None]:
    rules, sheet = tale.rules, tale.sheet
    options = [_recipe(rules, each) for each in remedies(rules) if each.hours]
    text = "Potions take Alchemy and a laboratory, and herbs Herbalism."
    wanted = remedy(rules, (yield from Choose("remedy", "What will you make?", options, text=text)))
    if wanted is None:
        raise RuleError("These rules no longer have that recipe.")
    spell, potion = _own_spell(rules, sheet, wanted), isinstance(wanted, Potion)
    answer = yield from _plan(tale, wanted, spell)
    modifiers = (
        Modifier(wanted.name, wanted.modifier),
        Modifier("Further doses", EACH_FURTHER_DOSE * (answer["doses"] - 1)),
        Modifier("Modifier", answer["modifier"]),
    )
    level, enchanted = 0, not wanted.spells or answer["helped"]
    seconds = 0.0
    for attempt in range(MOST_TRIES):
        key = f"try-{attempt}"
        if level < answer["level"]:
            check = _skill_check(tale, _craft(tale, wanted), *modifiers)
            result = yield from Throw(
                key, f"{wanted.name}: level {level + 1} of {answer['level']}", check
            )
            level += result.outcome.success
            seconds += time_taken((wanted.hours or 0) * HOUR, result.margin)
        else:
            result = yield from _enchant(tale, spell, key)
            enchanted = result.outcome.success
        if level == answer["level"] and enchanted:
            store(sheet, wanted.slug, level, answer["doses"])
            made = f"{answer['doses']} × {title(wanted, level)}"
            tale.tell(f"{sheet.name} makes {made}, in {span(seconds)}.")
            return
        if result.outcome.success:
            continue
        if (yield from _ruined(tale, key, result, explodes=potion)):
            return
        ways = [Option("again", "Try again"), Option("stop", "Pour it away")]
        if (yield from Choose(f"{key}/again", "Only time was lost", ways)) == "stop":
            break
    tale.tell(f"{sheet.name} gives up on the {wanted.name.lower()}.")


def gather(tale: OmniTale) -> Steps[None]:
    herbs = tale.rules.all(Herb)
    options = [Option(each.slug, each.name, f"Found in {each.found}.") for each in herbs]
    herb = tale.rules.get(Herb, (yield from Choose("herb", "What do you look for?", options)))
    rarities = re.findall(r"\((.*?)\)", herb.found)
    hours = " or ".join(str(_SEARCH_HOURS[each]) for each in rarities if each in _SEARCH_HOURS)
    text = f"It grows in {herb.found}." + f" Hours to search: {hours}." * bool(hours)
    result = yield from Throw("search", herb.name, _skill_check(tale, HERBALISM), text=text)
    if not result.outcome.success:
        tale.tell(f"{tale.sheet.name} finds no {herb.name.lower()}.")
        return
    plants = yield from Roll("plants", "Plants found", "1d6")
    store(tale.sheet, herb.slug, 0, plants)
    tale.tell(f"{tale.sheet.name} gathers {plants} × {herb.name}.")


def healing(found: Remedy, level: int) -> str:
    return shaping.magnified(found.healing or "", max(level, 1))


def swallow(
    rules: Rules, sheet: OmniSheet, row: str, healed: int, patient: OmniSheet | None
) -> str:
    """Use up a dose, for a `patient` whose sheet is at hand or for someone else."""
    dose = sheet.magic.stock[row]
    if (found := remedy(rules, dose.remedy)) is None:
        raise RuleError("These rules do not know that potion or herb.")
    _take(sheet, row, 1)
    if patient and found.stops_bleeding:
        patient.combat.bleeding = 0
    if not found.healing:
        return f"{title(found, dose.level)}: {found.description}"
    if patient:
        vitals.heal(rules, patient, lf=healed * (not found.endurance_only), ed=healed)
    unit = "ED" if found.endurance_only else "LF and ED"
    return f"{title(found, dose.level)} restores up to {healed} {unit}."


def use(tale: OmniTale) -> Steps[None]:
    dose = tale.sheet.magic.stock.get(tale.argument)
    if not (dose and dose.doses and (found := remedy(tale.rules, dose.remedy))):
        raise RuleError("There is none of that left.")
    whom = Choice("whom", "For", [Option("me", "Myself"), Option("", "Someone else")], default="me")
    answer = yield from Build("whom", title(found, dose.level), [whom], text=found.description)
    dice = healing(found, dose.level)
    healed = (yield from Roll("healing", found.name, dice)) if dice else 0
    patient = tale.sheet if answer["whom"] else None
    tale.tell(swallow(tale.rules, tale.sheet, tale.argument, healed, patient))
