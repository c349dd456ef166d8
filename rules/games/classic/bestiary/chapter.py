from rules.engine.tables import RandomTable
from rules.games.classic.bestiary.kinds import Monster
from rules.games.classic.chapter import Chapter


class BestiaryChapter(Chapter):
    kinds = (Monster, RandomTable)
