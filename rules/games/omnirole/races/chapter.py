from rules.games.omnirole.chapter import Chapter

CHAPTERS: tuple[Chapter, ...] = ()
