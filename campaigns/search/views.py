from django.http import HttpResponse
from django.views.decorators.http import require_safe

from campaigns.frame import frame
from campaigns.models import Member
from campaigns.permissions import for_members
from campaigns.search import finding
from marchen.web.pages import Request, page
from rules.compendium.search import offered_in, respelt
from rules.engine.fields import plain_text


@require_safe
@for_members
def search(request: Request, member: Member) -> HttpResponse:
    query = plain_text(request.GET.get("q", ""))[: finding.LONGEST_QUERY].strip()
    findings = list(finding.everything(member, query))
    context = frame(
        member,
        "search",
        query=query,
        longest=finding.LONGEST_QUERY,
        findings=findings,
        respelt=respelt(offered_in(member.campaign.ruleset), query)
        if query and not findings
        else "",
    )
    part = "found" if "q" in request.GET else "content"
    return page(request, "campaigns/search.html", context, part=part)
