"""What a roster's headings mean in a game."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from rules.engine.entries import slugify
from rules.engine.errors import RuleError
from rules.engine.fields import Amount, Field, Number, Text
from rules.engine.game import AnyGame
from rules.engine.quick import QuickSheets
from rules.formats.findings import RulesFor
from rules.formats.grids import MOST_COLUMNS, Cell, Row

FILED = ("tags", "faction", "place", "face", "secret")
COMMON = {"name", "upp", "age", "skills", "gear", "careers", "species", "cash", "story", *FILED}

_SYNONYMS = {
    "name": ("names", "npc", "npc-name", "character", "character-name", "full-name"),
    "upp": ("u-p-p", "universal-personality-profile"),
    "age": ("age-in-years",),
    "skills": ("skill", "skill-list"),
    "gear": ("equipment", "possessions"),
    "careers": ("career",),
    "cash": ("credits", "money", "funds"),
    "gender": ("sex",),
    "story": ("bio", "biography", "life-story"),
    "tags": ("tag",),
    "face": ("public-face",),
    "secret": ("secrets", "secret-notes"),
}
_MEANINGS = {other: meaning for meaning, others in _SYNONYMS.items() for other in others}


def meanings(row: Row) -> list[str]:
    """A heading's case, punctuation and any unit in brackets do not count."""
    slugs = [_slug(cell) for cell in row.cells[:MOST_COLUMNS]]
    return [slug if _MEANINGS.get(slug) in slugs else _MEANINGS.get(slug, slug) for slug in slugs]


def _slug(cell: Cell) -> str:
    return slugify(re.sub(r"[(\[].*", "", str(cell)[:80]))


@dataclass(frozen=True)
class Columns:
    """The fields of a game's sheet by the headings that name them, and its scores among them.

    The `needed` scores are those that even a quick NPC is given.
    """

    fields: dict[str, Field]
    scores: Sequence[Field]
    needed: Sequence[Field]

    @classmethod
    def of(cls, game: AnyGame, rules_for: RulesFor) -> "Columns":
        rules, blank = rules_for(game), game.sheet()
        quick = game.feature(QuickSheets)
        least = {field.name: field for field in quick.scores(rules)} if quick else {}
        editors = game.editors(rules, blank).values()
        offered = [*(field for editor in editors for field in editor.fields), *least.values()]
        plain = [field for field in offered if isinstance(field, Number | Amount | Text)]
        names = game.layout.digest(rules, blank)["scores"]
        by_label = {field.label: field for field in reversed(plain)}
        scores = [by_label[name] for name in names if name in by_label]
        short = Counter(slugify(score.label)[:3] for score in scores)
        fields: dict[str, Field] = {
            **{slugify(f.label).partition("-")[0]: f for f in scores},
            **{slugify(f.label)[:3]: f for f in scores if short[slugify(f.label)[:3]] == 1},
            **{slugify(label): field for label, field in by_label.items()},
            **{slugify(field.name): field for field in by_label.values() if "." not in field.name},
        }
        if game.purse:
            fields.setdefault("cash", game.purse.field)
        return cls(fields, scores, [score for score in scores if score.name in least])

    def share_of_scores(self, headings: Sequence[str]) -> tuple[int, float]:
        """How well the headings fit this game: the scores named, and their share of all."""
        named = {self.fields[each].name for each in headings if each in self.fields}
        count = sum(score.name in named for score in self.scores)
        return count, count / max(len(self.scores), 1)


class Header:
    """A roster's headings in one game. Of several that mean the same, the first is `used`."""

    def __init__(self, row: Row, game: AnyGame, rules_for: RulesFor) -> None:
        if len(row.cells) > MOST_COLUMNS:
            raise RuleError(f"A roster can have {MOST_COLUMNS} columns at most.")
        self.row, self.game, self.rules = row, game, rules_for(game)
        self.columns, self.headings = Columns.of(game, rules_for), meanings(row)
        self.usual_age = game.sheet().dump().get("age")
        self.used: dict[int, str] = {}
        self.repeated: list[int] = []
        taken = set()
        for index, heading in enumerate(self.headings):
            field = self.columns.fields.get(heading)
            if (target := field.name if field else heading) not in taken:
                taken.add(target)
                self.used[index] = heading
            elif field or heading in COMMON:
                self.repeated.append(index)
