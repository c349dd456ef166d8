"""The life path's place in the game: the wizard, and the career history on the sheet."""

from collections.abc import Mapping, Sequence

from rules.engine.fields import Amount, Choice, Number, Option, Text
from rules.engine.game import CREATION
from rules.engine.procedure import Procedure
from rules.engine.sheet import (
    Action,
    Block,
    Editor,
    Fact,
    Facts,
    Line,
    Listing,
    Prose,
    Rows,
    Section,
)
from rules.engine.time import counted
from rules.engine.wording import joined
from rules.games.classic.chapter import Chapter
from rules.games.classic.lifepath import kinds
from rules.games.classic.lifepath.aging import add_years
from rules.games.classic.lifepath.create import CREATE
from rules.games.classic.lifepath.history import (
    career_name,
    detail_fields,
    home_word,
    rank_title,
    titles_open_to,
)
from rules.games.classic.lifepath.kinds import Career
from rules.games.classic.lifepath.state import Stint
from rules.games.classic.rules import ClassicProcedure, Rules
from rules.games.classic.sheet import PURSE, ClassicSheet

SECTION = "careers"
MOST_TERMS = 250
HIGHEST_RANK = 99
_ANAGATHICS = Number(
    "service.anagathic_terms",
    "Terms on anagathics",
    0,
    MOST_TERMS,
    help="Enter 1 on starting them. It is added to aging rolls, and rises after each.",
)


class LifePathChapter(Chapter):
    kinds = (
        Career,
        kinds.Benefit,
        kinds.Background,
        kinds.NobleTitle,
        kinds.SkillSwap,
        kinds.LifePath,
    )
    procedures: Mapping[str, ClassicProcedure] = {
        CREATION: CREATE,
        "grow-older": Procedure("Grow older", add_years, "changes"),
    }

    def sections(self, rules: Rules, sheet: ClassicSheet) -> Sequence[Section]:
        service, drugged = sheet.service, sheet.service.anagathic_terms
        facts = [
            Fact(home_word(rules), service.homeworld),
            Fact("Origins", service.origins),
            Fact("Noble title", service.title),
            Fact("Pension", f"{PURSE.show(service.pension)} a year" if service.pension else ""),
            Fact("Anagathics", f"DM+{drugged} on aging rolls" if drugged else ""),
        ]
        lines = [_line(rules, stint) for stint in service.careers.values()]
        blocks: list[Block] = [Listing(lines, empty="No career yet."), Facts(facts)]
        details = {"Appearance": service.appearance, "Personal goals": service.goals}
        blocks += [Prose(text, title) for title, text in details.items() if text]
        advice = _advice(rules, sheet)
        actions = [] if sheet.condition.dead else [Action("Grow older", "grow-older")]
        return [
            Section(
                SECTION, "Career history", blocks, advice=advice, actions=actions, in_play=False
            )
        ]

    def editors(self, rules: Rules, sheet: ClassicSheet) -> Mapping[str, Editor]:
        held = (stint.career for stint in sheet.service.careers.values() if stint.career)
        slugs = {*(career.slug for career in rules.all(Career)), *held}
        careers = sorted((Option(s, career_name(rules, s)) for s in slugs), key=lambda o: o.label)
        columns = [
            Choice("career", "Career", [Option("", "None"), *careers]),
            Number("terms", "Terms", 0, MOST_TERMS, default=1),
            Number("rank", "Rank", 0, HIGHEST_RANK),
            Text("ending", "How it ended"),
        ]
        fields = [
            Text("service.title", "Noble title", suggestions=titles_open_to(rules, sheet)),
            Amount("service.pension", "Yearly pension", PURSE.field.places),
            Text("service.origins", "Law level and trade codes of home", 700),
            *detail_fields(rules),
        ]
        if rules.options.anagathics and rules.options.has_science_fiction:
            fields.append(_ANAGATHICS)
        return {SECTION: Editor(fields, [Rows("service.careers", "Careers", columns)])}


def _line(rules: Rules, stint: Stint) -> Line:
    title = rank_title(rules, stint)
    rank = f"Rank {stint.rank}" if stint.rank else ""
    standing = f"{title} ({rank.lower()})" if title and rank else title or rank
    return Line(
        career_name(rules, stint.career),
        counted(stint.terms, "term") if stint.terms else "Under a term",
        joined(standing, stint.ending),
        entry=(Career.kind, stint.career) if rules.find(Career, stint.career) else None,
    )


def _advice(rules: Rules, sheet: ClassicSheet) -> list[str]:
    advice = []
    for stint in sheet.service.careers.values():
        career = rules.find(Career, stint.career)
        if career and stint.rank > (top := len(career.ranks) - 1):
            advice.append(f"The {career_name(rules, career.slug)} career has no rank above {top}.")
    terms = sum(stint.terms for stint in sheet.service.careers.values())
    if 0 < (limit := rules.options.term_limit) < terms:
        advice.append(f"Only a natural 12 to re-enlist allows more than {counted(limit, 'term')}.")
    return advice
