from rules.engine.entries import Entry, as_words
from rules.engine.fields import Choice, Field, Flag, Number, Option, Text
from rules.engine.sheet import STORY_EDITOR, Editor, Rows
from rules.games.omnirole.advancement import MOST_EXPERIENCE
from rules.games.omnirole.creation.means import MOST_ALPHABETS, MOST_FOR_MONEY
from rules.games.omnirole.creation.scores import SECONDARY
from rules.games.omnirole.creation.skills import MOST_LEVEL
from rules.games.omnirole.kinds import Advantage, Attribute, Handicap, Package, Skill
from rules.games.omnirole.options import Rules
from rules.games.omnirole.sheet import ATTRIBUTES, PURSE, SENSES, STARTING_SCORES, TIES

MOST_ROWS = 200
MOST_SCORE = 999


def editors(rules: Rules) -> dict[str, Editor]:
    return {
        "identity": _identity(rules),
        "scores": _scores(rules),
        "skills": _skills(rules),
        "traits": _traits(rules),
        "standing": _standing(),
        "advancement": Editor([Number("experience", "General experience", 0, MOST_EXPERIENCE)]),
        "story": STORY_EDITOR,
    }


def _options(rules: Rules, kind: type[Entry]) -> list[Option]:
    return [Option("", "None"), *(Option(each.slug, each.name) for each in rules.all(kind))]


def _identity(rules: Rules) -> Editor:
    return Editor(
        [
            Text("name", "Name", required=True),
            Number("age", "Age", 0, 99_999, default=None, optional=True),
            Flag("child", "Still a child", help="Attributes are lower until the age of 18."),
            Choice("package", "Package", _options(rules, Package)),
        ]
    )


def _scores(rules: Rules) -> Editor:
    def score(slug: str, name: str, group: str, low: int = 0) -> Number:
        start = STARTING_SCORES[slug]
        return Number(f"scores.{slug}", name, low, MOST_SCORE, default=start, group=group)

    names = SECONDARY | {"speed": "Speed, in quarters", "pain-resistance": "Extra pain resistance"}
    fields: list[Field] = [
        *(
            score(slug, rules.name(Attribute, slug), "As bought, before race")
            for slug in ATTRIBUTES
        ),
        *(
            score(slug, name, "Secondary values", -99 * (slug == "pain-resistance"))
            for slug, name in names.items()
        ),
        Number("luck_spent", "Luck spent", 0, MOST_SCORE, group="Secondary values"),
        *(score(sense, as_words(sense), "Senses") for sense in SENSES),
    ]
    return Editor(fields)


def _skills(rules: Rules) -> Editor:
    columns = [
        Choice("skill", "Skill", _options(rules, Skill)),
        Text("specialty", "Specialisation", 60),
        Number("level", "Level", 0, MOST_LEVEL, default=1),
        Text("focus", "Concentration", 60),
        Flag("narrow", "On one thing only"),
    ]
    return Editor(rows=[Rows("skills", "Skills", columns, MOST_ROWS)])


def _traits(rules: Rules) -> Editor:
    details = [Number("level", "Level", 1, MOST_LEVEL, default=1), Text("about", "Taken for", 80)]
    advantage = [Choice("slug", "Name", _options(rules, Advantage)), *details]
    handicap = [Choice("slug", "Name", _options(rules, Handicap)), *details]
    worth = Number("points", "Agreed worth", 0, 9999)
    chance = Number("chance", "An enemy’s chance", 10, 110, default=50)
    return Editor(
        rows=[
            Rows("advantages", "Advantages", advantage, MOST_ROWS),
            Rows("handicaps", "Handicaps", [*handicap, worth, chance], MOST_ROWS),
        ]
    )


def _standing() -> Editor:
    language = [
        Text("name", "Language", 60, required=True),
        Number("level", "Level (5 is native)", 0, 5, default=1),
        Number("difficulty", "Difficulty", 1, 9, default=1),
        Flag("signed", "Signs"),
    ]
    tie = [
        Text("name", "Name", 80, required=True),
        Choice("kind", "Sort", [Option(kind, as_words(kind)) for kind in TIES], default="contact"),
        Number("worth", "Points, or reaction DM", -9999, 9999),
        *(
            Number(rating, as_words(rating), 10, 200, default=50)
            for rating in ("availability", "success", "loyalty")
        ),
        Number("reach", "Reputation's reach (%)", 20, 100, default=100),
    ]
    fields = [
        PURSE.field,
        Number("wealth_points", "Points paid for money", -50, MOST_FOR_MONEY),
        Number("alphabets", "Alphabets known", 0, MOST_ALPHABETS),
    ]
    rows = [Rows("languages", "Languages", language, 40), Rows("ties", "Ties", tie, 40)]
    return Editor(fields, rows)
