from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect

from characters import revisions
from characters.models import Character
from characters.permissions import PLAY, character_for
from characters.sheets.drawing import frame
from marchen.accounts.models import User
from marchen.web.forms import Controls
from marchen.web.pages import Request, done, page
from rules.engine.changes import read_path
from rules.engine.errors import RuleError
from rules.engine.fields import Answer, Number, Values, read_answer
from rules.venues import locality_of

QUANTITY = Number("quantity", "The quantity", 1, 1000, default=1)
MOST_FOUND = 80


def buy(character: Character, user: User, place: Values, order: Answer) -> str:
    shop, purse, key = character.game.shop, character.game.purse, order.get("key", "")
    assert shop
    assert purse
    quantity = read_answer([QUANTITY], order)["quantity"]
    with revisions.changing(character, user, "Bought something", key=key) as operation:
        if revisions.was_submitted(character, key):
            return "That purchase has been made already."
        wares = shop.wares(character.rules, operation.sheet, place)
        ware = next((ware for ware in wares if ware.key == order.get("ware")), None)
        if ware is None or ware.barred:
            raise RuleError(f"{ware.name}: {ware.barred}" if ware else "That is not sold here.")
        shop.buy(character.rules, operation.sheet, ware, quantity)
        goods = ware.name if quantity == 1 else f"{ware.name} × {quantity:,}"
        operation.what = f"Bought {goods}"
        operation.news = f"Bought {goods} for {purse.show(ware.price * quantity)}."
    return operation.news


def shop(request: Request, character_id: int) -> HttpResponse:
    character = character_for(request.user, character_id, PLAY)
    game, rules, sheet = character.game, character.rules, character.sheet()
    if game.shop is None or game.purse is None:
        raise Http404
    fields, error = game.shop.place(rules, sheet), None
    locality = locality_of(character.ruleset)
    local = locality.market if locality else {}
    typed = {**local, **request.GET.dict()}
    try:
        place = read_answer(fields, typed)
    except RuleError as refusal:
        if request.method == "POST":
            raise
        place, error = read_answer(fields, local), refusal
    if request.method == "POST":
        try:
            return done(
                request,
                request.get_full_path(),
                buy(character, request.user, place, request.POST.dict()),
            )
        except RuleError as refusal:
            if request.htmx:
                raise
            messages.error(request, str(refusal))
            return redirect(request.get_full_path())
    wares = game.shop.wares(rules, sheet, place)
    shelves = list(dict.fromkeys(ware.shelf for ware in wares))
    words = typed.get("q", "").casefold().split()
    shelf = typed.get("shelf") if typed.get("shelf") in shelves else next(iter(shelves), "")
    if words:
        found = [w for w in wares if all(x in f"{w.name} {w.shelf}".casefold() for x in words)]
    else:
        found = [ware for ware in wares if ware.shelf == shelf]
    cash = read_path(character.data, game.purse.field.name.split("."))
    context = {
        "place": Controls.of(fields, typed=typed, error=error),
        "locality": locality if fields and local else None,
        "shelves": shelves,
        "shelf": shelf,
        "query": typed.get("q", ""),
        "cash": game.purse.show(cash),
        "wares": [(w, game.purse.show(w.price), w.price <= cash) for w in found[:MOST_FOUND]],
        "more": max(len(found) - MOST_FOUND, 0),
    }
    context |= frame(character, request.user, "shop")
    return page(request, "characters/shop.html", context, part="wares", refused=bool(error))
