import json
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from campaigns.imports import importing
from campaigns.imports.models import Upload
from campaigns.roster.npcs import add_npc
from characters.models import Character
from marchen.cli import main
from rules.engine.errors import RuleError
from rules.formats import own
from rules.games.classic.game import GAME
from rules.games.classic.skills.kinds import Skill
from rules.models import Ruleset
from tests.imports.files import BLOCK, ROWS, as_csv, as_xlsx
from tests.imports.test_json import JUGGLING
from tests.support.races import race
from tests.support.tables import Table, client_of, sheet_of

SECTOR = "Hex\tName\tUWP\n0101\tHalvard\tB564500-B\n"
JUGGLER = own.write(
    [
        own.Portable(
            GAME, GAME.sheet(name="Jo", skills={"juggling": 2}), [JUGGLING], {"grunts": True}
        )
    ]
)


def send(member, url, content):
    if isinstance(content, bytes):
        return member.client.post(
            url, {"file": SimpleUploadedFile("any.txt", content)}, follow=True
        )
    return member.client.post(url, {"text": content}, follow=True)


def confirm(member, preview, **more):
    keys = [each.key for each in preview.context["candidates"]]
    return member.client.post(
        preview.request["PATH_INFO"], {"character": keys, **more}, follow=True
    )


def test_a_preview_makes_nobody_and_confirming_twice_makes_hidden_npcs_once(classic_table):
    table = classic_table
    preview = send(table.referee, table.url("import"), as_xlsx(ROWS))
    assert "Zoë Müller" in preview.text
    assert not table.campaign.npcs().exists()
    assert "Imported 2 NPCs" in confirm(table.referee, preview).text
    assert "imported already" in confirm(table.referee, preview).text
    assert [seat.hidden for seat in table.campaign.npcs()] == [True, True]
    assert bytes(Upload.objects.get().content) == b""
    assert "Zoë" not in table.player.client.get(table.url("roster")).text + table.log_of(
        table.player
    )


def test_only_those_ticked_are_imported(classic_table):
    preview = send(classic_table.referee, classic_table.url("import"), as_csv())
    assert "Tick at least one" in confirm(classic_table.referee, preview, character=[]).text
    confirm(classic_table.referee, preview, character=["1-3"])
    assert [str(seat) for seat in classic_table.campaign.npcs()] == ["Tomas O’Hara"]


def test_a_failure_part_way_imports_nobody_and_can_be_tried_again(classic_table, monkeypatch):
    def add_only_one(campaign, *args, **keywords):
        if campaign.npcs().exists():
            raise RuleError("No room.")
        return add_npc(campaign, *args, **keywords)

    preview = send(classic_table.referee, classic_table.url("import"), as_csv())
    with monkeypatch.context() as patch:
        patch.setattr(importing, "add_npc", add_only_one)
        assert "No room." in confirm(classic_table.referee, preview).text
    assert classic_table.campaign.npcs().count() == 0
    confirm(classic_table.referee, preview)
    assert classic_table.campaign.npcs().count() == 2


def test_two_confirmations_at_once_import_once(committed):
    table = Table("classic")
    url = send(table.referee, table.url("import"), BLOCK).request["PATH_INFO"]
    clients = [client_of(table.referee.user) for _ in range(2)]
    answers = race(*(lambda c=c: c.post(url, {"character": "0-1"}).status_code for c in clients))
    assert (answers, table.campaign.npcs().count()) == ([302, 302], 1)


def test_a_player_imports_heroes_who_wait_for_approval_and_never_npcs(classic_table):
    table = classic_table
    table.set(requires_approval=True)
    preview = send(table.player, table.url("import"), "name,upp,secret\nAsh,777777,Is the heir")
    confirm(table.player, preview, **{"as": "npcs"})
    ash = Character.objects.get(name="Ash")
    assert (ash.owner, ash.seat.approved) == (table.player.user, False)
    assert "heir" not in json.dumps(ash.data)
    assert ash.private_notes.get().text == "Secret notes: Is the heir"


def test_too_many_heroes_are_refused(table):
    preview = send(table.player, table.url("import"), "name\n" + "Ash\n" * 21)
    assert "At most 20 heroes" in confirm(table.player, preview).text


def test_house_entries_come_to_a_campaign_hidden(classic_table):
    table = classic_table
    confirm(table.referee, send(table.referee, table.url("import"), JUGGLER), **{"as": "heroes"})
    table.campaign.ruleset.refresh_from_db()
    assert Character.objects.get(name="Jo").owner == table.referee.user
    assert table.rules.find(Skill, "juggling") == JUGGLING
    assert JUGGLING not in table.rules.all(Skill)
    assert not table.rules.options.grunts


def test_a_character_of_my_own_keeps_its_options_and_house_entries(table):
    sheet_page = confirm(table.player, send(table.player, reverse("import-own"), JUGGLER))
    jo = Character.objects.get(name="Jo")
    assert "Fire Juggling" in sheet_page.text
    assert (jo.ruleset.is_default, jo.rules.options.grunts) == (False, True)


