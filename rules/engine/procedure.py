"""One person's steps: making a hero, learning a spell, building a species.

A procedure is a generator of prompts. Its only state is its journal, and where it stands is found
by replaying that journal, so it must depend on nothing but its tale and its answers.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Generic, Literal

from rules.engine.entries import Entry
from rules.engine.fields import Field, Values
from rules.engine.options import OptionsT
from rules.engine.prompts import Steps
from rules.engine.rulebook import Rulebook
from rules.engine.sheet import STORY_LIMIT, SheetT


@dataclass(frozen=True, slots=True)
class Told:
    chapter: str
    text: str


@dataclass
class Tale(Generic[OptionsT, SheetT]):
    """What a procedure works on. It changes `sheet` as it goes, and the wizard shows it growing.

    `argument` is what a sheet's action was about. `order` is what was asked of an NPC: it may
    steer `favoured` and `invent`, and nothing else. `worlds` are those that a character may come
    from, each as the JSON of one of the game's worlds.
    """

    rules: Rulebook[OptionsT]
    sheet: SheetT
    argument: str = ""
    order: Values = field(default_factory=dict)
    stage: str = ""
    chapter: str = ""
    story: list[Told] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    died: bool = False
    worlds: Sequence[Mapping[str, Any]] = ()

    def begin(self, stage: str, chapter: str = "") -> None:
        """Enter one of the procedure's stages. A long stage may have chapters: "Term 2"."""
        self.stage, self.chapter = stage, chapter or stage

    def tell(self, text: str) -> None:
        """Add a sentence to the story, which the table may be watching."""
        self.story.append(Told(self.chapter, text))

    def chapters(self) -> dict[str, str]:
        told: dict[str, list[str]] = {}
        for line in self.story:
            told.setdefault(line.chapter, []).append(line.text)
        return {chapter: " ".join(lines) for chapter, lines in told.items()}

    def life_story(self) -> str:
        chapters = (f"{chapter}\n{text}" for chapter, text in self.chapters().items())
        return "\n\n".join(chapters)[:STORY_LIMIT]


@dataclass(frozen=True)
class Procedure(Generic[OptionsT, SheetT]):
    """`makes` says what comes of it: a new `character`, `changes` to a sheet frozen at the start,
    or `entries` for a campaign's own pack.

    It refuses to start, or an answer, by raising `RuleError`. Raise `version` when old journals
    would no longer replay.
    """

    title: str
    steps: Callable[[Tale[OptionsT, SheetT]], Steps[None]]
    makes: Literal["character", "changes", "entries"]
    _: KW_ONLY
    stages: Sequence[str] = ()
    version: int = 1
    order_fields: Callable[[Rulebook[OptionsT]], Sequence[Field]] = lambda _: ()
    """What may be asked of an NPC. A blank value means that anything will do."""
    fits: Callable[[SheetT, Values], bool] = lambda _sheet, _order: True
    equip: Callable[[Rulebook[OptionsT], SheetT], None] = lambda _rules, _sheet: None
    """What is done for a generated character that a player would do on the finished sheet."""
