import pytest

from rules.compendium.difference import differences
from rules.engine import writing
from rules.engine.shapes import leaves, shape_of, written
from rules.house.form import Drawing
from tests.house.desk import Form, copying, editing, refusals, rules_at, url, values_in


def as_a_browser_sends(box):
    if control := box.control:
        if control.field.widget == "choice":
            assert control.value in [option.value for option in control.options], box.path
        newline = "\r\n" if getattr(control.field, "long", False) else ""
        return {box.path: control.value.replace("\n", newline)}
    sent = {f"{box.path}#": str(len(box.boxes))}
    for inner in box.boxes + box.more:
        sent |= as_a_browser_sends(inner)
    return sent


def test_every_entry_of_the_book_comes_back_from_its_form_unchanged(any_table):
    rules = any_table.rules
    for entry in rules:
        kind, shape = type(entry), shape_of(type(entry))
        manuscript = writing.manuscript_of(shape, written(entry))
        sent = as_a_browser_sends(Drawing(any_table.game, rules, {}).box(shape, manuscript))
        back = writing.read_entry(kind, entry.slug, writing.gather(shape, sent))
        assert back == entry.model_copy(update={"origin": "house"})


def test_every_kind_has_a_page_that_gives_back_its_fullest_entry(any_table):
    client = any_table.referee.client
    for kind in any_table.game.kinds:
        shape = shape_of(kind)

        def variety(entry, shape=shape):
            return len({leaf for _path, leaf, _value in leaves(shape, written(entry))})

        assert writing.blank(shape)["name"] == ""
        if entry := max(any_table.rules.all(kind), key=variety, default=None):
            page = client.get(url(any_table, "house-edit", kind.kind, entry.slug))
            back = writing.read_entry(kind, entry.slug, writing.gather(shape, values_in(page)))
            assert differences(any_table.rules, entry, back) == []


def test_saving_an_untouched_form_makes_no_house_rule(classic_table):
    editing(classic_table, "career", "navy").save()
    assert not classic_table.campaign.ruleset.house_rows().exists()


def test_rows_are_added_moved_and_removed_without_losing_what_was_typed(classic_table):
    form = Form(classic_table, "house-new", "career")
    form.send({"name": "Lamplighter", "ranks.0.title": "Wick"}, rearrange="add:ranks")
    form.send({"ranks.1.title": "Spark"}, rearrange="raise:ranks.1")
    assert (form.values["ranks.0.title"], form.values["ranks.1.title"]) == ("Spark", "Wick")
    form.send(rearrange="remove:ranks.0")
    form.send(rearrange="add:commission")
    assert (form.values["name"], form.values["ranks.0.title"]) == ("Lamplighter", "Wick")
    assert "ranks.1.title" not in form.values
    assert "commission.target" in form.values
    form.send(rearrange="remove:commission")
    assert "commission.target" not in form.values


@pytest.mark.parametrize(
    ("entry", "typed", "place", "reason"),
    [
        ("career/navy", {"cash#": "5"}, "cash", "No row covers 6 on 1d6."),
        ("career/navy", {"cash.1.low": "1"}, "cash", "overlaps"),
        ("career/navy", {"ranks.1.skill": "juggling"}, "ranks.1.skill", "no skill called Juggling"),
        ("career/navy", {"service_skills.0.skill": ""}, "service_skills.0", "either a skill or"),
        ("career/navy", {"survival.target": "six"}, "survival.target", "whole number"),
        ("career/navy", {"ranks#": "0"}, "ranks", "from 1 to 1,000 rows"),
        ("career/navy", {"name": " "}, "name", "cannot be blank"),
        ("weapon/dagger", {"damage": "lots"}, "damage", "type a number or dice"),
        ("weapon/dagger", {"price": "nan"}, "price", "a number like 2.5"),
        ("skill/gun-combat", {"specialities.0": "gun-combat"}, "specialities.0", "in a circle"),
    ],
)
def test_a_broken_entry_is_refused_at_its_field_and_kept(
    classic_table, entry, typed, place, reason
):
    form = editing(classic_table, *entry.split("/"))
    response = form.send(typed, description="Long labour.")
    assert response.status_code == 422
    assert list(refusals(response)) == [place]
    assert reason in refusals(response)[place]
    assert form.values["description"] == "Long labour."
    assert all(form.values[name] == text.strip() for name, text in typed.items())
    assert not classic_table.campaign.ruleset.house_rows().exists()


def test_a_name_in_use_is_refused_but_a_double_click_is_not(classic_table):
    form = copying(classic_table, "weapon", "dagger")
    assert "already" in refusals(form.send(name="dagger"))["name"]
    form.save(name="Bodkin")
    form.save(name="Bodkin")
    assert classic_table.campaign.ruleset.house_rows().count() == 1


def test_names_in_any_script_get_entries_of_their_own(table):
    for name in ("Смелый", "勇敢"):
        Form(table, "house-new", "trait").save(name=name, description="Brave.")
    assert {entry.name for entry in rules_at(table).packs[1].entries["trait"].values()} == {
        "Смелый",
        "勇敢",
    }


def test_a_form_that_claims_endless_rows_is_refused(classic_table):
    address = url(classic_table, "house-new", "random-table")
    response = classic_table.referee.client.post(address, {"rows#": "9999"})
    assert response.status_code == 422
    assert "9,000 boxes" in response.text
