"""From an entry in the bestiary to a sheet that is ready to fight."""

from collections.abc import Iterable

from rules.engine import notation, tables
from rules.engine.dice import Dice, shuffled
from rules.engine.sheet import add_row
from rules.games.classic import ehex
from rules.games.classic.bestiary.kinds import Monster
from rules.games.classic.bestiary.state import Ability, Beast, Gait, NaturalAttack
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import CHARACTERISTICS, ClassicSheet
from rules.games.classic.sorcery.kinds import Spell
from rules.games.classic.sorcery.state import KnownSpell
from rules.games.classic.species.kinds import HUMAN_SPEED
from rules.games.classic.species.traits import FANTASY_SPEED

DEMON_ABILITIES = "demon-abilities"


def monsters(rules: Rules) -> list[Monster]:
    return sorted(rules.all(Monster), key=lambda monster: monster.name.casefold())


def number_appearing(monster: Monster, dice: Dice) -> int:
    return max(notation.roll(monster.appearing, dice), 1)


def nature(monster: Monster) -> str:
    kind = monster.type.capitalize()
    return f"{kind} ({monster.subtype})" if monster.subtype else kind


def human_move(rules: Rules) -> float:
    return FANTASY_SPEED if rules.options.fantasy_rules else HUMAN_SPEED


def speeds(rules: Rules, paces: Iterable[tuple[Gait, float]]) -> dict[Gait, int]:
    """Metres a move, from multiples of a human's."""
    return {gait: round(pace * human_move(rules)) for gait, pace in paces}


def monster_sheet(rules: Rules, monster: Monster, dice: Dice) -> ClassicSheet:
    """The dice are for what differs from one to the next: vines, demon abilities and spells."""
    beast = Beast(
        monster=monster.slug,
        nature=nature(monster),
        habitat=monster.habitat,
        kilograms=monster.kilograms,
        civilised=monster.civilised,
        armour=monster.armour,
        harmed_by=monster.harmed_by,
        speeds=speeds(rules, ((s.gait, s.metres / FANTASY_SPEED) for s in monster.speeds)),
        morale=monster.morale or 0,
        fearless=monster.morale is None,
        alignment=monster.alignment.capitalize(),
        behaviour=str(monster.temper),
    )
    for attack in monster.attacks:
        count = max(notation.roll(attack.count, dice), 0)
        add_row(beast.attacks, NaturalAttack(**attack.model_dump(exclude={"count"}), count=count))
    for ability in monster.abilities:
        add_row(beast.abilities, Ability(name=ability.name, text=ability.text))
    for _ in range(monster.demon_abilities):
        add_row(beast.abilities, _demon_ability(rules, dice))
    sheet = ClassicSheet(
        name=monster.name,
        story=monster.description,
        scores=dict(zip(CHARACTERISTICS, map(ehex.DIGITS.index, monster.upp), strict=True)),
        skills={row.skill: row.level for row in monster.skills},
        beast=beast,
    )
    for spell in _spells(rules, monster, dice):
        add_row(sheet.sorcery.spells, KnownSpell(spell=spell.slug))
    return sheet


def _demon_ability(rules: Rules, dice: Dice) -> Ability:
    drawn = list(tables.draw(rules, DEMON_ABILITIES, dice).chain())
    return Ability(name=drawn[-1].text, text=drawn[0].detail)


def _spells(rules: Rules, monster: Monster, dice: Dice) -> list[Spell]:
    if not monster.spells:
        return []
    known = max(notation.roll(monster.spells, dice), 0)
    lore = [s for s in rules.all(Spell) if s.shade == "black" or not monster.black_magic]
    return shuffled(dice, lore)[:known]
