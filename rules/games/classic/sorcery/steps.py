"""Becoming a sorcerer in the wizard. No career teaches Sorcery, so this way in is our own."""

from dataclasses import dataclass, replace

from rules.engine.dice import Dice, shuffled
from rules.engine.fields import Answer, Option
from rules.engine.prompts import Choose, Pick, Steps
from rules.engine.time import counted
from rules.games.classic.rules import ClassicTale
from rules.games.classic.sheet import ClassicSheet
from rules.games.classic.skills.kinds import Skill
from rules.games.classic.sorcery import spells
from rules.games.classic.sorcery.kinds import Spell
from rules.games.classic.sorcery.throws import SORCERY

SPELLS_PER_LEVEL = 2
STANDINGS = {1: "Apprentice sorcerer", 2: "Adept sorcerer", 3: "Master sorcerer"}

# One NPC in twelve takes it up unasked.
ORDERED = ("1", "1", "2", "2", "3")
UNORDERED = ("0",) * 55 + ORDERED


@dataclass
class PickSpells(Pick):
    """Improvises among the favoured in any order, so that NPCs differ in their spells."""

    def improvise(self, whim: Dice) -> Answer:
        return Pick.improvise(replace(self, favoured=shuffled(whim, self.favoured)), whim)


def offer_sorcery(tale: ClassicTale) -> Steps[None]:
    if not spells.sorcery_offered(tale.rules):
        return
    if not tale.sheet.skills.get(SORCERY):
        yield from _apprenticeship(tale)
    yield from _first_spells(tale)


def _spare(sheet: ClassicSheet) -> dict[str, int]:
    return {skill: level for skill, level in sheet.skills.items() if level > 0 and skill != SORCERY}


def _apprenticeship(tale: ClassicTale) -> Steps[None]:
    spare = sum(_spare(tale.sheet).values())
    options = [Option("0", "Not a sorcerer", "Keep your skills as they are.")]
    for level, standing in STANDINGS.items():
        price = counted(min(level, spare), "level")
        hint = (
            f"Sorcery-{level} and {level * SPELLS_PER_LEVEL} spells, for {price} of other skills."
        )
        if level > max(spare, 1):
            barred = f"It takes {level} skill levels, and you have {spare}."
            options.append(Option(str(level), standing, barred=barred))
        else:
            options.append(Option(str(level), standing, hint))
    answer = yield from Choose(
        "sorcery/calling",
        "Sorcery",
        options,
        text="You may have studied magic in those years, at the cost of other skills. "
        "It is slow and dangerous, and the darker spells corrupt.",
        favoured=ORDERED if tale.order.get("skill") == SORCERY else UNORDERED,
    )
    if level := int(answer):
        for index in range(level):
            yield from _neglect_a_skill(tale, f"sorcery/neglect-{index + 1}")
        tale.sheet.skills[SORCERY] = level
        tale.tell(f"Studied the dark arts, reaching Sorcery-{level}.")


def _neglect_a_skill(tale: ClassicTale, key: str) -> Steps[None]:
    spare = _spare(tale.sheet)
    if not spare:
        return
    options = [
        Option(skill, tale.rules.name(Skill, skill), f"From {level} to {level - 1}.")
        for skill, level in spare.items()
    ]
    unwanted = [skill for skill in spare if skill != tale.order.get("skill")]
    skill = yield from Choose(key, "A skill level to give up", options, favoured=unwanted)
    tale.sheet.skills[skill] -= 1
    name = tale.rules.name(Skill, skill)
    tale.tell(f"Let {name} slip to {tale.sheet.skills[skill]} for the sake of magic.")


def _first_spells(tale: ClassicTale) -> Steps[None]:
    rules, level = tale.rules, tale.sheet.skills.get(SORCERY, 0)
    unknown = spells.unknown_spells(rules, tale.sheet) if level else []
    count = min(level * SPELLS_PER_LEVEL, len(unknown))
    if not count:
        return
    slugs = yield from PickSpells(
        "sorcery/spells",
        "Your spells",
        spells.spell_options(rules, unknown),
        count,
        count,
        text=f"You cast on 2D6+{level} against the circle's number, so the first circles are "
        "safest. A black spell costs its circle in corruption to learn.",
        favoured=[s.slug for s in unknown if spells.circle_of(rules, s).number <= level + 1],
    )
    for slug in slugs:
        yield from spells.gain_spell(tale, "sorcery", rules.get(Spell, slug))
