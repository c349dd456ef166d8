from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.http import Http404

from campaigns.models import Member
from marchen.accounts.models import User
from marchen.web.prepared import Prepared


def test_a_prepared_query_is_built_once_and_answers_for_each_argument(table):
    built = []

    @Prepared
    def with_role(campaign_id, role):
        built.append(role)
        return Member.objects.filter(campaign=campaign_id, role=role).select_related("user")

    assert [m.user for m in with_role(table.campaign.pk, "referee")] == [table.referee.user]
    assert len(with_role(table.campaign.pk, "player")) == 2
    assert with_role.first(table.campaign.pk + 1, "player") is None
    assert len(built) == 1


def test_wildcards_in_an_argument_stay_text(db):
    named = Prepared(lambda part: User.objects.filter(name__contains=part))
    wanted, _ = (User.objects.create_user(name) for name in ("a_b", "axb"))
    assert named("a_b") == [wanted]
    assert named("%") == []


@pytest.mark.parametrize("pk", [0, 2**31, 2**63, 10**40])
def test_no_id_is_too_large_to_be_not_found(db, pk):
    with pytest.raises(Http404):
        Prepared(lambda pk: User.objects.filter(pk=pk)).or_404(pk)


def test_each_thread_asks_through_its_own_connection(committed):
    by_id = Prepared(lambda pk: User.objects.filter(pk=pk))
    user = User.objects.create_user("Ann")
    assert by_id(user.pk) == [user]

    def ask():
        try:
            return by_id(user.pk)
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as threads:
        assert threads.submit(ask).result() == [user]
