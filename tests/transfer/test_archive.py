import json
import zipfile
from io import BytesIO, StringIO
from pathlib import Path

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db.models import FileField
from django.urls import reverse
from PIL import Image

from campaigns.calls import scenes
from campaigns.company import fellows, treasury
from campaigns.demo import build_demo
from campaigns.journal import notes
from campaigns.journal.models import Webhook
from campaigns.log.audience import EVERYONE, Audience
from campaigns.membership import joining
from campaigns.models import Campaign
from campaigns.roster.npcs import add_npc
from campaigns.transfer import importing
from campaigns.transfer.models import Arrival
from campaigns.transfer.packing import pack
from campaigns.transfer.register import CARRIED, PEOPLE
from characters import revisions
from characters.drafts import wizard
from marchen.accounts.models import User
from marchen.web.images import checked_image
from rules.engine.dice import RandomDice
from rules.engine.entries import Ruling
from rules.formats import archive
from rules.games.registry import GAMES
from rules.rulebooks import rulebook_of
from rules.rulesets import save_house_entries
from tests.support.files import picture
from tests.support.races import race
from tests.support.tables import Table, UserFactory, client_of, sheet_of
from tests.transfer.moving import arrived, exported, upload

RELEASED = sorted((Path(__file__).parent / "archives").glob("*.zip"))
MADE_AFRESH = {
    *(f"rules.{model}.{field}" for model in ("ruleset", "pack") for field in ("slug", "revision")),
    *(
        f"{PEOPLE}.{field}"
        for field in ("name", "key", "password", "is_active", "joined", "last_login")
    ),
}
RULING = Ruling(
    slug="ferries", name="Ferries", source="Ours", origin="house", description="Free.", reason="Fog"
)


def every_row():
    return {name: list(apps.get_model(name).objects.order_by("pk")) for name in CARRIED}


def added_since(before):
    return {name: rows[len(before[name]) :] for name, rows in every_row().items()}


def enrich(referee):
    """What the demo lacks: house rules, pictures, a wizard under way, a private note, an undo."""
    campaign, dice = referee.campaign, RandomDice(1)
    save_house_entries(campaign.ruleset, [RULING])
    hero = campaign.heroes()[0].character
    hero.portrait = checked_image(picture((30, 40)), 64)
    hero.save()
    hero.private_notes.create(author=referee.user, text="Owes the ferryman.")
    with revisions.changing(hero, hero.owner, "Renamed") as operation:
        operation.sheet.name = "Hans"
    revisions.undo(operation.revision, hero.owner)
    scenes.pin(referee, {"title": "The far bank"}, picture((50, 20)))
    note = notes.write_note(referee, "A map", "Here be eels.", EVERYONE)
    notes.add_picture(note, checked_image(picture((10, 60)), 64), "The river")
    wizard.improvise(wizard.begin(hero.owner, campaign.ruleset, "create", dice), dice)


def comparable(row, places):
    """A row with each id replaced by the place of its row among those of its campaign."""

    def in_json(value, path=()):
        if isinstance(value, list) and len(value) == 3 and str(value[0]).endswith("'npc']"):
            return [value[0], *(places["characters.character"].get(pk) for pk in value[1:])]
        if isinstance(value, list):
            return [in_json(each) for each in value]
        if isinstance(value, dict):
            return {key: in_json(each, key) for key, each in value.items()}
        return places["characters.character"][value] if path == "npc" and value else value

    values = {}
    for field in row._meta.concrete_fields:
        value = getattr(row, field.attname)
        if field.primary_key or f"{row._meta.label_lower}.{field.name}" in MADE_AFRESH:
            continue
        if field.is_relation:
            value = value and places[field.related_model._meta.label_lower][value]
        elif isinstance(field, FileField):
            value = Image.open(BytesIO(Path(value.path).read_bytes())).size if value else None
        elif field.name == "readers":
            value = [places[PEOPLE][int(t)] if t.isdigit() else t for t in value.split("|")]
        elif field.name == "joint_url" and value:
            _, _, pk, rest = value.split("/", 3)
            value = places["campaigns.campaign"][int(pk)], rest
        elif field.name == "key" and value.startswith("draft-"):
            value = places["characters.draft"][int(value.removeprefix("draft-"))]
        values[field.name] = in_json(value)
    return values


def all_comparable(rows):
    places = {name: {row.pk: n for n, row in enumerate(found, 1)} for name, found in rows.items()}
    return {name: [comparable(row, places) for row in found] for name, found in rows.items()}


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
@pytest.mark.slow
def test_export_then_import_loses_nothing(db, game):
    empty = every_row()
    referee = build_demo(UserFactory(), game).members.first()
    enrich(referee)
    original, before = added_since(empty), every_row()
    again = arrived(exported(referee))
    expected, found = all_comparable(original), all_comparable(added_since(before))
    for name in CARRIED:
        assert found[name] == expected[name], name
    assert rulebook_of(again.campaign.ruleset).get(Ruling, "ferries") == RULING
    assert pack(again).tables[PEOPLE][1:] == [
        {"id": n, "name": f"Demo {tree}"} for n, tree in enumerate(("Ash", "Birch", "Cedar"), 2)
    ]
    for route in ("table", "chronicle", "roster", "people", "claims", "export", "export-log"):
        assert again.client.get(reverse(route, args=[again.campaign_id])).status_code == 200


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.stem)
def test_an_archive_from_an_earlier_release_still_opens(db, path):
    referee = arrived(path.read_bytes())
    assert referee.campaign.heroes().count() >= 4
    assert "Fog lies on the river" in referee.client.get(referee.campaign.get_absolute_url()).text
    for character in referee.campaign.ruleset.characters.all():
        assert character.sheet().name == character.name
    for draft in referee.campaign.ruleset.drafts.filter(status="open"):
        run = wizard.replay(draft)
        assert run.journal.dump() == draft.journal
        assert run.prompt


