"""The book's two shorthands for a character: the UPP and the Universal Character Format."""

from rules.engine.time import counted
from rules.games.classic import ehex
from rules.games.classic.gear.kit import possession_names
from rules.games.classic.lifepath.history import career_name, styled_name
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import CHARACTERISTICS, PURSE, ClassicSheet
from rules.games.classic.skills.levels import alphabetical, written
from rules.games.classic.species.traits import trait_names


def upp(sheet: ClassicSheet) -> str:
    scores = "".join(ehex.digit(sheet.scores[slug]) for slug in CHARACTERISTICS)
    psi = sheet.psionics.strength
    return scores if psi is None else f"{scores}-{ehex.digit(psi)}"


def careers(rules: Rules, sheet: ClassicSheet) -> str:
    return ", ".join(
        f"{career_name(rules, stint.career)} ({counted(stint.terms, 'term')})"
        for stint in sheet.service.careers.values()
    )


def universal_format(rules: Rules, sheet: ClassicSheet) -> str:
    skills = alphabetical(rules, sheet.skills)
    lines = [
        f"{styled_name(rules, sheet) or 'Unnamed'}\t{upp(sheet)}\tAge {sheet.age}",
        f"{careers(rules, sheet) or 'No career'}\t{PURSE.show(sheet.cash)}",
        ", ".join(written(rules, skill, held) for skill, held in skills.items()),
        ", ".join(trait_names(rules, sheet)),
        ", ".join(possession_names(rules, sheet)),
    ]
    return "\n".join(filter(None, lines))
