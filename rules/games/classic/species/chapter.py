from rules.games.classic.chapter import Chapter


class SpeciesChapter(Chapter):
    pass
