"""Getting a ship."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.urls import reverse

from campaigns.company import sight, treasury
from campaigns.company.models import NAME_LIMIT, Company
from campaigns.company.treasury import Party
from campaigns.company.views.asking import money_field
from campaigns.models import Member
from campaigns.permissions import for_players
from campaigns.ships import owning
from campaigns.ships.aboard import voyages_of
from campaigns.ships.owning import Purchase
from campaigns.ships.views.asking import Form, submit
from campaigns.shipyard.models import blueprints_for
from campaigns.shipyard.yard import Yard
from marchen.web.pages import Request
from rules.engine.errors import RuleError
from rules.engine.fields import Choice, Field, Number, Option, Text, Values
from rules.engine.shipyard import Template
from rules.engine.time import counted

BLUEPRINTS = "Blueprints"
NAME = Text("name", "Her name", NAME_LIMIT, help="Left blank, she goes by her design’s.")


def _designs(member: Member, yard: Yard) -> dict[str, Template]:
    drawn = blueprints_for(member).filter(removed=None)
    designs = [
        *(each for each in yard.shipyard.templates(yard.rules) if each.entry),
        *(Template(f"blueprint-{b.pk}", b.name, BLUEPRINTS, b.plan) for b in drawn),
    ]
    return {design.key: design for design in designs}


def _holders(member: Member, companies: list[Company]) -> dict[str, tuple[Party, int]]:
    """Those whose ship shares a member may put in, with how many they have."""
    parties: dict[str, Party] = {f"company-{each.pk}": each for each in companies}
    for seat in member.campaign.heroes():
        if sight.plays(member, seat):
            parties[f"hero-{seat.character_id}"] = seat
    held = {
        name: (party, sum(lot.quantity for lot in owning.shares_of(member.campaign, party)))
        for name, party in parties.items()
    }
    return {name: pair for name, pair in held.items() if pair[1]}


def _fields(
    member: Member,
    companies: list[Company],
    designs: dict[str, Template],
    holders: dict[str, tuple[Party, int]],
    wanted: Sequence[str],
) -> list[Field]:
    ways = [Option("mortgage", "On a mortgage"), Option("cash", "Bought outright")]
    ways += [Option("grant", "Granted, at no cost")] * member.is_referee
    owners = [Option(str(company.pk), company.name) for company in companies]
    return [
        Choice(
            "design",
            "Design",
            [Option(key, design.name, group=design.shelf) for key, design in designs.items()],
            default=next((key for key in [*wanted, *designs] if key in designs), ""),
        ),
        NAME,
        Choice("how", "How", ways, default="mortgage"),
        money_field(member, "deposit", "Deposit on a mortgage"),
        *(
            Number(name, f"From {party}, who has {count}", 0, count, group="Ship shares")
            for name, (party, count) in holders.items()
        ),
        Choice("company", "For", owners, default=owners[0].value, folded=len(owners) == 1),
    ]


@for_players
def acquire(request: Request, member: Member) -> HttpResponse:
    campaign, voyages = member.campaign, voyages_of(member.campaign)
    if not (companies := owning.buyers(member)):
        raise PermissionDenied("A ship belongs to a company. Found one, or join one, first.")
    yard, show = Yard.of(campaign), treasury.purse_of(campaign).show
    designs, holders = _designs(member, yard), _holders(member, companies)

    def order(values: Values) -> tuple[Template, Purchase]:
        design = designs[values["design"]]
        if design.shelf == BLUEPRINTS and values["how"] != "grant":
            problems = yard.shipyard.survey(yard.rules, design.plan).problems
            if problems:
                raise RuleError(f"No yard will build that. {problems[0].text}")
        shares = {party: values[name] for name, (party, _) in holders.items()}
        return design, Purchase(values["how"], values["deposit"], shares)

    def preview(values: Values) -> str:
        design, purchase = order(values)
        craft = voyages.craft(yard.rules, dict(design.plan), {})
        down, loan = owning.finance(campaign, dict(design.plan), purchase)
        later = f", then {show(loan.instalment)} a month for {loan.months} months"
        upkeep = voyages.upkeep(yard.rules, craft)
        return (
            f"{craft.tons:,} tons, jump {craft.jump}, {craft.hold:,} tons of cargo, "
            f"{counted(craft.staterooms, 'stateroom')}, {'armed' if craft.armed else 'unarmed'}, "
            f"worth {show(craft.price)}. You pay {show(down) if down else 'nothing'} now"
            f"{later if loan.months else ''}. Keeping her costs "
            f"{show(upkeep.life_support + upkeep.maintenance)} a month besides fuel and salaries."
        )

    def act(values: Values, key: str) -> str:
        design, purchase = order(values)
        company = next(each for each in companies if str(each.pk) == values["company"])
        name, plan = values["name"] or design.name[:NAME_LIMIT], dict(design.plan)
        ship = owning.acquire(company, member.user, name, design.name, plan, purchase, key)
        return reverse("ship-crew", args=[campaign.pk, ship.pk])

    wanted = [request.GET.get("design", ""), voyages.first_ship]
    form = Form(
        title="Get a ship",
        button="Take her",
        back=reverse("ships", args=[campaign.pk]),
        fields=_fields(member, companies, designs, holders, wanted),
        preview=preview,
        elsewhere=("Compare designs in the shipyard", reverse("shipyard", args=[campaign.pk])),
    )
    return submit(request, member, form, act)
