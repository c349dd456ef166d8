from django.contrib import messages
from django.http import HttpResponse

from campaigns.experience import awarding
from campaigns.frame import frame
from campaigns.models import Member
from campaigns.permissions import for_referees
from marchen.web.forms import Controls
from marchen.web.pages import Request, go, page, whole_number
from rules.engine.errors import RuleError


@for_referees
def experience(request: Request, member: Member) -> HttpResponse:
    """Any post but the one that awards asks for the totals."""
    typed, error, awards = request.POST.dict(), None, []
    since, through = whole_number(typed.get("since")), whole_number(typed.get("through"))
    proposal = awarding.Proposal(member.campaign, through)
    try:
        awards = proposal.awards(typed)
        if "award" in typed:
            awarding.award(member, typed, since, through)
            messages.success(request, "Awarded. It is in the log, and on the heroes’ sheets.")
            return go(request, member.campaign.get_absolute_url())
    except RuleError as refusal:
        error = refusal
    controls = Controls.of(proposal.fields(), typed=typed, error=error)
    context = frame(member, "experience", proposal=proposal, awards=awards, controls=controls)
    context["most"] = awarding.MOST_CARDS
    return page(request, "experience/award.html", context, part="totals", refused=bool(error))
