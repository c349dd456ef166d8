import pytest
from django.urls import reverse

from characters.drafts import wizard
from characters.models import Draft
from rules.engine.dice import RandomDice
from rules.engine.journal import Journal
from tests.house.desk import copying, editing, press


def walk(draft, dice, until, choice=None):
    while not (prompt := wizard.replay(draft).prompt).key.endswith(until):
        wizard.answer(draft, prompt.key, prompt.improvise(dice), dice)
    if choice:
        wizard.answer(draft, prompt.key, {"choice": choice}, dice)


def begun(table):
    table.campaign.ruleset.refresh_from_db()
    return wizard.begin(table.player.user, table.campaign.ruleset, "create", RandomDice(1))


def fresh(draft):
    return Draft.objects.get(pk=draft.pk)


@pytest.fixture
def lamplighter(classic_table):
    """A draft in the first term of a house career."""
    classic_table.set_options(mishaps=True)
    easy = {"qualification.target": "-9", "survival.target": "-9"}
    copying(classic_table, "career", "navy").save(easy, name="Lamplighter")
    draft, dice = begun(classic_table), RandomDice(1)
    walk(draft, dice, "term-1/career", "lamplighter")
    walk(draft, dice, "term-1/survival")
    return draft


GUTTED = {"ranks#": "1", "commission#": "0", "advancement#": "0", "qualification.target": "30"}


@pytest.mark.parametrize("change", ["edit", "hide", "delete"])
def test_a_half_lived_life_and_a_finished_one_outlast_their_career(
    classic_table, lamplighter, change
):
    halfway = lamplighter.journal
    finished = begun(classic_table)
    finished.journal = halfway
    finished.save()
    wizard.improvise(finished, RandomDice(2))
    wizard.conclude(finished)
    sheet = finished.character.data

    if change == "edit":
        editing(classic_table, "career", "lamplighter").save(GUTTED)
    else:
        press(classic_table, change, "career", "lamplighter")

    client, draft = classic_table.player.client, fresh(lamplighter)
    assert client.get(draft.get_absolute_url()).context["prompt"].key == "term-1/survival"
    wizard.improvise(draft, RandomDice(2))
    wizard.conclude(draft)
    assert draft.character.sheet().service.careers
    assert "Lamplighter" in client.get(finished.character.get_absolute_url()).text
    assert fresh(finished).character.data == sheet


def test_a_draft_that_cannot_replay_offers_its_last_good_step(classic_table, lamplighter):
    classic_table.set(allows_rewinds=False)
    ruleset, client = classic_table.campaign.ruleset, classic_table.player.client
    ruleset.house_rows().update(data={})
    ruleset.packs.get(is_book=False).mark_changed()
    before = Journal.load(lamplighter.journal)
    lost = before.since("term-1/career")

    page = client.get(lamplighter.get_absolute_url())
    assert "The rules have changed" in page.text
    assert "Choose a career" in page.text
    assert "last good step" in client.post(reverse("draft-improvise", args=[lamplighter.pk])).text
    watched = classic_table.referee.client.get(lamplighter.get_absolute_url())
    assert "last good step" not in watched.text

    for _twice in range(2):
        page = client.post(reverse("draft-recover", args=[lamplighter.pk]), follow=True)
    assert page.context["prompt"].key == "term-1/career"
    after = Journal.load(fresh(lamplighter).journal)
    assert after.steps == before.steps[: -len(lost)]
    assert after.kept_dice == {step.key: step.dice for step in lost if step.dice} != {}
    assert fresh(lamplighter).rewinds == 0


def test_an_aspects_draft_outlasts_the_hiding_of_all_that_it_chose(table):
    draft = begun(table)
    wizard.improvise(draft, RandomDice(3))
    made = wizard.replay(draft).tale.sheet
    chosen = str(draft.journal)
    for kind in ("career", "knowledge-area"):
        slug = next(e.slug for e in table.rules if e.kind == kind and e.slug in chosen)
        assert press(table, "hide", kind, slug).startswith("Hid ")
    assert wizard.replay(fresh(draft)).tale.sheet == made