def test_a_character_of_another_game_or_of_one_turned_off_is_refused(table):
    refused = confirm(table.referee, send(table.referee, table.url("import"), BLOCK))
    assert "this campaign plays" in refused.context["error"]
    Ruleset.objects.filter(slug="classic").update(turned_off=True)
    refused = confirm(table.player, send(table.player, reverse("import-own"), BLOCK))
    assert "turned off" in refused.context["error"]
    assert not Character.objects.filter(name__contains="Ilse").exists()


def test_an_exported_roster_comes_back(any_table):
    table, filed = any_table, {"face": "- Tall\nand grey", "secret": "=1+1", "faction": "'Guild"}
    went = add_npc(table.campaign, sheet_of(table.game.slug, "Wen", 3), "Made", tags=["a"], **filed)
    preview = send(
        table.referee,
        table.url("import"),
        table.referee.client.get(table.url("export-roster")).content,
    )
    assert preview.context["problems"] == []
    confirm(table.referee, preview)
    came = table.campaign.npcs().exclude(pk=went.pk).get()
    before, after = (
        table.game.layout.digest(table.rules, s.character.sheet()) for s in (went, came)
    )
    for part in ("name", "age", "scores", "skills"):
        assert after[part] == before[part]
    assert came.character.sheet().story == went.character.sheet().story
    assert {name: getattr(came.dossier, name) for name in [*filed, "tags"]} == filed | {"tags": "a"}


def test_a_faction_too_long_for_the_roster_joins_the_secret_notes(table):
    confirm(
        table.referee, send(table.referee, table.url("import"), f"name,faction\nAsh,{'x' * 61}")
    )
    assert table.campaign.npcs().get().dossier.secret == f"Faction: {'x' * 61}"


def test_a_refused_paste_stays_in_its_box(table):
    refused = send(table.player, table.url("import"), "Once upon a time")
    assert refused.status_code == 422
    assert "Once upon a time</textarea>" in refused.text


def test_sectors_and_archives_are_sent_to_their_own_pages(classic_table, tmp_path, capsys):
    table, url = classic_table, classic_table.url("import")
    assert table.url("atlas-import") in send(table.referee, url, SECTOR).text
    archive = table.referee.client.get(table.url("export-campaign")).content
    assert reverse("import-campaign") in send(table.referee, url, archive).text
    assert not Upload.objects.exists()
    assert {each["name"] for each in printed(archive, tmp_path, capsys)["characters"]} == {
        *("Jorinde", "Joringel")
    }


def test_uploads_are_few_and_last_a_day(table):
    urls = [
        send(table.player, table.url("import"), "name\nAsh").request["PATH_INFO"] for _ in "123456"
    ]
    assert [table.player.client.get(url).status_code for url in urls[:2]] == [404, 200]
    Upload.objects.update(created=timezone.now() - timedelta(hours=25))
    assert table.player.client.get(urls[-1]).status_code == 404


def printed(content, tmp_path, capsys):
    (tmp_path / "file").write_bytes(content)
    main(["read", str(tmp_path / "file"), "--json"])
    return json.loads(capsys.readouterr().out)


def test_the_command_prints_characters_worlds_and_problems_without_a_database(tmp_path, capsys):
    found = printed(b"name,upp,age\nAsh,87654,30", tmp_path, capsys)
    assert [(c["name"], c["upp"], c["age"]) for c in found["characters"]] == [("Ash", "087654", 30)]
    assert [(p["line"], "leading zero" in p["message"]) for p in found["problems"]] == [(2, True)]
    main(["read", str(tmp_path / "file")])
    assert "Line 2: Ash" in capsys.readouterr().out
    assert printed(SECTOR.encode(), tmp_path, capsys)["worlds"][0]["uwp"] == "B564500-B"


@pytest.mark.parametrize("name", ["absent", "prose", "."])
def test_the_command_exits_2_with_one_line_for_what_it_cannot_read(name, tmp_path, capsys):
    (tmp_path / "prose").write_text("Once upon a time")
    with pytest.raises(SystemExit, match="2"):
        main(["read", str(tmp_path / name), "--json"])
    out, err = capsys.readouterr()
    assert (out, len(err.splitlines())) == ("", 1)


def test_the_page_explains_only_the_formats_of_the_campaigns_game(table, classic_table):
    pages = [each.player.client.get(each.url("import")).text for each in (table, classic_table)]
    assert ["Twodsix" in page for page in pages] == [False, True]
    assert "Twodsix" in table.player.client.get(reverse("import-own")).text


def test_the_first_row_that_the_page_offers_reads_without_a_problem(any_table):
    url = any_table.url("import")
    headings = any_table.referee.client.get(url).context["headings"]
    preview = send(any_table.referee, url, ", ".join(headings) + "\nOld Mab, 70")
    assert [each.arrival.name for each in preview.context["candidates"]] == ["Old Mab"]
    assert not [problem for problem in preview.context["problems"] if problem.line == 1]


def test_a_file_of_another_game_says_how_to_go_on(table):
    assert "paste a roster" in send(table.referee, table.url("import"), BLOCK).text
