import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from rules.house import packs
from tests.house.desk import Form, copying, editing, offered, press, rules_at, url, values_in
from tests.support.tables import Table

GOAL = {"kind": "goal", "slug": "go-home", "name": "Go Home", "data": {"description": "At last."}}
FIRST_VERSION = {"format": "marchen-pack", "version": 1, "game": "aspects", "entries": [GOAL]}


def exported(table):
    return table.referee.client.get(url(table, "house-export")).content


def upload(table, content):
    content = json.dumps(content).encode() if isinstance(content, dict) else content
    file = SimpleUploadedFile("pack.json", content)
    return table.referee.client.post(url(table, "house-import"), {"file": file})


def confirm(table, preview):
    return table.referee.client.post(url(table, "house-import"), values_in(preview))


def test_a_pack_carries_every_house_rule_to_another_table(classic_table):
    copying(classic_table, "skill", "admin").save(name="Knots", description="Tie “it”.\n\nTight.")
    editing(classic_table, "career", "navy").save({"ranks.0.skill": "knots"})
    press(classic_table, "hide", "career", "navy")
    press(classic_table, "hide", "weapon", "dagger")
    copying(classic_table, "skill", "admin").save(name="Regrets")
    press(classic_table, "delete", "skill", "regrets")
    other = Table("classic")

    preview = upload(other, exported(classic_table))
    assert [rule["entry"].name for rule in preview.context["listed"]] == ["Knots", "Navy", "Dagger"]
    assert not other.campaign.ruleset.house_rows().exists()
    confirm(other, preview)
    assert exported(other) == exported(classic_table)
    assert "dagger" not in offered(other, "weapon")
    assert rules_at(other).lookup("career", "navy").ranks[0].skill == "knots"
    assert "nothing that these rules do not have" in upload(other, exported(other)).text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_pack_of_the_first_version_opens(table, encoding):
    confirm(table, upload(table, json.dumps(FIRST_VERSION).encode(encoding)))
    assert "go-home" in offered(table, "goal")


def beside(**entry):
    return FIRST_VERSION | {"entries": [GOAL, GOAL | {"slug": "other"} | entry]}


LAW = {"description": "Harsh.", "difficulty": "dire"}
BAD_PACKS = {
    "damaged at line 2": b'{\n"format"',
    "not a pack of house rules": b"[" * 100_000,
    "not a pack of house": b"\xff\xfe\xfd",
    "not a pack of": beside(name="\ud800"),
    "1,000 entries and 2 MB": b" " * 2_000_001,
    "1,000 entries and": FIRST_VERSION | {"entries": [GOAL] * 1001},
    "packs of version 1": FIRST_VERSION | {"version": 2},
    "for Märchen Classic": FIRST_VERSION | {"game": "classic"},
    "The pack is damaged": FIRST_VERSION | {"entries": [7]},
    "Go Home twice": beside(slug="go-home"),
    "no kind of entry called": beside(kind="starship"),
    "Go Home: These rules have no difficulty called Dire": beside(kind="law-level", data=LAW),
    "can hold 4,000 characters": beside(
        kind="ruling", data={"description": "So.", "reason": "x" * 4001}
    ),
    "the book does not have": FIRST_VERSION | {"hides": [{"kind": "goal", "slug": "nap"}]},
}


def test_a_bad_pack_is_refused_whole_with_the_reason(table):
    for reason, content in BAD_PACKS.items():
        assert reason in upload(table, content).context["error"]
    forged = {"pack": json.dumps(beside(kind="law-level", data=LAW))}
    forged["revision"] = table.campaign.ruleset.revision
    assert table.referee.client.post(url(table, "house-import"), forged).status_code == 422
    assert not table.campaign.ruleset.house_rows().exists()


def test_a_preview_that_the_rules_have_outrun_is_shown_again(table):
    preview = upload(table, FIRST_VERSION)
    Form(table, "house-new", "goal").save(name="Go Home", description="Our own way.")
    again = confirm(table, preview)
    assert "This replaces your own version" in again.text
    assert rules_at(table).lookup("goal", "go-home").description == "Our own way."


def test_house_rules_never_outgrow_a_pack(table, monkeypatch):
    monkeypatch.setattr(packs, "MOST_ENTRIES", 1)
    form = Form(table, "house-new", "goal")
    form.save(name="Go Home", description="At last.")
    assert "house rules can come to" in form.send(name="Go Away", description="At once.").text
