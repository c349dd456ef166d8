"""How often one person, or one address, may ask for something. Each process counts for itself."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from marchen.web.errors import explain


@dataclass(frozen=True)
class Rate:
    what: str
    most: int
    minutes: int

    def is_spent(self, asker: object) -> bool:
        seconds = self.minutes * 60
        key = f"rate:{self.most}/{seconds}:{asker}:{int(time.time() // seconds)}"
        cache.add(key, 0, 2 * seconds)
        return cache.incr(key) > self.most


VISITORS = Rate("tries to sign in, join or reset a password from one address", 60, 10)
ACTIONS = Rate("rolls and other actions", 300, 1)
HEAVY_WORK = Rate("requests to generate, import or export", 120, 1)
ARCHIVES = Rate("requests for whole campaigns and accounts", 20, 10)

HEAVY_ROUTES = frozenset(
    {
        *("draft-improvise", "generate", "npc-roll-up", "npc-batch", "flesh-out"),
        *("atlas-survey", "atlas-import", "chart-act", "chart-picture", "chart-file"),
        *("house-new", "house-edit", "house-hide", "house-offer", "house-delete", "house-restore"),
        *("house-import", "house-export", "export-log", "export-session", "export-roster"),
        *("ship-market", "ship-acquire", "ship-ask-around", "ship-jump"),
        *("import", "import-preview", "import-own", "import-own-preview"),
    }
)
ARCHIVE_ROUTES = frozenset(
    {"demo", "export-account", "export-campaign", "import-campaign", "confirm-campaign"}
)


class Throttle(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *_: Any
    ) -> HttpResponse | None:
        route = request.resolver_match.url_name if request.resolver_match else ""
        if not settings.RATE_LIMITS:
            return None
        if route in ARCHIVE_ROUTES:
            rate = ARCHIVES
        elif route in HEAVY_ROUTES:
            rate = HEAVY_WORK
        elif request.method == "POST":
            rate = ACTIONS if request.user.is_authenticated else VISITORS
        else:
            return None
        if not rate.is_spent(request.user.pk or request.META.get("REMOTE_ADDR")):
            return None
        period = "a minute" if rate.minutes == 1 else f"in {rate.minutes} minutes"
        response = explain(
            request, 429, f"The limit is {rate.most} {rate.what} {period}. Wait a little."
        )
        response["Retry-After"] = rate.minutes * 60
        return response
