import pkgutil
from importlib import import_module

import pytest
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver, reverse

from campaigns.membership import joining
from tests import routes
from tests.support.tables import Table, UserFactory, client_of

ROUTES = [
    route
    for module in pkgutil.iter_modules(routes.__path__)
    if not module.name.startswith("test_")
    for route in import_module(f"tests.routes.{module.name}").ROUTES
]


def names_in(resolver):
    for pattern in resolver.url_patterns:
        if not isinstance(pattern, URLResolver):
            yield pattern.name
        elif pattern.namespace == "admin":
            # One guard stands before all of the admin's pages.
            yield "admin:accounts_user_changelist"
        else:
            yield from names_in(pattern)


def test_every_route_is_listed():
    names = list(names_in(get_resolver()))
    assert len(names) == len(set(names))
    assert set(names) == {route.name for route in ROUTES}


def clients_at(table):
    stranger = joining.start_campaign(UserFactory(), table.game, "Elsewhere").user
    members = ("referee", "player", "other", "spectator")
    return {name: getattr(table, name).client for name in members} | {
        "stranger": client_of(stranger),
        "host": client_of(UserFactory(is_host=True)),
        "anonymous": Client(),
    }


def verdict(response, queries):
    to_login = response.status_code == 302 and response.url.startswith("/login/?next=")
    if response.status_code in {403, 404} or to_login:
        wrote = any(query["sql"].startswith(("INSERT", "UPDATE", "DELETE")) for query in queries)
        return "refused, but wrote" if wrote else "refused"
    return "allowed" if response.status_code < 400 else f"status {response.status_code}"


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.name)
@pytest.mark.slow
def test_a_route_serves_only_those_it_should(db, route):
    table = Table(route.game)
    clients = clients_at(table)
    url = reverse(route.name, args=route.arguments(table))
    post, query = (part(table) if callable(part) else part for part in (route.post, route.query))
    verdicts = {}
    for who, client in clients.items():
        with transaction.atomic(), CaptureQueriesContext(connection) as queries:
            if post is None:
                response = client.get(url, query)
            else:
                response = client.post(url, post, query_params=query)
            verdicts[who] = verdict(response, queries)
            transaction.set_rollback(True)
    assert verdicts == {who: "allowed" if who in route.allowed else "refused" for who in clients}
