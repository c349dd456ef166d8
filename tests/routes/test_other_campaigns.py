"""A referee of one campaign, armed with the ids of another."""

import pytest
from django.db import transaction
from django.urls import get_resolver, reverse

from marchen.backups.copying import stored_models
from tests.routes.test_access import ROUTES
from tests.support.tables import Table

OUTSIDE_ANY_CAMPAIGN = {"auth", "contenttypes", "sessions", "rules", "axes", "admin"}


def keys_by_model():
    models = (m for m in stored_models() if m._meta.app_label not in OUTSIDE_ANY_CAMPAIGN)
    return {model: set(model._base_manager.values_list("pk", flat=True)) for model in models}


def rows_and_referrers(keys):
    """These rows as they stand, and every row that points at one of them."""
    found = {}
    for model in keys:
        pointing = [f for f in model._meta.concrete_fields if f.related_model in keys]
        found[model] = [
            row
            for row in model._base_manager.order_by("pk").values()
            if row[model._meta.pk.attname] in keys[model]
            or any(row[field.attname] in keys[field.related_model] for field in pointing)
        ]
    return found


def arranged(route):
    table = Table(route.game)
    arguments = route.arguments(table)
    post, query = (part(table) if callable(part) else part for part in (route.post, route.query))
    return table, arguments, post, query


def parameters(route):
    return next(iter(get_resolver().reverse_dict.getlist(route.name)), [[("", [])]])[0][0][1]


def has_ids_in_its_url(route):
    return any(name.endswith("_id") for name in parameters(route)[1:])


def takes_ids(route):
    """Other routes take only the campaign's own id, which the stranger of `test_access` tries."""
    takes_more = has_ids_in_its_url(route) or callable(route.post) or callable(route.query)
    return parameters(route)[:1] == ["campaign_id"] and takes_more


@pytest.mark.parametrize("route", list(filter(takes_ids, ROUTES)), ids=lambda route: route.name)
@pytest.mark.slow
def test_ids_from_another_campaign_reach_nothing_there(db, route):
    _, their_arguments, their_post, their_query = arranged(route)
    keys = keys_by_model()
    ours, our_arguments, our_post, our_query = arranged(route)
    client = (ours.referee if "referee" in route.allowed else ours.player).client
    before = rows_and_referrers(keys)

    def status(arguments, post, query):
        url = reverse(route.name, args=arguments)
        with transaction.atomic():
            sent = (
                client.get(url, query)
                if post is None
                else client.post(url, post, query_params=query)
            )
            assert rows_and_referrers(keys) == before
            transaction.set_rollback(True)
        return sent.status_code

    assert status(our_arguments, their_post, their_query) < 500
    if has_ids_in_its_url(route) and their_arguments[1:] != our_arguments[1:]:
        assert status([ours.campaign.pk, *their_arguments[1:]], our_post, our_query) == 404
