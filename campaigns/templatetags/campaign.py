from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from campaigns.extensions import PANELS, TABS
from campaigns.models import Member

register = template.Library()


@register.simple_tag
def tabs(member: Member, in_menu: bool) -> list[tuple[str, str, str]]:
    shown = (tab for tab in TABS if tab.in_menu == in_menu and tab.shows(member))
    return [(t.route, t.label, t.url(member)) for t in sorted(shown, key=lambda tab: tab.order)]


@register.simple_tag(takes_context=True)
def panels(context: template.Context, slot: str, member: Member, subject: Any = None) -> SafeString:
    drawn = []
    for panel in sorted((p for p in PANELS if p.slot == slot), key=lambda panel: panel.order):
        if (own := panel.context(member, subject)) is not None:
            given = {"member": member, "campaign": member.campaign, **own}
            drawn.append(render_to_string(panel.template, given, context["request"]))
    return mark_safe("".join(drawn))
