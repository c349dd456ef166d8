"""Queries that every roll or table page makes, compiled once.

Django takes several times longer to build a small query than the database takes to answer it.
"""

from collections.abc import Callable
from copy import copy
from datetime import datetime
from functools import cache
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, QuerySet
from django.http import Http404

Row = TypeVar("Row")
Argument = int | str | datetime | None


class _Slot(Expression):
    """Stands among a query's parameters for an argument that is not known yet."""

    def __init__(self, position: int) -> None:
        super().__init__(output_field=Field())
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


class Prepared(Generic[Row]):
    """Decorates a function that makes a queryset. Calling it then gives the rows.

    The function runs once, on stand-ins. It may compare columns with its arguments and do nothing
    else with them, and it may read nothing that changes, such as the time.
    """

    def __init__(self, make: Callable[..., QuerySet[Any, Row]]) -> None:
        self._make = make
        self._compiled = cache(self._compile)

    def _compile(self, arguments: int) -> tuple[QuerySet[Any, Row], Any, str, tuple[Any, ...]]:
        queryset = self._make(*(_Slot(position) for position in range(arguments)))
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        return queryset, compiler, sql, tuple(parameters)

    def __call__(self, *arguments: Argument) -> list[Row]:
        queryset, compiled, sql, parameters = self._compiled(len(arguments))
        connection = connections[DEFAULT_DB_ALIAS]
        given = [
            connection.ops.adapt_datetimefield_value(each) if isinstance(each, datetime) else each
            for each in arguments
        ]
        filled = [given[p.position] if isinstance(p, _Slot) else p for p in parameters]
        # The compiler knows how to read the rows, but a connection belongs to one thread.
        compiler = copy(compiled)
        compiler.connection = connection
        compiler.as_sql = lambda: (sql, filled)
        rows = queryset.all()
        vars(rows.query)["get_compiler"] = lambda *_, **__: compiler
        return list(rows)

    def first(self, *arguments: Argument) -> Row | None:
        return next(iter(self(*arguments)), None)

    def or_404(self, *arguments: Argument) -> Row:
        # An id from an address can be too long for the database to take at all.
        if not any(isinstance(each, int) and abs(each) >= 2**63 for each in arguments):
            for row in self(*arguments):
                return row
        raise Http404
