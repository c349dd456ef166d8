from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaigns.frame import frame
from campaigns.membership import joining
from campaigns.membership.addresses import only_works_here
from campaigns.models import Invite, Member, Role
from campaigns.permissions import for_members, for_referees
from marchen.accounts.forms import NewAccountForm
from marchen.web.errors import explain
from marchen.web.pages import Request, public_address
from rules.engine.errors import RuleError


class InviteForm(forms.Form):
    role = forms.ChoiceField(label="Joins as", choices=Role.choices, initial=Role.PLAYER)
    days = forms.TypedChoiceField(
        label="Expires after",
        coerce=int,
        choices=[(1, "A day"), (joining.INVITE_DAYS, "A week"), (30, "30 days")],
        initial=joining.INVITE_DAYS,
    )


def invite_links(request: Request, member: Member) -> dict[str, object]:
    invites = Invite.objects.open().filter(campaign=member.campaign_id) if member.is_referee else []
    return {
        "links": [(i, public_address(request, i.get_absolute_url())) for i in invites],
        "only_works_here": only_works_here(public_address(request, "/")),
    }


@require_safe
@for_members
def people(request: Request, member: Member) -> HttpResponse:
    context = frame(
        member,
        "people",
        members=member.campaign.members.select_related("user"),
        roles=Role.choices,
        form=InviteForm(),
        invites=invite_links(request, member),
    )
    return render(request, "campaigns/people.html", context)


@require_POST
@for_referees
def invite(request: Request, member: Member) -> HttpResponse:
    form = InviteForm(request.POST)
    if not form.is_valid():
        raise RuleError("Choose a role and how long the link lasts.")
    joining.invite(member.campaign, **form.cleaned_data)
    return redirect("people", member.campaign_id)


@require_POST
@for_referees
def revoke(request: Request, member: Member, invite_id: int) -> HttpResponse:
    revoked = get_object_or_404(member.campaign.invites, pk=invite_id)
    revoked.revoked = True
    revoked.save(update_fields=["revoked"])
    messages.success(request, "That link no longer works.")
    return redirect("people", member.campaign_id)


@login_not_required
def join(request: HttpRequest, token: str) -> HttpResponse:
    found = Invite.objects.open().select_related("campaign__ruleset").filter(token=token).first()
    if found is None:
        return explain(request, 404, "This invite has expired or was revoked. Ask for a new one.")
    campaign, form = found.campaign, NewAccountForm(request.POST or None)
    if campaign.members.filter(user=request.user.pk or 0).exists():
        return redirect(campaign)
    if request.method == "POST":
        user = request.user if request.user.is_authenticated else form.sign_up(request)
        if user:
            joining.join(campaign, user, found.role)
            return redirect(campaign)
    context = {"invite": found, "campaign": campaign, "game": campaign.game, "form": form}
    return render(request, "campaigns/join.html", context)


@require_POST
@for_referees
def change_role(request: Request, member: Member, member_id: int) -> HttpResponse:
    other = get_object_or_404(member.campaign.members, pk=member_id)
    joining.change_role(other, request.POST.get("role", ""))
    return redirect("people", member.campaign_id)


@require_POST
@for_referees
def remove(request: Request, member: Member, member_id: int) -> HttpResponse:
    other = get_object_or_404(member.campaign.members, pk=member_id)
    if other == member:
        raise RuleError("To go yourself, use “Leave the campaign”.")
    joining.leave(other)
    messages.success(request, f"{other} is removed. Revoke any link that they could rejoin by.")
    return redirect("people", member.campaign_id)


@require_POST
@for_members
def leave(request: Request, member: Member) -> HttpResponse:
    joining.leave(member)
    messages.success(request, f"You have left {member.campaign}. Your characters are still yours.")
    return redirect("home")
