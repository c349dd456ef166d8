from rules.games.classic.chapter import Chapter


class BestiaryChapter(Chapter):
    pass
