from django import template

from campaigns.ships.aboard import Aboard

register = template.Library()


@register.filter
def money(amount: int, aboard: Aboard) -> str:
    return aboard.show(amount)
