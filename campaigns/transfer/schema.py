"""The carried models as an archive's tables, and which of their rows are a campaign's."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from django.apps import apps
from django.db.models import Field, FileField, Model, QuerySet

from campaigns.models import Campaign
from campaigns.transfer.references import Renumber, is_submission_key, reference_in
from campaigns.transfer.register import CARRIED, ONLY_FIELDS, PEOPLE


@dataclass(frozen=True)
class Reference:
    field: "Field[Any, Any]"
    target: str
    renumber: Renumber


@dataclass(frozen=True)
class Table:
    name: str

    @cached_property
    def model(self) -> type[Model]:
        return apps.get_model(self.name)

    @cached_property
    def fields(self) -> "dict[str, Field[Any, Any]]":
        """By name, and without the id."""
        only = ONLY_FIELDS.get(self.name)
        return {
            field.name: field
            for field in self.model._meta.concrete_fields
            if not (field.primary_key or is_submission_key(field))
            and (only is None or field.name in only)
        }

    @cached_property
    def references(self) -> list[Reference]:
        found = ((field, reference_in(field)) for field in self.fields.values())
        return [Reference(field, *reference) for field, reference in found if reference]

    @cached_property
    def foreign_keys(self) -> list[Reference]:
        return [each for each in self.references if each.field.is_relation]

    @cached_property
    def uploads(self) -> list[str]:
        return [name for name, field in self.fields.items() if isinstance(field, FileField)]

    def rows_of(self, campaign: Campaign) -> "QuerySet[Any]":
        """Followed up through the first foreign key that cannot be empty."""
        rows: QuerySet[Any] = self.model._base_manager.order_by("pk")
        roots: dict[str, dict[str, Any]] = {
            "rules.ruleset": {"pk": campaign.ruleset_id},
            "rules.pack": {"rulesets": campaign.ruleset_id, "is_book": False},
            "characters.character": {"seat__campaign": campaign.pk},
        }
        if self.name in roots:
            return rows.filter(**roots[self.name])
        parent = next(k for k in self.foreign_keys if not k.field.null and k.target != PEOPLE)
        parents = tables()[parent.target].rows_of(campaign)
        return rows.filter(**{f"{parent.field.name}__in": parents})


@cache
def tables() -> dict[str, Table]:
    """Each after all the tables that it cannot do without, and if possible all that it names."""
    waiting = [Table(name) for name in CARRIED]
    placed: dict[str, Table] = {}

    def lacks(table: Table) -> tuple[bool, bool]:
        missing = [r for r in table.references if r.target not in {*placed, table.name}]
        return any(not reference.field.null for reference in missing), bool(missing)

    while waiting:
        waiting.remove(table := min(waiting, key=lacks))
        placed[table.name] = table
    return placed
