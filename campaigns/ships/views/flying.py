"""Fuel, courses, jumps, and the checks of life aboard."""

from dataclasses import replace

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from campaigns.models import Member, Seat
from campaigns.permissions import for_players
from campaigns.ships import flying
from campaigns.ships.aboard import Aboard
from campaigns.ships.views.asking import (
    MOST_TONS,
    OTHER_DM,
    Form,
    ask,
    at_once,
    commanded,
    person,
    url_of,
    who,
)
from marchen.web.pages import Request
from rules.engine.dice import RandomDice
from rules.engine.fields import Choice, Flag, Number, Option, Values, read_answer
from rules.engine.time import counted


@for_players
def refuel(request: Request, member: Member, ship_id: int) -> HttpResponse:
    aboard = commanded(member, ship_id)
    options = [
        Option(s.slug, f"{s.name}, {aboard.show(s.price) if s.price else 'free'}", barred=s.barred)
        for s in aboard.voyages.fuel_sources(aboard.rules, aboard.craft, aboard.port)
    ]
    usual = next((option.value for option in options if not option.barred), "")
    room = max(aboard.craft.tank - aboard.ship.fuel, 1)

    def preview(values: Values) -> str:
        source = flying.fuel_source(aboard, values["source"])
        cost = aboard.show(source.price * values["tons"]) if source.price else "nothing"
        warning = "" if source.refined else " Until it is refined, it makes a jump less sure."
        return f"{counted(values['tons'], 'ton')} will cost {cost}.{warning}"

    form = Form(
        title="Take on fuel",
        button="Fill the tanks",
        back=url_of(aboard, "ship"),
        fields=[
            Choice("source", "Fuel, by the ton", options, default=usual),
            Number("tons", "Tons", 1, MOST_TONS, default=room),
        ],
        preview=preview,
    )
    return ask(
        request,
        member,
        aboard,
        form,
        lambda fresh, values: flying.refuel(fresh, values["source"], values["tons"], RandomDice()),
    )


@for_players
def refine(request: Request, member: Member, ship_id: int) -> HttpResponse:
    aboard = commanded(member, ship_id)
    form = Form(
        title="Refine the fuel",
        button="Refine it",
        back=url_of(aboard, "ship"),
        preview=lambda _: f"It takes {flying.roughly(flying.refining_time(aboard))}.",
    )
    return ask(request, member, aboard, form, lambda fresh, _: flying.refine(fresh, RandomDice()))


@for_players
def transit(request: Request, member: Member, ship_id: int) -> HttpResponse:
    aboard = commanded(member, ship_id)
    distances, thrust = aboard.voyages.distances(aboard.rules), aboard.craft.thrust

    def kilometres(values: Values) -> int:
        return int(values["other"] or values["distance"])

    def preview(values: Values) -> str:
        seconds = aboard.voyages.transit(aboard.rules, thrust, kilometres(values))
        return f"At {thrust} G it takes {flying.roughly(seconds)}."

    form = Form(
        title="Fly within the system",
        button="Fly it",
        back=url_of(aboard, "ship"),
        fields=[
            Choice("distance", "Distance", distances, default=distances[0].value),
            Number("other", "Or kilometres", 1, 10**12, default=None, optional=True),
        ],
        intro="The clock moves on. A jump counts its own flights to and from the jump point.",
        preview=preview,
    )
    return ask(
        request,
        member,
        aboard,
        form,
        lambda fresh, v: flying.fly(fresh, kilometres(v), RandomDice()),
    )


@require_POST
@for_players
def set_course(request: Request, member: Member, ship_id: int, world_id: int) -> HttpResponse:
    aboard = commanded(member, ship_id)
    get_object_or_404(member.campaign.worlds.known(), pk=world_id)
    return at_once(request, member, aboard, lambda fresh: flying.set_course(fresh, world_id))


@require_POST
@for_players
def buy_tape(request: Request, member: Member, ship_id: int) -> HttpResponse:
    return at_once(request, member, commanded(member, ship_id), flying.buy_tape)


@for_players
def plot(request: Request, member: Member, ship_id: int) -> HttpResponse:
    aboard = commanded(member, ship_id)
    navigator = who(aboard, lambda seat: flying.plotting(aboard, seat, 0), aboard.voyages.plotter)
    form = Form(
        title="Plot the jump",
        button="Roll",
        back=url_of(aboard, "ship"),
        fields=[navigator, OTHER_DM],
        preview=lambda values: flying.plotting(aboard, person(aboard, values), values["modifier"]),
    )

    def act(fresh: Aboard, values: Values) -> None:
        flying.plot(fresh, person(fresh, values), values["modifier"], RandomDice())

    return ask(request, member, aboard, form, act)


@for_players
def jump(request: Request, member: Member, ship_id: int) -> HttpResponse:
    aboard = commanded(member, ship_id)
    voyages = aboard.voyages
    engineer = who(aboard, lambda seat: flying.jumping(aboard, seat, False, 0), voyages.jumper)
    form = Form(
        title=f"Jump for {aboard.course[1]}" if aboard.course else "Jump",
        button="Jump",
        back=url_of(aboard, "ship"),
        fields=[
            replace(engineer, label="Who fires the drive"),
            Flag("hasty", "Jump at once, without flying clear of the world", folded=True),
            OTHER_DM,
        ],
        intro="The crossing moves the clock for everyone, and the dealers here are left behind.",
        preview=lambda v: flying.jumping(aboard, person(aboard, v), v["hasty"], v["modifier"]),
    )

    def act(fresh: Aboard, values: Values) -> None:
        flying.jump(fresh, person(fresh, values), values["hasty"], values["modifier"], RandomDice())

    return ask(request, member, aboard, form, act)


@for_players
def affair(request: Request, member: Member, ship_id: int, slug: str) -> HttpResponse:
    aboard = commanded(member, ship_id)
    if (
        matter := next((each for each in aboard.voyages.affairs if each.slug == slug), None)
    ) is None:
        raise Http404
    if matter.referee_only and not member.is_referee:
        raise PermissionDenied("Only a referee can do that.")
    fields = list(matter.fields(aboard.rules))
    if matter.personal:
        usual = read_answer(fields, {})
        fields.append(who(aboard, lambda seat: flying.affair_check(aboard, matter, seat, usual)))

    def by(ship: Aboard, values: Values) -> Seat | None:
        return person(ship, values) if matter.personal else None

    form = Form(
        title=matter.title,
        button="Roll",
        back=url_of(aboard, "ship"),
        fields=fields,
        preview=lambda values: flying.affair_check(aboard, matter, by(aboard, values), values),
    )

    def act(fresh: Aboard, values: Values) -> None:
        flying.conduct(fresh, matter, by(fresh, values), values, RandomDice())

    return ask(request, member, aboard, form, act)
