from rules.games.classic.chapter import Chapter


class SorceryChapter(Chapter):
    pass
