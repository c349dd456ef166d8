from rules.games.classic.chapter import Chapter


class PsionicsChapter(Chapter):
    pass
