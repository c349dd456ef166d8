"""What every view needs: a page and its htmx fragment share one view and one template."""

import re
from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header, url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event
from django_htmx.middleware import HtmxDetails

from marchen.accounts.models import User

REFUSED = 422


class Request(HttpRequest):
    """A request that has passed the login middleware."""

    user: User
    htmx: HtmxDetails
    began: float


def page(
    request: Request,
    template: str,
    context: Mapping[str, Any],
    *,
    part: str = "content",
    refused: bool = False,
) -> HttpResponse:
    """The whole page, or for htmx only the named partial of it."""
    name = f"{template}#{part}" if request.htmx else template
    return render(request, name, context, status=REFUSED if refused else 200)


def go(request: Request, url: str) -> HttpResponse:
    """Leave for another page, even from inside a fragment."""
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)


def done(request: Request, url: str, message: str = "") -> HttpResponse:
    """The end of a small action: htmx stays and refreshes what is live; a form goes to `url`."""
    if request.htmx:
        return trigger_client_event(HttpResponse(status=204), "done", {"message": message})
    if message:
        messages.success(request, message)
    return redirect(url)


def download(content: bytes | str, filename: str, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(True, " ".join(filename.split())) or "attachment"
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})


def came_from(request: HttpRequest) -> str:
    url = request.headers.get("Referer", "")
    return url if url_has_allowed_host_and_scheme(url, {request.get_host()}) else "/"


def public_address(request: HttpRequest, path: str) -> str:
    """A link to hand to someone else."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


def whole_number(raw: str | None, default: int = 0) -> int:
    """An id or a cursor from a query or a hidden field, within what a database can compare."""
    return int(raw) if raw and re.fullmatch(r"[0-9]{1,9}", raw) else default
