"""Answers that are worth keeping: for one request, or for as long as there is room."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from contextvars import ContextVar
from threading import Lock
from typing import Any, Generic, TypeVar

from django.http import HttpRequest, HttpResponse

T = TypeVar("T")

_this_read: ContextVar[dict[Hashable, Any] | None] = ContextVar("this_read", default=None)


def once_a_read(key: Hashable, ask: Callable[[], T]) -> T:
    """Ask once during a GET. Any other request may change the answer, so it always asks."""
    known = _this_read.get()
    if known is None:
        return ask()
    if key not in known:
        known[key] = ask()
    answer: T = known[key]
    return answer


def remember_reads(respond: Callable[[HttpRequest], HttpResponse]) -> Callable[..., HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        token = _this_read.set({} if request.method == "GET" else None)
        try:
            return respond(request)
        finally:
            _this_read.reset(token)

    return middleware


class Shelf(Generic[T]):
    """The latest things put on it, in this process. A key must name all that its value rests on."""

    def __init__(self, room: int) -> None:
        self._room = room
        self._kept: OrderedDict[Hashable, T] = OrderedDict()
        self._lock = Lock()

    def get(self, key: Hashable) -> T | None:
        return self._kept.get(key)

    def put(self, key: Hashable, value: T) -> T:
        with self._lock:
            self._kept[key] = value
            if len(self._kept) > self._room:
                self._kept.popitem(last=False)
        return value
