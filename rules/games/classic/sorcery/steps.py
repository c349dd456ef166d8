from rules.engine.prompts import Steps
from rules.games.classic.rules import ClassicTale


def offer_sorcery(tale: ClassicTale) -> Steps[None]:
    yield from ()
