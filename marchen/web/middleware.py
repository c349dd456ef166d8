from collections.abc import Callable
from time import time
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import patch_vary_headers
from django.utils.deprecation import MiddlewareMixin

from marchen.web.errors import explain
from marchen.web.pages import REFUSED, Request
from rules.engine.errors import RuleError

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
    "object-src 'none'"
)


class CompressText(GZipMiddleware):
    """Fonts and images are compressed already, and gzip would hold a stream's events back."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> Any:
        kind = response.get("Content-Type", "")
        if kind.startswith(("text/html", "text/css", "text/javascript", "image/svg")):
            return super().process_response(request, response)
        return response


def note_the_time(respond: Callable[[Request], HttpResponse]) -> Callable[[Request], HttpResponse]:
    """Before the page reads anything, so that its stream can tell it of every later change."""

    def noted(request: Request) -> HttpResponse:
        request.began = time()
        return respond(request)

    return noted


class PageHeaders(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        response.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        response.setdefault("Cache-Control", "private, no-cache")
        # One address gives a page or a fragment, and the back button must not mix them up.
        patch_vary_headers(response, ["HX-Request"])
        return response


class RequireLogin(LoginRequiredMiddleware):
    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        # A redirect would replace the page, and with it whatever was being typed.
        if "HX-Request" in request.headers:
            return explain(request, 401, "You are signed out. Sign in in another tab, then retry.")
        return super().handle_no_permission(request, view_func)


class ShowRefusals(MiddlewareMixin):
    """A refusal that no form was there to show still reaches the player as a sentence."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return explain(request, REFUSED, str(error)) if isinstance(error, RuleError) else None
