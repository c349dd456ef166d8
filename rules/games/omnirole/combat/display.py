"""The sheet's sections for health, arms and belongings."""

from collections.abc import Iterator

from rules.engine.checks import total_of
from rules.engine.entries import as_words
from rules.engine.fields import signed
from rules.engine.sheet import Action, Fact, Facts, Line, Listing, Scores, Section
from rules.games.omnirole.combat import arms, gear, nerve, recovery, vitals
from rules.games.omnirole.combat.attack import Attack
from rules.games.omnirole.combat.chapter import (
    DODGE,
    PANIC,
    REACTION,
    attack_trial,
    dodge_trial,
    hindrances,
)
from rules.games.omnirole.combat.kinds import Location
from rules.games.omnirole.figures import Figures
from rules.games.omnirole.options import Rules
from rules.games.omnirole.sheet import OmniSheet
from rules.games.omnirole.trials import STANDARD_MULTIPLIER

HEALTH, ARMS, KIT = "health", "arms", "kit"
TAKE_UP_ARMS = "take-up-arms"

_BLEEDING = ("", "Slowly", "Freely", "Gushing")


def gauges(figures: Figures) -> list[Fact]:
    left = vitals.endurance(figures.rules, figures.sheet)
    lf = Fact("LF", f"{figures.lifeforce_left}/{figures.lifeforce}".replace("-", "−"))
    return [lf, *[Fact("ED", f"{left}/{figures.endurance}")] * vitals.tires(figures.sheet)]


def _health(figures: Figures) -> Section:
    rules, sheet = figures.rules, figures.sheet
    penalty = total_of(hindrances(figures, physical=False))
    facts = [
        Fact("State", vitals.in_words(rules, sheet)),
        Fact("All checks", signed(penalty) if penalty else ""),
        Fact("Bleeding", _BLEEDING[sheet.combat.bleeding]),
    ]
    injuries = [
        Line(
            rules.name(Location, slug),
            f"{each.lost}/{vitals.threshold(figures, rules.find(Location, slug))} lost",
            f"{each.level.capitalize()} injury"
            if each.level not in ("", "crippled")
            else as_words(each.level),
            entry=(Location.kind, slug),
        )
        for slug, each in sheet.combat.injuries.items()
    ]
    checks = [
        Line("Panic check", signed(STANDARD_MULTIPLIER * figures.score("willpower")), roll=PANIC),
        Line("Reaction of strangers", signed(total_of(nerve.impression(figures))), roll=REACTION),
    ]
    scores = Scores([Line(each.label, each.value) for each in gauges(figures)])
    blocks = (scores, Facts(facts), Listing([*injuries, *checks]))
    return Section(HEALTH, "Health", blocks, actions=list(recovery.actions(rules, sheet)))


def _attack_line(figures: Figures, attack: Attack) -> Line:
    ranges = "/".join(f"{band.metres:g}" for band in attack.bands)
    repeats = f"{attack.times} an action" * (attack.times > 1)
    hint = ", ".join(
        filter(None, [attack.in_words(), ranges and f"{ranges} m", repeats, attack.note])
    )
    entry = (attack.entry.kind, attack.entry.slug) if attack.entry else None
    if attack.automatic:
        return Line(attack.name, hint=hint)
    value = signed(total_of(attack_trial(figures, attack).modifiers))
    return Line(attack.name, value, hint, roll=f"attack:{attack.key}", entry=entry)


def protection(rules: Rules, sheet: OmniSheet) -> Iterator[Fact]:
    for versus in gear.VERSUS:
        guard = gear.guard(rules, sheet, versus)
        if guard.protection or guard.dm:
            yield Fact(f"{versus.capitalize()} armor", f"{guard.protection}, DM {signed(guard.dm)}")


def _arms(figures: Figures) -> Section:
    rules, sheet = figures.rules, figures.sheet
    lines = [_attack_line(figures, each) for each in arms.attacks(figures)]
    lines.append(Line("Dodge", signed(total_of(dodge_trial(figures).modifiers)), roll=DODGE))
    worn = [
        Line(
            armor.name,
            hint=", ".join([*armor.areas, *["limbs"] * (row.limbs and armor.suit)]).capitalize()
            + f". Damage {row.damage}" * bool(row.damage),
            entry=(armor.kind, armor.slug),
        )
        for row, armor in gear.suits(rules, sheet)
    ]
    natural = Fact("Natural protection", str(figures.natural_protection or ""))
    broken = (gear.weapon(rules, row.weapon) for row in sheet.combat.weapons.values() if row.broken)
    return Section(
        ARMS,
        "Arms and armor",
        (
            Listing(lines),
            *[Listing(worn, "Armor")] * bool(worn),
            Facts([*protection(rules, sheet), natural]),
        ),
        actions=[Action("Add equipment", TAKE_UP_ARMS)],
        advice=[f"{each.name} is broken." for each in broken if each],
    )


def _kit(figures: Figures) -> Section:
    rules, sheet = figures.rules, figures.sheet
    load, weight = gear.encumbrance(figures), gear.weight(rules, sheet)
    lines = [
        Line(
            row.name, f"× {row.number}" * (row.number != 1), f"In a {row.stowed}" * bool(row.stowed)
        )
        for row in sheet.combat.kit.values()
    ]
    facts = [
        Fact("Carried", f"{weight:g} kg"),
        Fact("Load", load.name if load else ""),
        Fact("Speed", f"{gear.speed(figures):g}"),
    ]
    over = load is not None and weight > gear.ceiling(figures, load)
    advice = ["This is more than anyone so strong can carry for long."] * over
    return Section(
        KIT,
        "Belongings",
        (Listing(lines), Facts(facts)),
        advice=advice,
        in_play=not sheet.combat.block,
    )


def sections(figures: Figures) -> list[Section]:
    return [_health(figures), _arms(figures), _kit(figures)]
