import pytest

from campaigns.membership import joining
from campaigns.roster import batches, demo, npcs
from campaigns.roster.models import Batch
from rules.engine.dice import RandomDice
from rules.engine.errors import RuleError
from rules.games.aspects.kinds import KnowledgeArea
from rules.games.registry import GAMES
from rules.rulebooks import rulebook_of
from rules.rulesets import save_house_entries
from tests.roster.cast import act, listed, npc
from tests.support.races import race
from tests.support.tables import HTMX, Table


def test_one_click_makes_one_hidden_npc_however_often_it_is_sent(any_table):
    for _ in range(2):
        response = any_table.referee.client.post(
            any_table.url("npc-roll-up"), {"key": "once"}, follow=True
        )
    (seat,) = any_table.campaign.npcs()
    assert seat.hidden
    assert seat.character.sheet().story
    assert any_table.url("table-check", seat.character_id) + "?subject=" in response.text


@pytest.mark.parametrize(
    ("slug", "typed", "subject", "bonus"),
    [
        ("aspects", {"aspects.physical": "2", "skill-1": "skills.stealth"}, "skill:stealth", 2 + 3),
        (
            "classic",
            {"scores.dexterity": "9", "skill-1": "skills.piloting"},
            "skill:piloting",
            1 + 3,
        ),
    ],
)
def test_a_quick_npc_rolls_with_the_numbers_given(db, slug, typed, subject, bonus):
    table = Table(slug)
    table.referee.client.post(table.url("npc-quick"), {"name": "Guard", "level-1": "3", **typed})
    url = table.url("table-check", table.campaign.npcs().get().character_id)
    table.referee.client.post(f"{url}?subject={subject}", {"roll": "1"})
    card = table.last_card()
    assert card.speaker == "Guard"
    assert sum(each["value"] for each in card.data["rolled"]["result"]["modifiers"]) == bonus


def test_a_refused_quick_npc_keeps_what_was_typed(table):
    typed = {"name": "Guard", "aspects.physical": "9", "face": "Bored and cold."}
    response = table.referee.client.post(table.url("npc-quick"), typed)
    assert response.status_code == 422
    assert "from -4 to 4" in response.text
    assert "Bored and cold." in response.text


def test_a_batch_is_made_to_order_a_few_at_a_time(table):
    typed = {"count": "12", "skill": "stealth", "tags": "Thief, night", "faction": "The Guild"}
    batch, dice = batches.place(table.campaign, typed), RandomDice(1)
    batches.make_some(batch, dice)
    assert 0 < batch.made <= 10
    assert f"{batch.made} of 12 NPCs" in table.referee.client.get(table.url("roster")).text
    while not batch.finished:
        batches.make_some(batch, dice)
    assert all("stealth" in seat.character.sheet().skills for seat in table.campaign.npcs())
    assert len(listed(table, batch=batch.pk, tag="thief", faction="The Guild")) == 12


def test_a_batch_is_limited_and_can_be_stopped(table):
    with pytest.raises(RuleError, match="from 1 to 500"):
        batches.place(table.campaign, {"count": "501"})
    batch = batches.place(table.campaign, {"count": "500"})
    table.referee.client.post(batch.get_absolute_url(), {"stop": ""})
    batches.make_some(batch, RandomDice(1))
    assert not table.campaign.npcs().exists()


def test_an_order_that_nobody_fits_says_so_and_stops_asking(table, monkeypatch):
    monkeypatch.setattr("rules.engine.journal.MOST_ATTEMPTS", 2)
    batch = batches.place(table.campaign, {})
    Batch.objects.update(order={"age": "1"})
    response = table.referee.client.post(batch.get_absolute_url(), headers=HTMX)
    assert "Nobody fitted that order" in response.text
    assert "hx-trigger" not in response.text


def test_nobody_is_ordered_with_a_career_at_the_starting_age(table):
    age = str(table.rules.options.starting_age)
    batch = batches.place(table.campaign, {"career": "noble", "age": age})
    with pytest.raises(RuleError, match="Ask for someone older"):
        batches.make_some(batch, RandomDice(1))


def test_two_tabs_on_one_batch_make_no_more_than_was_ordered(committed):
    table = Table()
    pk = batches.place(table.campaign, {"count": "1"}).pk
    tabs = [Batch.objects.get(pk=pk) for _ in range(2)]
    assert race(*(lambda b=b: batches.make_some(b, RandomDice(1)) for b in tabs)) == [None, None]
    assert table.campaign.npcs().count() == 1


def test_duplicates_are_numbered_hidden_and_keep_the_notes(table):
    guard = npc(table, "Guard", hidden=False, tags=["watch"], secret="Bribed.")
    third = npcs.duplicate(npcs.duplicate(guard))
    assert (third.character.name, third.hidden, third.dossier.secret) == (
        "Guard 3",
        True,
        "Bribed.",
    )
    assert listed(table, tag="watch") == ["Guard", "Guard 2", "Guard 3"]


def test_a_copy_takes_its_house_entries_and_no_links_to_another_campaign(table):
    stealth = table.rules.get(KnowledgeArea, "stealth")
    spinning = stealth.model_copy(update={"slug": "spinning", "name": "Gold Spinning"})
    save_house_entries(table.campaign.ruleset, [spinning])
    seat = npc(table, secret="Hates his name.")
    known = {"1": {"name": "Jorinde", "npc": table.hero.pk}}
    table.write(seat.character, skills={"spinning": 3}, connections=known)
    there = joining.start_campaign(table.referee.user, table.game, "Elsewhere").campaign
    for _ in range(2):
        act(table, f"copy:{there.pk}", seat, key="once")
    copy = there.npcs().get()
    assert copy.dossier.secret == "Hates his name."
    assert copy.character.sheet().connections["1"].npc is None
    assert rulebook_of(copy.character.ruleset).name(KnowledgeArea, "spinning") == "Gold Spinning"


def test_npcs_are_copied_only_to_my_own_campaigns_of_the_same_game(table):
    theirs = joining.start_campaign(table.player.user, table.game, "Theirs").campaign
    joining.join(theirs, table.referee.user, "player")
    classic = joining.start_campaign(table.referee.user, GAMES["classic"], "Stars").campaign
    for campaign in (theirs, classic):
        assert act(table, f"copy:{campaign.pk}", npc(table)).status_code == 422
        assert not campaign.npcs().exists()


def test_the_demo_has_faces_a_secret_and_ties(any_table):
    demo.dress(any_table.referee, RandomDice(1))
    assert listed(any_table, any_table.player) == ["Mother Sedge", "Reeve Aldous Crake"]
    assert "Patron, Contact +2" in any_table.player.client.get(any_table.url("connections")).text
