"""A finished life, as the sheet words it."""

from rules.games.classic.lifepath.kinds import Career
from rules.games.classic.lifepath.state import Stint
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import ClassicSheet


def career_name(rules: Rules, slug: str) -> str:
    career = rules.find(Career, slug)
    if career and career.fantasy_name and rules.options.fantasy_rules:
        return career.fantasy_name
    return rules.name(Career, slug)


def rank_title(rules: Rules, stint: Stint) -> str:
    career = rules.find(Career, stint.career)
    return career.rank(stint.rank).title if career else ""


def styled_name(rules: Rules, sheet: ClassicSheet) -> str:
    """The name after the highest commissioned rank (the later of equals) and any noble title."""
    stints = reversed(sheet.service.careers.values())
    highest = max(stints, key=lambda stint: stint.rank, default=Stint())
    rank = rank_title(rules, highest) if highest.rank else ""
    honours = dict.fromkeys((rank, sheet.service.title))
    return " ".join(part for part in (*honours, sheet.name) if part) if sheet.name else ""
