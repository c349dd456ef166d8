from rules.engine.connections import Connections
from rules.engine.entries import NameList, Ruling
from rules.engine.game import Game
from rules.games.classic.bestiary.chapter import BestiaryChapter
from rules.games.classic.bestiary.feature import FEATURES as BESTIARY
from rules.games.classic.checks import ClassicChecks
from rules.games.classic.combat.chapter import CombatChapter
from rules.games.classic.combat.feature import FEATURES as COMBAT
from rules.games.classic.company.feature import FEATURES as COMPANY
from rules.games.classic.downtime.feature import FEATURES as DOWNTIME
from rules.games.classic.gear.chapter import GearChapter
from rules.games.classic.gear.shop import ClassicShop
from rules.games.classic.layout import ClassicLayout
from rules.games.classic.lifepath.chapter import LifePathChapter
from rules.games.classic.lifepath.quick import QuickCharacters
from rules.games.classic.linked.feature import FEATURES as LINKED
from rules.games.classic.options import ClassicOptions
from rules.games.classic.psionics.chapter import PsionicsChapter
from rules.games.classic.sheet import PURSE, ClassicSheet
from rules.games.classic.shipyard.feature import FEATURES as SHIPYARD
from rules.games.classic.skills.chapter import SkillsChapter
from rules.games.classic.skills.wagers import WAGERS
from rules.games.classic.sorcery.chapter import SorceryChapter
from rules.games.classic.space.feature import FEATURES as SPACE
from rules.games.classic.species.chapter import SpeciesChapter
from rules.games.classic.trade.feature import FEATURES as TRADE
from rules.games.classic.voyages.feature import FEATURES as VOYAGES
from rules.games.classic.worlds.feature import FEATURES as WORLDS

CHAPTERS = (
    SkillsChapter(),
    *WAGERS,
    BestiaryChapter(),
    CombatChapter(),
    GearChapter(),
    PsionicsChapter(),
    SorceryChapter(),
    SpeciesChapter(),
    LifePathChapter(),
)
"""In the order of their sections on the sheet."""

_KINDS = [kind for chapter in CHAPTERS for kind in chapter.kinds]
_CHECKS = ClassicChecks(CHAPTERS)

GAME = Game(
    slug="classic",
    name="Märchen Classic",
    blurb="Two dice against 8, and characters who have lived a career before play begins. "
    "For science fiction, fantasy or both.",
    accent=215,
    kinds=tuple(dict.fromkeys([*_KINDS, NameList, Ruling])),
    options=ClassicOptions,
    sheet=ClassicSheet,
    layout=ClassicLayout(CHAPTERS, _CHECKS),
    checks=_CHECKS,
    procedures={name: p for chapter in CHAPTERS for name, p in chapter.procedures.items()},
    purse=PURSE,
    shop=ClassicShop(),
    features=[
        *COMBAT,
        *BESTIARY,
        Connections(),
        QuickCharacters(),
        *LINKED,
        *COMPANY,
        *DOWNTIME,
        *WORLDS,
        *SHIPYARD,
        *VOYAGES,
        *TRADE,
        *SPACE,
    ],
)
