"""A referee's browser without the browser: forms are read from their pages and sent back."""

from django.urls import reverse

from tests.support.crawling import Page


def url(table, route, *args):
    return reverse(route, args=[table.campaign.ruleset.slug, *args])


def values_in(response):
    forms = Page("/", response.text).forms
    values = next(form.values for form in forms if {"source", "pack"} & set(form.values))
    # A browser drops the line break that opens a textarea.
    return {name: text.removeprefix("\n") for name, text in values.items()}


def rules_at(table):
    table.campaign.ruleset.refresh_from_db()
    return table.rules


def offered(table, kind):
    model = next(each for each in table.game.kinds if each.kind == kind)
    return [entry.slug for entry in rules_at(table).all(model)]


class Form:
    def __init__(self, table, route, *args, **query):
        self.client, self.address = table.referee.client, url(table, route, *args)
        self.values = values_in(self.client.get(self.address, query))

    def send(self, changes=None, **more):
        """The page that comes back, whose form is then the one in hand."""
        response = self.client.post(self.address, self.values | (changes or {}) | more)
        if response.status_code != 302:
            self.values = values_in(response)
        return response

    def save(self, changes=None, **more):
        response = self.send(changes, **more)
        assert response.status_code == 302, refusals(response)


def editing(table, kind, slug):
    return Form(table, "house-edit", kind, slug)


def copying(table, kind, slug):
    return Form(table, "house-new", kind, like=slug)


def press(table, verb, kind, slug):
    """What the referee is told."""
    here = url(table, "house-rules")
    address = url(table, f"house-{verb}", kind, slug)
    response = table.referee.client.post(address, headers={"Referer": here}, follow=True)
    return str(list(response.context["messages"])[-1])


def refusals(response):
    """By the path of the control or list that each stands at."""
    found, waiting = {"": response.context["unplaced"]}, [response.context["root"]]
    for box in waiting:
        found[box.path] = found.get(box.path) or (box.control.error if box.control else box.error)
        waiting += box.boxes + box.more
    return {path: text for path, text in found.items() if text}


def pasted(table, name, results):
    form = Form(table, "house-new", "random-table")
    response = form.client.post(url(table, "house-paste"), {"name": name, "results": results})
    form.values = values_in(response)
    return form
