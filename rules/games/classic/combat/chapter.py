from rules.games.classic.chapter import Chapter


class CombatChapter(Chapter):
    pass
