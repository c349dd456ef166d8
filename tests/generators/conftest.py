import pytest

from rules.games.classic.game import GAME


@pytest.fixture(scope="session")
def book():
    return GAME.read_book()


@pytest.fixture(scope="session")
def fantasy(book):
    return book.with_options(GAME.options(setting="fantasy"))
