"""Freight, passengers and charters."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaigns.models import Member
from campaigns.permissions import for_players, for_referees
from campaigns.ships import carrying
from campaigns.ships.aboard import Aboard
from campaigns.ships.views.asking import MOST_TONS, Form, ask, at_once, commanded, url_of
from marchen.web.pages import Request
from rules.engine.dice import RandomDice
from rules.engine.fields import Number, Values
from rules.engine.time import span


@require_POST
@for_players
def ask_around(request: Request, member: Member, ship_id: int) -> HttpResponse:
    def act(fresh: Aboard) -> None:
        # Two who ask at once must not cost the table three days.
        if "wait" in request.POST or not carrying.wait_for_traffic(fresh):
            carrying.ask_around(fresh, RandomDice())

    return at_once(request, member, commanded(member, ship_id), act)


@for_players
def book(request: Request, member: Member, ship_id: int, traffic_id: int) -> HttpResponse:
    aboard = commanded(member, ship_id)
    known = aboard.ship.traffic.filter(destination__in=member.campaign.worlds.known())
    traffic = get_object_or_404(known, pk=traffic_id)
    waiting = carrying.still_waiting(aboard, traffic)
    fares = [fare for fare in aboard.voyages.fares(aboard.rules) if traffic.waiting.get(fare.pool)]
    fields, wants = [], []
    for fare in fares:
        most, barred = carrying.most_of(aboard, fare, waiting[fare.pool])
        if most:
            limit = f"Up to {most:,}."
        elif waiting[fare.pool] < fare.sharing:
            limit = "Too few are left." if waiting[fare.pool] else "None are left."
        elif barred:
            limit = "She cannot carry it yet."
            wants.append(barred)
        else:
            limit = "No room aboard."
        hint = f"{aboard.show(fare.price)} each. {limit}"
        fields.append(Number(fare.slug, fare.name, 0, MOST_TONS, help=hint, folded=not most))

    def preview(values: Values) -> str:
        earned = sum(values[fare.slug] * fare.price for fare in fares)
        return f"This will earn {aboard.show(earned)} on arrival."

    form = Form(
        title=f"Take aboard for {traffic.destination}",
        button="Take them aboard",
        back=url_of(aboard, "ship-traffic"),
        fields=fields,
        intro=" ".join(dict.fromkeys(wants)),
        preview=preview,
        elsewhere=("Sign on more crew", url_of(aboard, "ship-crew")) if wants else None,
        more="What she cannot take",
    )
    return ask(request, member, aboard, form, lambda fresh, v: carrying.book(fresh, traffic_id, v))


@require_POST
@for_players
def put_ashore(request: Request, member: Member, ship_id: int, booking_id: int) -> HttpResponse:
    aboard = commanded(member, ship_id)
    get_object_or_404(aboard.ship.bookings, pk=booking_id)
    return at_once(request, member, aboard, lambda fresh: carrying.put_ashore(fresh, booking_id))


@for_referees
def charter(request: Request, member: Member, ship_id: int) -> HttpResponse:
    aboard = commanded(member, ship_id)

    def preview(values: Values) -> str:
        job = carrying.charter_of(aboard, values["length"])
        return f"The client pays {aboard.show(job.price)} now, for {span(job.seconds)}."

    form = Form(
        title=f"Charter {aboard.ship}",
        button="Strike the deal",
        back=url_of(aboard, "ship-traffic"),
        fields=[aboard.voyages.charter_length(aboard.rules, aboard.craft)],
        intro="The client has all the room aboard. The company still crews her and pays her bills.",
        preview=preview,
    )
    return ask(request, member, aboard, form, lambda fresh, v: carrying.charter(fresh, v["length"]))
