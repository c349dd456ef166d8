"""A finished life, as the sheet words it."""

from rules.engine.fields import Text
from rules.games.classic.lifepath.kinds import Career, NobleTitle
from rules.games.classic.lifepath.state import Stint
from rules.games.classic.rules import Rules
from rules.games.classic.sheet import ClassicSheet
from rules.games.classic.species.traits import standing_name


def career_name(rules: Rules, slug: str) -> str:
    career = rules.find(Career, slug)
    if career and career.fantasy_name and rules.options.fantasy_rules:
        return career.fantasy_name
    return rules.name(Career, slug)


def calling(rules: Rules, slug: str) -> str:
    """What to call someone who served in a career: a Merchant, but a Navy veteran."""
    career, name = rules.find(Career, slug), career_name(rules, slug)
    return f"{name} veteran" if career and career.military else name


def rank_title(rules: Rules, stint: Stint) -> str:
    career = rules.find(Career, stint.career)
    return career.rank(stint.rank).title if career else ""


def _ranked(rules: Rules, sheet: ClassicSheet, *, titled: bool) -> list[Stint]:
    """Stints that ended above rank 0, in careers whose ranks are, or are not, noble titles."""
    return [
        stint
        for stint in sheet.service.careers.values()
        if stint.rank and (career := rules.find(Career, stint.career)) and career.titled == titled
    ]


def styled_name(rules: Rules, sheet: ClassicSheet) -> str:
    """The name after the highest rank (the later of equals) and any noble title."""
    stints = reversed(_ranked(rules, sheet, titled=False))
    rank = rank_title(rules, max(stints, key=lambda stint: stint.rank, default=Stint()))
    return " ".join(filter(None, (rank, sheet.service.title, sheet.name))) if sheet.name else ""


def titles_open_to(rules: Rules, sheet: ClassicSheet) -> list[str]:
    """Every form of the title that goes with Social Standing, and of any earned as a rank."""
    titles = rules.all(NobleTitle)
    standing = 0 if standing_name(rules, sheet) else sheet.scores["social-standing"]
    reached = [title for title in titles if title.social_standing <= standing]
    forms = list(max(reached, key=lambda title: title.social_standing).forms) if reached else []
    for stint in _ranked(rules, sheet, titled=True):
        if earned := rank_title(rules, stint):
            forms += next((title.forms for title in titles if earned in title.forms), (earned,))
    return list(dict.fromkeys(forms))


def home_word(rules: Rules) -> str:
    return "Homeland" if rules.options.fantasy_rules else "Homeworld"


def detail_fields(rules: Rules) -> list[Text]:
    return [
        Text("service.homeworld", home_word(rules), 80),
        Text("service.appearance", "Appearance", 1000, long=True),
        Text("service.goals", "Personal goals", 1000, long=True),
    ]
