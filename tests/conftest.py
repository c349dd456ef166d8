import os

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.test.utils import setup_databases, teardown_databases

from campaigns.models import Campaign
from characters.models import Character, Draft
from marchen.accounts.models import User
from rules.games.registry import GAMES
from rules.loading import load_rules
from rules.models import Pack, Ruleset
from tests.support.browsing import Visitors, launched_chromium
from tests.support.server import Server
from tests.support.tables import Table


def lacks_a_feature(item):
    needs = item.get_closest_marker("needs")
    return needs and not GAMES[item.callspec.params["any_table"]].feature(needs.kwargs["feature"])


@pytest.hookimpl(tryfirst=True)  # Before -m reads the marks.
def pytest_collection_modifyitems(config, items):
    # A test of one database's own faults has no meaning on the other, so it is not collected.
    other = "sqlite" if connection.vendor == "postgresql" else "postgresql"
    items[:] = [
        item for item in items if not (item.get_closest_marker(other) or lacks_a_feature(item))
    ]
    # Browser tests play with the server's real dice and in real time. Each gets a second try,
    # which the summary lists as RERUN so that it can be looked into.
    for item in items:
        if "chromium" in item.fixturenames:
            item.add_marker(pytest.mark.flaky(reruns=1))
        if {"chromium", "running_server"} & set(item.fixturenames):
            item.add_marker(pytest.mark.slow)


def pytest_terminal_summary(terminalreporter):
    for report in terminalreporter.stats.get("rerun", ()):
        terminalreporter.section(f"the first try of {report.nodeid}")
        terminalreporter.line(report.longreprtext)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(scope="session")
def django_db_setup(django_test_environment, django_db_blocker):
    """Replaces pytest-django's, which makes no database for tests that use only `committed`."""
    with django_db_blocker.unblock():
        made = setup_databases(verbosity=0, interactive=False, serialized_aliases=())
        load_rules()
    yield
    with django_db_blocker.unblock():
        if connection.vendor == "postgresql":
            # A stopped server's connections can outlive it by a moment.
            connection.cursor().execute(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
                " WHERE datname = current_database() AND pid <> pg_backend_pid()"
                " AND backend_type = 'client backend'"
            )
        teardown_databases(made, verbosity=0)


@pytest.fixture
def table(db):
    """An Aspects campaign with a referee, two players with heroes, and a spectator."""
    return Table("aspects")


@pytest.fixture
def classic_table(db):
    return Table("classic")


@pytest.fixture(params=list(GAMES))
def any_table(request, db):
    return Table(request.param)


@pytest.fixture
def committed(django_db_setup, django_db_blocker):
    """The database with real commits, for threads and servers. Use it in place of `db`.

    Django's own flush would take the rules with it, and they are slow to load again.
    """
    with django_db_blocker.unblock():
        yield
        for model in (Campaign, Draft, Character, User, Session):
            model.objects.all().delete()
        Ruleset.objects.exclude(slug__in=GAMES).delete()
        Pack.objects.filter(is_book=False).delete()


@pytest.fixture(scope="session")
def running_server(django_db_setup):
    with Server.on_test_database() as server:
        yield server


@pytest.fixture
def server(committed, running_server):
    """A real server on the tests' database."""
    return running_server


@pytest.fixture(scope="session")
def chromium():
    with launched_chromium() as browser:
        yield browser


@pytest.fixture
def visit(chromium, server):
    """Opens a browser as someone. A script error or a blocked resource fails the test."""
    with Visitors(chromium, server) as visitors:
        yield visitors.open
