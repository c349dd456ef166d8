from rules.games.classic.chapter import Chapter
from rules.games.classic.gear.kinds import GOODS, TABLES


class GearChapter(Chapter):
    kinds = (*GOODS, *TABLES)
