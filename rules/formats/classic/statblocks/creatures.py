"""The stat block on a creature's own sheet: a name, a kind with a UPP, skills, and attacks."""

import re
from collections.abc import Sequence

from rules.engine.errors import RuleError
from rules.engine.notation import parse
from rules.engine.sheet import add_row
from rules.formats import lists
from rules.formats.classic import upp
from rules.formats.classic.sketch import ClassicSketch
from rules.formats.classic.statblocks.body import LONGEST_LINE, Line
from rules.formats.text import quoted
from rules.games.classic.bestiary.state import GAITS, Beast, NaturalAttack
from rules.games.classic.rules import Rules

_ARMS = re.compile(r"([^;]*); armour ([0-9]{1,2}); ([^;]*)")
_ATTACK = re.compile(r"(.{1,80}?)(?: × ([0-9]{1,2}))? \((.{1,40})\)")
_WEIGHT = re.compile(r"([0-9][0-9,]{0,10}) kg ?")


def starts_at(lines: Sequence[Line], index: int) -> bool:
    below = [line.text[:LONGEST_LINE] for line in lines[index + 1 : index + 4]] or [""]
    has_profile = upp.PATTERN.fullmatch(below[0].rpartition(", ")[2])
    return bool(has_profile) and any(map(_ARMS.fullmatch, below[1:]))


def damage_dice(formula: str) -> str:
    try:
        parse(formula)
    except RuleError:
        raise RuleError(f"The damage {quoted(formula)} is not plain dice, like 2d6.") from None
    return formula.lower()


def creature(rules: Rules, block: Sequence[Line]) -> ClassicSketch:
    sketch = ClassicSketch(rules, block[0].number, block[0].text)
    sketch.sheet.beast = beast = Beast()
    for position, line in enumerate(block[1:]):
        sketch.line, text = line.number, line.text[:LONGEST_LINE]
        if position == 0:
            _kind(sketch, beast, text)
        elif position < 3 and (arms := _ARMS.fullmatch(text)):
            _arms(sketch, beast, *arms.groups())
        elif position == 1:
            sketch.add_skills(text)
        else:
            sketch.note("", line.text)
    return sketch


def _kind(sketch: ClassicSketch, beast: Beast, text: str) -> None:
    if weight := _WEIGHT.match(text):
        beast.kilograms, text = int(weight[1].replace(",", "")), text[weight.end() :]
    *words, profile = lists.pieces(text) or [""]
    beast.nature, beast.habitat = "".join(words[:1])[:120], ", ".join(words[1:])[:120]
    sketch.set_upp(profile)


def _arms(sketch: ClassicSketch, beast: Beast, attacks: str, armour: str, speeds: str) -> None:
    beast.armour = int(armour)
    for gait, words in GAITS.items():
        if speed := re.search(rf"\b([0-9]{{1,3}}) m {words.lower()}", speeds):
            beast.speeds[gait] = int(speed[1])
    for piece in sketch.listed("Attacks", lists.pieces(attacks.removeprefix("No attacks"))):
        with sketch.placing("Attack", piece):
            if (found := _ATTACK.fullmatch(piece)) is None:
                raise RuleError(f"The attack {quoted(piece)} needs its damage, like Bite (2D6).")
            damage = "0" if found[3] == "special" else damage_dice(found[3])
            attack = NaturalAttack(name=found[1], count=int(found[2] or 1), damage=damage)
            add_row(beast.attacks, attack)
