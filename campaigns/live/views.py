import re

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from campaigns.live import feed
from campaigns.log.audience import may_read
from campaigns.models import Member
from campaigns.permissions import for_members
from marchen.web.pages import Request, whole_number

GRANT = "marchen.grant"
LONGEST_CATCH_UP = 900
"""A page that is further behind than this many entries loads afresh instead."""

_SECONDS = re.compile(r"[0-9]{1,12}(\.[0-9]{1,9})?")


@for_members
@require_safe
def stream(request: Request, member: Member) -> HttpResponse:
    """Decides who may listen. `marchen.asgi` finds the grant and holds the stream open."""
    last = member.campaign.last_number
    cursor = whole_number(request.headers.get("Last-Event-ID") or request.GET.get("after"), last)
    moment = request.GET.get("drawn", "")
    drawn = float(moment) if _SECONDS.fullmatch(moment) else None
    grant = feed.Grant(member.campaign_id, member.pk, member.user_id, member.role, cursor, drawn)
    body = b""
    if not 0 <= last - cursor <= LONGEST_CATCH_UP:
        body = feed.event("reload")
    elif "asgi.scope" in request.META:
        request.META["asgi.scope"][GRANT] = grant
    else:
        # Under a plain WSGI server each request gets what is new, and the page asks again.
        cards = feed.card_events(member.campaign_id, cursor)
        body = b"".join(card.payload for card in cards if may_read(grant.tokens, card.readers))
    headers = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}
    return HttpResponse(body, "text/event-stream", headers=headers)
