import json
import subprocess
import sys
from itertools import product

import pytest

from campaigns.models import Campaign
from marchen.cli import main
from rules.games.registry import GAMES
from tests.support.server import environment


@pytest.fixture
def marchen(db, capsys):
    def run(words):
        main([*(words.split() if isinstance(words, str) else words), "--json"])
        return json.loads(capsys.readouterr().out)

    return run


def test_roll_takes_faces_or_a_seed(marchen):
    assert marchen("roll 2d6+2 --dice 3,4")["total"] == 9
    assert marchen("roll 100d6 --seed 5") == marchen("roll 100d6 --seed 5")


def test_odds_are_exact_fractions(marchen):
    assert marchen("odds 2d6")["distribution"]["7"] == "1/6"


def test_the_books_wrestler_on_the_command_line(marchen):
    rolled = marchen("roll --game aspects --modifier=8 --difficulty difficult --dice 3,4,4,6")
    assert (rolled["total"], rolled["outcome"], rolled["success"]) == (21, "succeed-in-style", True)


def test_a_games_odds_follow_its_options(marchen):
    odds = marchen("odds --game aspects --set dice=2d6 --modifier=-1")
    assert (odds["success"], odds["outcomes"]["tie"]) == ("5/12", "5/36")


def test_classic_takes_a_target(marchen):
    ways = sum(a + b + 1 >= 10 for a, b in product(range(1, 7), repeat=2))
    assert ways == 10
    assert marchen("odds --game classic --modifier=1 --target 10")["success"] == "5/18"
    assert (
        marchen("roll --game classic --modifier=2 --dice 6,6")["outcome"] == "exceptional-success"
    )


def test_rules_lists_entries_with_their_source(marchen):
    difficulties = marchen("rules aspects difficulty")
    assert len(difficulties) == 11
    assert {"kind", "slug", "name", "source", "data"} <= set(difficulties[0])


@pytest.mark.parametrize("game", GAMES)
def test_generate_repeats_for_a_seed(marchen, game):
    made = marchen(f"generate {game} character --count 3 --seed 1")
    assert made == marchen(f"generate {game} character --count 3 --seed 1")
    assert len({each["name"] for each in made}) == 3
    assert all({"name", "age", "scores", "skills"} <= set(each) for each in made)


@pytest.mark.slow
def test_the_demo_has_heroes_and_a_log_in_each_game(marchen, client):
    made = marchen("demo")
    client.post("/login/", {"username": made["name"], "password": made["password"]})
    assert list(made["campaigns"]) == list(GAMES)
    for address in made["campaigns"].values():
        assert 'class="card check' in client.get(address).text
    assert [each.heroes().count() for each in Campaign.objects.all()] == [4] * len(GAMES)
    assert list(marchen("demo --game coda")["campaigns"]) == ["coda"]


@pytest.mark.parametrize(
    "words",
    [
        "roll",
        "roll 2d6+",
        "roll 2d6 --dice 3",
        "roll 2d6 --dice 3,4,5",
        "roll 2d6 --dice 3,9",
        "roll 2d6 --game aspects",
        "roll 2d6 --modifier=1",
        "roll --game chess",
        "roll --game aspects --set dice=5d5",
        "roll --game aspects --set luck=1",
        "odds --game aspects --difficulty absurd",
        "odds --game aspects --modifier=x",
        "rules aspects dragon",
        "generate aspects dragon",
        "generate aspects character --count 0",
        "serve --port 99999",
        "dance",
    ],
)
def test_bad_input_exits_2_with_one_line(db, capsys, words):
    with pytest.raises(SystemExit) as stopped:
        main(words.split())
    printed = capsys.readouterr()
    assert (stopped.value.code, printed.out, printed.err.count("\n")) == (2, "", 1)


def test_several_workers_on_sqlite_are_refused_with_the_reason(django_db_setup, tmp_path):
    variables = environment(MARCHEN_DATA_DIR=str(tmp_path), DATABASE_URL="")
    command = [sys.executable, "-m", "marchen", "--workers", "2", "--port", "0"]
    ended = subprocess.run(command, env=variables, capture_output=True, text=True, timeout=120)
    assert ended.returncode == 2
    assert "need PostgreSQL" in ended.stderr
