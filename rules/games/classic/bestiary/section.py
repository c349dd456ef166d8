"""A creature's own part of the sheet, and its editor."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.engine import notation
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Flag, Number, Option, Text
from rules.engine.sheet import Block, Editor, Fact, Facts, Line, Listing, Prose, Rows, Section
from rules.games.classic.bestiary import wording
from rules.games.classic.bestiary.kinds import Monster
from rules.games.classic.bestiary.state import GAITS, HARMS, Beast, NaturalAttack
from rules.games.classic.gear import section as gear_section
from rules.games.classic.gear.arms import BEAST
from rules.games.classic.gear.kinds import WeaponClass
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import ClassicSheet

SLUG = "creature"
MOST_ROWS = 30
FOR_PEOPLE = frozenset({"species", "careers"})
FOR_THE_CIVILISED = frozenset({"psionics", "sorcery"})


def section(rules: Rules, beast: Beast) -> Section:
    facts = [
        Fact("Armour", str(beast.armour)),
        Fact("Speed", wording.speed_of(beast)),
        Fact("Morale", wording.morale_of(beast)),
        Fact("Harmed by", "" if beast.harmed_by == "anything" else HARMS[beast.harmed_by]),
        Fact("Habitat", beast.habitat.capitalize()),
        Fact("Alignment", beast.alignment),
    ]
    attacks = [_attack_line(rules, attack, BEAST + row) for row, attack in beast.attacks.items()]
    blocks: list[Block] = [Facts(facts), Listing(attacks, "Attacks", empty="It has none.")]
    if abilities := [Line(each.name, hint=each.text) for each in beast.abilities.values()]:
        blocks.append(Listing(abilities, "Abilities"))
    blocks.append(Prose(beast.behaviour, "When disturbed"))
    if monster := rules.find(Monster, beast.monster):
        entry = Line(monster.name, entry=(Monster.kind, monster.slug))
        blocks.append(Listing([entry], "In the bestiary"))
    return Section(SLUG, "Creature", blocks)


def for_a_creature(sheet: ClassicSheet, beast: Beast, sections: Iterable[Section]) -> list[Section]:
    """A person's sheet, less what a creature has no use for."""
    kept = []
    for each in sections:
        unused = each.slug in FOR_THE_CIVILISED and not (each.in_play or beast.civilised)
        if each.slug in FOR_PEOPLE or unused:
            continue
        if each.slug == "summary":
            kept.append(replace(each, title="Universal Animal Format"))
        elif each.slug == "skills" and not beast.civilised:
            kept.append(replace(each, blocks=each.blocks[:1], actions=()))
        elif each.slug == gear_section.SLUG and not sheet.kit.rows:
            bare = Listing((), empty="Carries nothing.")
            kept.append(replace(each, blocks=[bare], actions=(), in_play=False))
        else:
            kept.append(each)
    return kept


def _attack_line(rules: Rules, attack: NaturalAttack, key: str) -> Line:
    hint = attack.on_hit or rules.name(WeaponClass, attack.weapon_class)
    return Line(
        wording.attack_name(attack), wording.damage_of(attack), hint, roll=key * bool(attack.count)
    )


@dataclass(frozen=True)
class _Damage(Text):
    def read(self, raw: str) -> str:
        text = super().read(raw)
        try:
            notation.parse(text)
        except RuleError:
            raise RuleError(f"{self.label} must be dice or a number, like 2d6.") from None
        return text


def editor(rules: Rules, beast: Beast) -> Editor:
    held = (attack.weapon_class for attack in beast.attacks.values())
    classes = dict.fromkeys([*(each.slug for each in rules.all(WeaponClass)), *held])
    reaches = [Option(slug, rules.name(WeaponClass, slug)) for slug in classes]
    harms = [Option(harm, label) for harm, label in HARMS.items()]
    fields = [
        Text("beast.nature", "Kind"),
        Text("beast.habitat", "Habitat"),
        Number("beast.kilograms", "Weight in kg", 0, 10**9),
        Number("beast.armour", "Armour", 0, 99),
        Number("beast.morale", "Morale DM", -9, 9),
        Choice("beast.harmed_by", "Harmed by", harms, default="anything"),
        Text("beast.alignment", "Alignment", 40),
        Text("beast.behaviour", "When disturbed", 400, long=True),
        Flag("beast.fearless", "Never throws for morale"),
        Flag("beast.civilised", "Has Education and Social Standing, not Instinct and Pack"),
        *(
            Number(f"beast.speeds.{g}", label, 0, 9999, default=None, optional=True, group="Metres")
            for g, label in GAITS.items()
        ),
    ]
    attack = [
        Text("name", "Attack", 60, required=True),
        _Damage("damage", "Damage", 200, default="1d6"),
        Choice("weapon_class", "Range class", reaches, default="close-quarters"),
        Number("count", "How many", 0, 999, default=1),
        Number("dm", "DM to hit", -9, 9),
        Text("on_hit", "On a hit", 300),
    ]
    ability = [Text("name", "Ability", 300, required=True), Text("text", "Effect", 1000, long=True)]
    rows = [
        Rows("beast.attacks", "Attacks", attack, MOST_ROWS),
        Rows("beast.abilities", "Abilities", ability, MOST_ROWS),
    ]
    return Editor(fields, rows)