def test_an_archive_holds_no_secret_and_nothing_that_its_referee_may_not_read(table):
    player, other = table.player, table.other
    table.say(player, "XYZZY plot", audience="whisper", **{f"to:{other.user_id}": "1"})
    player.client.post(table.url("correct", table.last_card().number), {"text": "XYZZY scheme"})
    table.say(player, "For the referee's ear", audience="me-and-referee")
    table.hero.private_notes.create(author=player.user, text="XYZZY diary")
    alone = Audience.of([player.user_id], "Piet")
    notes.begin(player, notes.Writing("XYZZY page", "", alone))
    shared = notes.begin(player, notes.Writing("Songs", "XYZZY first draft", alone))
    notes.revise(player, shared, notes.Writing("Songs", "A fair copy", EVERYONE), shared.version)
    Webhook.objects.create(campaign=table.campaign, hook="1", token="XYZZY")
    User.objects.update(email="XYZZY@example.org", password="XYZZY")
    table.referee.client = client_of(User.objects.get(pk=table.referee.user_id))
    token = joining.invite(table.campaign).token
    add_npc(Table().campaign, sheet_of("aspects", "XYZZY neighbour"), "Typed in")

    content = table.referee.client.get(table.url("export-campaign")).content
    with zipfile.ZipFile(BytesIO(content)) as zipped:
        text = b"".join(map(zipped.read, zipped.namelist())).decode()
        assert (
            "Passwords and e-mail addresses" in json.loads(zipped.read("manifest.json"))["left_out"]
        )
    assert "xyzzy" not in text.casefold()
    assert token not in text
    assert "For the referee's ear" in text
    assert arrived(content).campaign.notes.get().text == "A fair copy"


def test_what_points_at_a_hero_who_has_left_arrives_empty(table):
    seats = list(table.campaign.heroes())
    company = fellows.found(table.campaign, table.referee.user, name="The Eels", heroes=seats)
    treasury.receive(company, table.referee.user, 5, (), "Found")
    treasury.move(table.campaign, table.referee.user, company, seats[1], 5, (), "Wages")
    table.write(table.hero, connections={"1": {"name": "Joringel", "npc": table.other_hero.pk}})
    joining.leave(table.other)
    campaign = arrived(exported(table.referee)).campaign
    leg = campaign.transfers.first().legs.get(company=None)
    assert (leg.name, leg.seat, leg.revision) == ("Joringel", None, None)
    assert campaign.heroes().get().character.sheet().connections["1"].npc is None
    assert campaign.members.count() == 3


def test_a_field_newer_than_the_archive_takes_its_default(table):
    table.set(allows_rewinds=True)
    packed = pack(table.referee)
    for newer in ("allows_rewinds", "blurb", "created"):
        del packed.tables["campaigns.campaign"][0][newer]
    assert not arrived(archive.write(packed)).campaign.allows_rewinds


def test_a_preview_adds_nothing_and_confirming_twice_adds_one_campaign(table):
    importer = UserFactory()
    client, before = client_of(importer), every_row()
    shown = client.post(reverse("import-campaign"), upload(exported(table.referee)))
    assert "Jorinde, Joringel" in shown.text
    assert "Piet, Oona, Silas" in shown.text
    assert every_row() == before
    confirm = reverse("confirm-campaign", args=[shown.context["arrival"].pk])
    assert client.post(confirm).url == client.post(confirm).url
    assert importer.memberships.get().is_referee
    assert not Arrival.objects.get().content


def test_two_confirmations_at_once_add_one_campaign(committed):
    arrival = importing.set_down(exported(Table().referee), UserFactory())
    first, second = race(*[lambda: importing.confirm(Arrival.objects.get(pk=arrival.pk))] * 2)
    assert first == second == Campaign.objects.get(members__user=arrival.importer)


def test_a_referee_is_told_of_an_archive_too_large_to_upload(table, monkeypatch):
    monkeypatch.setattr(importing, "UPLOAD_MEGABYTES", 0)
    url = table.url("export-campaign")
    assert "marchen import_campaign" in table.referee.client.get(url).text
    assert archive.looks_like(table.referee.client.get(f"{url}?anyway").content)


def test_a_host_moves_a_campaign_from_the_command_line(table, tmp_path):
    file, said, importer = tmp_path / "salt.zip", StringIO(), UserFactory(name="Wanda")
    call_command("export_campaign", table.campaign.pk, file, stdout=said)
    call_command("import_campaign", file, "--referee", "wanda", "--preview", stdout=said)
    assert "Heroes: 2" in said.getvalue()
    assert not importer.memberships.exists()
    call_command("import_campaign", file, "--referee", "wanda", stdout=said)
    assert importer.memberships.get().campaign.name == "The Salt Road"
    with pytest.raises(CommandError, match="no such referee"):
        call_command("export_campaign", table.campaign.pk, file, "--referee", "Piet")


def test_an_archives_characters_can_be_listed_without_importing_it(table):
    listed = archive.characters_in(exported(table.referee))
    assert [each.sheet for each in listed] == [table.hero.sheet(), table.other_hero.sheet()]
