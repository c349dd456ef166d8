"""Every text field that a referee can reach, filled with what should never be trusted."""

import pytest
from django.db import connection, transaction

from campaigns.demo import build_demo
from characters.drafts import wizard
from rules.engine.conflict.protocol import Conflict
from rules.engine.dice import RandomDice
from rules.games.registry import GAMES
from tests.support.crawling import Page, crawl, forms_on
from tests.support.tables import UserFactory, client_of

MARKUP = "\"'><xss x=1>{{7|add:7}}{%x%}"
LONG = "long " * 50_000


def submit(client, form, text):
    values = {**form.values, **(form.button or {}), **dict.fromkeys(form.typed, text)}
    if form.method == "get":
        return client.get(form.action.partition("?")[0], values)
    return client.post(form.action, values)


def is_harmless(page):
    return not any(tag == "xss" or "<xss" in attributes for tag, attributes in page.tags)


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
@pytest.mark.slow
def test_hostile_text_in_any_field_is_harmless_wherever_it_shows(db, game):
    referee = UserFactory()
    campaign, client = build_demo(referee, game), client_of(referee)
    wizard.begin(referee, campaign.ruleset, "create", RandomDice(1))
    starts = (campaign.get_absolute_url(), "/")
    forms = forms_on(crawl(client, *starts, each=1))
    assert len(forms) > (30 if game.feature(Conflict) else 25)

    def refuse_long_text(execute, sql, params, many, context):
        assert not any(
            isinstance(each, str) and len(each) >= len(LONG) - 1 for each in params or ()
        )
        return execute(sql, params, many, context)

    for form in forms:
        # Django refuses a whole body past 2.5 MB, so only a few fields can be long at once.
        few = type(form)(form.action, form.method, form.values, form.typed[:8], form.button)
        for target, text in ((form, "N\0L"), (few, LONG)):
            with transaction.atomic(), connection.execute_wrapper(refuse_long_text):
                assert submit(client, target, text).status_code < 500, form.action
                transaction.set_rollback(True)

    for form in forms:
        response = submit(client, form, MARKUP)
        assert response.status_code < 500, form.action
        if response.get("Content-Type", "").startswith("text/html"):
            assert is_harmless(Page(form.action, response.text)), form.action

    pages = list(crawl(client, *starts))
    assert [page.url for page in pages if not is_harmless(page)] == []
    assert "&lt;xss x=1&gt;{{7|add:7}}" in client.get(campaign.get_absolute_url()).text
