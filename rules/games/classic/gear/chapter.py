from rules.games.classic.chapter import Chapter


class GearChapter(Chapter):
    pass
