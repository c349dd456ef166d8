"""The crew, the bills, repairs, and what only a referee may set."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST

from campaigns.atlas import revealing, whereabouts
from campaigns.company.models import NAME_LIMIT, Hireling
from campaigns.company.views.asking import money_field
from campaigns.models import Member
from campaigns.permissions import for_players, for_referees
from campaigns.ships import dues, owning
from campaigns.ships.aboard import Aboard, boarded, charted
from campaigns.ships.views.asking import Form, ask, at_once, commanded, ships_of, url_of
from marchen.web.pages import Request, done, go
from rules.engine.dice import RandomDice
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Flag, Number, Option, Text, Values
from rules.engine.time import span


@for_players
def sign_on(request: Request, member: Member, ship_id: int, position: str) -> HttpResponse:
    aboard = commanded(member, ship_id)
    positions = {each.slug: each for each in aboard.voyages.positions(aboard.rules)}
    if position not in positions:
        raise Http404
    hired = member.campaign.in_play().filter(
        engagements__company=aboard.ship.company, engagements__standing=Hireling.Standing.SERVING
    )
    others = member.campaign.in_play() if member.is_referee else hired
    seats = {str(s.character_id): s for s in [*aboard.people, *others.filter(hidden=False)]}
    serving = {post.seat for post in aboard.posts if post.position == position}

    def promise(value: str) -> tuple[bool, int]:
        sheet = seats[value].character.sheet()
        return seats[value] not in serving, aboard.voyages.aptitude(aboard.rules, position, sheet)

    options = []
    for value, seat in seats.items():
        skill = aboard.voyages.fitness(aboard.rules, position, seat.character.sheet())
        options.append(Option(value, f"{seat} ({skill})" if skill else str(seat)))
    form = Form(
        title=f"Sign on: {positions[position].name}",
        button="Sign on",
        back=url_of(aboard, "ship-crew"),
        fields=[
            Choice("who", "Who", options, default=max(seats, key=promise, default="")),
            money_field(
                member,
                "salary",
                "Monthly salary",
                default=positions[position].salary,
                help="Put 0 for an owner who lives off the profits, or for a working passage. "
                "A hireling draws this on top of their wage.",
            ),
        ],
    )
    return ask(
        request,
        member,
        aboard,
        form,
        lambda fresh, values: owning.sign_on(
            fresh, seats[values["who"]], position, values["salary"]
        ),
    )


@require_POST
@for_players
def sign_off(request: Request, member: Member, ship_id: int, post_id: int) -> HttpResponse:
    aboard = commanded(member, ship_id)
    post = get_object_or_404(aboard.ship.crew, pk=post_id, seat__hidden=False)
    return at_once(request, member, aboard, lambda fresh: owning.sign_off(fresh, post))


@require_POST
@for_players
def pay(request: Request, member: Member, ship_id: int, sort: str) -> HttpResponse:
    return at_once(request, member, commanded(member, ship_id), lambda fresh: dues.pay(fresh, sort))


@for_players
def repair(request: Request, member: Member, ship_id: int) -> HttpResponse:
    aboard = commanded(member, ship_id)

    def preview(_: Values) -> str:
        job = aboard.voyages.repairs(aboard.rules, aboard.ship.damage, aboard.port)
        return f"The yard asks {aboard.show(job.price)}, and needs {span(job.seconds)}."

    back = url_of(aboard, "ship")
    form = Form(title="Repair and rearm", button="Have it done", back=back, preview=preview)
    return ask(request, member, aboard, form, lambda fresh, _: owning.repair(fresh, RandomDice()))


@for_players
def place(request: Request, member: Member, ship_id: int) -> HttpResponse:
    aboard = commanded(member, ship_id)
    if charted(aboard.ship.world) and not member.is_referee:
        raise PermissionDenied("Only the referee can move a ship without a jump.")
    campaign = member.campaign
    worlds = campaign.worlds.seen_by(member).select_related("chart")
    worlds = worlds.order_by("-known", "chart", "name")
    options = [
        Option(
            str(world.pk),
            f"{world} ({world.hex}), port {aboard.voyages.port(world.value).starport}",
            group=world.chart.name + ("" if world.known else ": unknown to the players"),
        )
        for world in worlds
    ]
    here = next((str(world.pk) for world in worlds if world.here), "")
    fields: list[Field] = [Choice("world", "At", options, default=here)]
    if member.is_referee:
        unexplored = not any(world.known for world in worlds)
        fields.append(Flag("reveal", "Reveal the worlds within one jump", default=unexplored))

    def act(fresh: Aboard, values: Values) -> None:
        if (world := worlds.filter(pk=values["world"]).first()) is None:
            raise RuleError("That world is no longer on the map.")
        owning.place(fresh, world)
        if values.get("reveal"):
            near = [other.pk for _, other in whereabouts.in_range(member, world, fresh.craft.jump)]
            revealing.reveal(member, campaign.worlds.filter(pk__in=near))

    form = Form(
        title=f"Place {aboard.ship}",
        button="Put her there",
        back=url_of(aboard, "ship"),
        fields=fields,
        intro="No time passes and no fuel is burned. The players learn of the world where she is.",
    )
    return ask(request, member, aboard, form, act)


@for_referees
def correct(request: Request, member: Member, ship_id: int) -> HttpResponse:
    aboard = commanded(member, ship_id)
    ship, tank = aboard.ship, max(aboard.craft.tank, aboard.ship.fuel)
    figures: list[Field] = [
        Text("name", "Name", NAME_LIMIT, default=ship.name, required=True),
        Number("fuel", "Tons of fuel", 0, tank, default=ship.fuel),
        Number("unrefined", "Of which unrefined", 0, tank, default=ship.unrefined),
        money_field(member, "instalment", "Mortgage payment", default=ship.instalment),
        Number("instalments", "Payments left", 0, 10**6, default=ship.instalments),
    ]
    flags = [
        Flag("mend", "Mend all damage"),
        Flag("release", "End the charter"),
        Flag("forgive", "Write off every unpaid bill"),
    ]

    def act(fresh: Aboard, values: Values) -> None:
        # A figure left as it was drawn keeps whatever play has made of it meanwhile.
        changes = {
            f.name: values[f.name]
            for f in figures
            if f.show(values[f.name]) != request.POST.get(f"was:{f.name}")
        }
        changes |= {"damage": {}} if values["mend"] else {}
        changes |= {"chartered_until": None} if values["release"] else {}
        owning.correct(fresh, changes)
        if values["forgive"]:
            dues.forgive(fresh.ship)

    form = Form(
        title=f"Correct {ship}",
        button="Save",
        back=url_of(aboard, "ship"),
        fields=[*figures, *flags],
        hidden={
            f"was:{f.name}": request.POST.get(f"was:{f.name}", f.show(f.default)) for f in figures
        },
    )
    return ask(request, member, aboard, form, act)


@require_POST
@for_referees
def give_up(request: Request, member: Member, ship_id: int) -> HttpResponse:
    with boarded(commanded(member, ship_id).ship, member.user) as aboard:
        owning.give_up(aboard)
    return go(request, reverse("ships", args=[member.campaign_id]) + "?all")


@require_POST
@for_referees
def restore(request: Request, member: Member, ship_id: int) -> HttpResponse:
    ship = get_object_or_404(ships_of(member).exclude(removed=None), pk=ship_id)
    owning.restore(ship, member.user)
    return done(request, ship.get_absolute_url())
