from rules.games.classic.chapter import Chapter


class LifePathChapter(Chapter):
    pass
