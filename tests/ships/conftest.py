import pytest

from tests.ships.arranging import launch


@pytest.fixture
def afloat(classic_table):
    launch(classic_table)
    return classic_table
