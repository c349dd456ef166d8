"""Shorthands for a character: the UPP, the Universal Character Format and a digest for scripts."""

from typing import Any

from rules.engine.time import counted
from rules.games.classic import ehex
from rules.games.classic.bestiary.wording import stat_block, wild_name
from rules.games.classic.gear.kit import possession_names
from rules.games.classic.lifepath.history import career_name, styled_name
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import CHARACTERISTICS, CREDIT, PURSE, ClassicSheet
from rules.games.classic.skills.kinds import Characteristic, Skill
from rules.games.classic.skills.levels import alphabetical, written
from rules.games.classic.species.kinds import Species
from rules.games.classic.species.traits import trait_names


def upp(sheet: ClassicSheet) -> str:
    scores = "".join(ehex.digit(sheet.scores[slug]) for slug in CHARACTERISTICS)
    psi = sheet.psionics.strength
    return scores if psi is None else f"{scores}-{ehex.digit(psi)}"


def score_name(rules: Rules, sheet: ClassicSheet, characteristic: str) -> str:
    return wild_name(sheet, characteristic) or rules.name(Characteristic, characteristic)


def careers(rules: Rules, sheet: ClassicSheet) -> str:
    return ", ".join(
        f"{career_name(rules, stint.career)} ({counted(stint.terms, 'term')})"
        for stint in sheet.service.careers.values()
    )


def universal_format(rules: Rules, sheet: ClassicSheet) -> str:
    if sheet.beast:
        return "\n".join(filter(None, [sheet.name, *stat_block(rules, sheet, sheet.beast)]))
    skills = alphabetical(rules, sheet.skills)
    lines = [
        f"{styled_name(rules, sheet) or 'Unnamed'}\t{upp(sheet)}\tAge {sheet.age}",
        f"{careers(rules, sheet) or 'No career'}\t{PURSE.show(sheet.cash)}",
        ", ".join(written(rules, skill, held) for skill, held in skills.items()),
        ", ".join(trait_names(rules, sheet)),
        ", ".join(possession_names(rules, sheet)),
    ]
    return "\n".join(filter(None, lines))


def digest(rules: Rules, sheet: ClassicSheet) -> dict[str, Any]:
    credits, coppers = divmod(sheet.cash, CREDIT)
    skills = alphabetical(rules, sheet.skills)
    return {
        "name": sheet.name,
        "age": sheet.age,
        "species": sheet.beast.nature
        if sheet.beast
        else rules.name(Species, sheet.heritage.species),
        "upp": upp(sheet),
        "scores": {score_name(rules, sheet, s): sheet.scores[s] for s in CHARACTERISTICS},
        "skills": {rules.name(Skill, slug): held for slug, held in skills.items()},
        "cash": sheet.cash / CREDIT if coppers else credits,
        "careers": [
            {"name": career_name(rules, stint.career), "terms": stint.terms, "rank": stint.rank}
            for stint in sheet.service.careers.values()
        ],
    }
