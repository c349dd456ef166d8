"""Errors as a sentence: a page of their own, or plain text that a script shows as a notice."""

import errno
import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from marchen.web.pages import came_from

STORAGE_FAULT = (
    "The server cannot save just now: its database is away or its disk is full. "
    "Keep this page open and try again, or tell the host."
)


def explain(request: HttpRequest, status: int, message: str) -> HttpResponse:
    if "HX-Request" in request.headers:
        return HttpResponse(message, "text/plain; charset=utf-8", status=status)
    # Without the request's context, so that this page works when the database does not.
    context = {"message": message, "back": came_from(request) if status != 400 else "/"}
    return HttpResponse(render_to_string("error.html", context), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return explain(request, 400, "That request was malformed or too large, so nothing was saved.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return explain(request, 403, str(exception) or "That is not yours to do.")


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return explain(request, 404, "There is nothing here, or nothing that you may see.")


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    is_full = isinstance(error, OSError) and error.errno in {errno.ENOSPC, errno.EFBIG}
    if is_full or isinstance(error, OperationalError | InterfaceError):
        return explain(request, 503, STORAGE_FAULT)
    return explain(request, 500, "Something went wrong on the server. Please try that again.")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return explain(request, 403, "That form had expired. Copy what you typed, reload and retry.")
