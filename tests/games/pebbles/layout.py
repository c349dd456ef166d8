from rules.engine.fields import Amount, Number, Option, Text
from rules.engine.money import Purse
from rules.engine.quick import QuickSheets
from rules.engine.sheet import (
    STORY_LIMIT,
    Editor,
    Fact,
    Facts,
    Layout,
    Line,
    Listing,
    Prose,
    Section,
)
from tests.games.pebbles.sheet import Knack

MOST_PEBBLES = 9
NAME = Text("name", "Name", 80, required=True)
STORY = Text("story", "Story", STORY_LIMIT, long=True)
GRIT = Number("grit", "Grit", 0, 3, default=1)
PURSE = Purse(Amount("money", "Shells"), "{} shells")


class PebbleLayout(Layout):
    def sections(self, rules, sheet):
        facts = Facts([Fact("Grit", str(sheet.grit)), Fact("Purse", PURSE.show(sheet.money))])
        # A knack that the rules no longer have stays on the sheet.
        levels = {knack.slug: 0 for knack in rules.all(Knack)} | sheet.skills
        lines = [Line(rules.name(Knack, slug), str(n), roll=slug) for slug, n in levels.items()]
        return [
            Section("identity", "Who", [facts, Prose(sheet.story)]),
            Section("knacks", "Knacks", [Listing(lines)]),
        ]

    def editors(self, rules, sheet):
        knacks = [
            Number(f"skills.{knack.slug}", knack.name, 0, MOST_PEBBLES, default=None, optional=True)
            for knack in rules.all(Knack)
        ]
        return {"identity": Editor([NAME, GRIT, PURSE.field, STORY]), "knacks": Editor(knacks)}

    def tagline(self, rules, sheet):
        return ", ".join(rules.name(Knack, slug) for slug in sheet.skills)

    def digest(self, rules, sheet):
        skills = {rules.name(Knack, slug): level for slug, level in sheet.skills.items()}
        return {"name": sheet.name, "age": None, "scores": {"Grit": sheet.grit}, "skills": skills}


class QuickPebblers(QuickSheets):
    highest_level = MOST_PEBBLES

    def scores(self, rules):
        return [GRIT]

    def skills(self, rules):
        return [Option(f"skills.{knack.slug}", knack.name) for knack in rules.all(Knack)]
