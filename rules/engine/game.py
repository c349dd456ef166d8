"""The seam between a game and everything else. Shared code never tests a game's name."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar, cast

from rules.engine.checks import Checks
from rules.engine.dice import Dice
from rules.engine.entries import Entry
from rules.engine.feature import Feature
from rules.engine.fields import Values
from rules.engine.fixtures import fixture_files, read_fixture
from rules.engine.journal import generate
from rules.engine.money import Purse, Shop
from rules.engine.options import OptionsT
from rules.engine.procedure import Procedure
from rules.engine.rulebook import Pack, Rulebook
from rules.engine.sheet import Editor, Layout, Section, SheetT

FIXTURES = Path(__file__).resolve().parent.parent / "fixtures"
CREATION = "create"

F = TypeVar("F", bound=Feature)


@dataclass(frozen=True, eq=False, kw_only=True)
class Game(Generic[OptionsT, SheetT]):
    """`procedures` must hold one called `create`. `accent` is a hue, in degrees. `fixtures` holds
    a folder named by the slug."""

    slug: str
    name: str
    blurb: str
    accent: int
    kinds: Sequence[type[Entry]]
    options: type[OptionsT]
    sheet: type[SheetT]
    layout: Layout[OptionsT, SheetT]
    checks: Checks[OptionsT, SheetT]
    procedures: Mapping[str, Procedure[OptionsT, SheetT]]
    purse: Purse | None = None
    shop: Shop[OptionsT, SheetT] | None = None
    features: Sequence[Feature] = ()
    fixtures: Path = FIXTURES

    def __post_init__(self) -> None:
        kinds = [*self.kinds, *(kind for feature in self.features for kind in feature.kinds)]
        brought = {name: p for feature in self.features for name, p in feature.procedures.items()}
        object.__setattr__(self, "kinds", tuple(dict.fromkeys(kinds)))
        object.__setattr__(self, "procedures", {**self.procedures, **brought})

    def feature(self, protocol: Callable[..., F]) -> F | None:
        """This game's form of an optional protocol. (A `type[F]` may not be abstract.)"""
        kind = cast("type[F]", protocol)
        return next((feature for feature in self.features if isinstance(feature, kind)), None)

    def sections(self, rules: Rulebook[OptionsT], sheet: SheetT) -> list[Section]:
        """The whole sheet, with what is used in play first."""
        brought = (
            section for feature in self.features for section in feature.sections(rules, sheet)
        )
        sections = [*self.layout.sections(rules, sheet), *brought]
        return sorted(sections, key=lambda section: not section.in_play)

    def editors(self, rules: Rulebook[OptionsT], sheet: SheetT) -> dict[str, Editor]:
        editors = dict(self.layout.editors(rules, sheet))
        for feature in self.features:
            editors.update(feature.editors(rules, sheet))
        return editors

    @property
    def fixture_files(self) -> list[Path]:
        return fixture_files(self.fixtures / self.slug)

    def read_book(self) -> Rulebook[OptionsT]:
        """The fixtures, checked, with the default options and no database."""
        pack = Pack(entry for p in self.fixture_files for entry in read_fixture(p, self.kinds))
        book = Rulebook(self.options(), [pack])
        book.check_references(book)
        return book

    def generate(
        self, rules: Rulebook[OptionsT], dice: Dice, order: Values | None = None
    ) -> SheetT:
        return generate(self.procedures[CREATION], rules, self.sheet, dice, order)


AnyGame = Game[Any, Any]
