from rules.games.coda.chapter import Chapter

CHAPTERS: list[Chapter] = []
