"""Starting a campaign, and its settings."""

from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaigns.frame import frame
from campaigns.live import bus
from campaigns.log import posting
from campaigns.membership import joining
from campaigns.models import Campaign, Member
from campaigns.permissions import for_referees
from marchen.web.forms import Controls
from marchen.web.pages import REFUSED, Request
from rules.engine.errors import RuleError
from rules.engine.options import Options
from rules.games.registry import GAMES
from rules.rulebooks import rulebook_of
from rules.rulesets import offered_games


class NewCampaignForm(forms.Form):
    name = forms.CharField(max_length=80, widget=forms.TextInput({"autofocus": True}))
    game = forms.ChoiceField(
        choices=lambda: [(game.slug, game.name) for game in offered_games()],
        error_messages={"invalid_choice": "That game is not offered here."},
    )


class CampaignForm(forms.ModelForm):  # type: ignore[type-arg]
    prefix = "campaign"

    class Meta:
        model = Campaign
        fields = ["name", "blurb", "requires_approval", "allows_table_dice", "allows_rewinds"]
        widgets = {"blurb": forms.Textarea({"rows": 3})}
        help_texts = {
            "allows_table_dice": "Such rolls are marked in the log.",
            "allows_rewinds": "Knowing the dice makes a life much safer, so it is logged and "
            "marked on the hero.",
        }


def new_campaign(request: Request) -> HttpResponse:
    games = offered_games()
    form = NewCampaignForm(request.POST or None, initial={"game": games[0].slug if games else ""})
    if form.is_valid():
        game = GAMES[form.cleaned_data["game"]]
        campaign = joining.start_campaign(request.user, game, form.cleaned_data["name"]).campaign
        joining.invite(campaign)
        return redirect(campaign)
    return render(request, "campaigns/new.html", {"form": form, "games": games})


@transaction.atomic
def set_options(member: Member, options: Options) -> None:
    ruleset = member.campaign.ruleset
    ruleset.lock()
    old = rulebook_of(ruleset).options
    changed = [
        f"{field.label}: {field.describe(getattr(options, field.name))}"
        for field in options.fields()
        if getattr(options, field.name) != getattr(old, field.name)
    ]
    if changed:
        ruleset.options = options.model_dump()
        ruleset.save(update_fields=["options"])
        text = f"Changed the rules. {'; '.join(changed)}."
        posting.post_news(member.campaign, text, author=member.user)
        bus.mark_stale(member.campaign_id, "sheets")


@for_referees
def settings(request: Request, member: Member) -> HttpResponse:
    campaign, typed, error = member.campaign, request.POST.dict(), None
    options = rulebook_of(campaign.ruleset).options
    form = CampaignForm(request.POST or None, instance=Campaign.objects.get(pk=campaign.pk))
    if request.method == "POST":
        try:
            current = {f.name: f.show(getattr(options, f.name)) for f in options.fields()}
            chosen = campaign.game.options.read(current | typed)
        except RuleError as refusal:
            error = refusal
        if form.is_valid() and not error:
            # Named fields only: saving the whole row would put the log's counter back.
            form.instance.save(update_fields=form.Meta.fields)
            set_options(member, chosen)
            messages.success(request, "Saved.")
            return redirect("settings", campaign.pk)
    context = frame(
        member,
        "settings",
        form=form,
        options=Controls.of(
            options.fields(), values=options.model_dump(), typed=typed, error=error
        ),
        warnings=options.warnings(),
    )
    status = REFUSED if request.method == "POST" else 200
    return render(request, "campaigns/settings.html", context, status=status)
