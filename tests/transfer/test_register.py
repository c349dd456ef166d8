"""A new model, or a new way of holding an id, must be given a place in the archive."""

from django.apps import apps
from django.db.models import Model

from campaigns.transfer import importing
from campaigns.transfer.register import CARRIED, LEFT_OUT, PEOPLE
from campaigns.transfer.schema import tables
from marchen.asgi import MOST_BODY_MEGABYTES


def test_every_model_is_carried_or_left_out_for_a_reason():
    installed = {model._meta.label_lower for model in apps.get_models(include_auto_created=True)}
    assert sorted([*CARRIED, *LEFT_OUT]) == sorted(installed)


def test_a_carried_model_names_only_carried_ones_and_can_be_stored_after_them():
    stored = set()
    for name, table in tables().items():
        assert {each.target for each in table.references} <= set(CARRIED), name
        assert {each.target for each in table.foreign_keys if not each.field.null} <= stored, name
        stored.add(name)


def test_no_carried_model_relies_on_code_that_an_import_does_not_run():
    models = [table.model for name, table in tables().items() if name != PEOPLE]
    assert [m for m in models if m.save is not Model.save or m.clean is not Model.clean] == []


def test_the_stated_upload_limit_is_the_servers():
    assert importing.UPLOAD_MEGABYTES == MOST_BODY_MEGABYTES
