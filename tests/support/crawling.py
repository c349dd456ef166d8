"""Finding the product's pages and forms as a visitor would, so that a new one is not missed."""

from collections import Counter, deque
from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urljoin, urlsplit

from django.urls import Resolver404, resolve

TYPED = {None, "text", "search", "email", "url"}
# What tells two pages of one route apart. Two ids give the same page with other words.
VARIETIES = {"section", "procedure", "generator"}


@dataclass
class Form:
    action: str
    method: str
    values: dict = field(default_factory=dict)
    typed: list = field(default_factory=list)
    button: dict | None = None


class Page(HTMLParser):
    def __init__(self, url, html):
        super().__init__()
        self.url, self.links, self.forms, self.tags = url, [], [], []
        self._form = self._textarea = self._select = None
        self.feed(html)

    @property
    def is_whole(self):
        """As against a part that another page fetches."""
        return any(tag == "html" for tag, _ in self.tags)

    def handle_starttag(self, tag, pairs):
        attributes = dict(pairs)
        self.tags.append((tag, attributes))
        if tag != "form" and (link := attributes.get("href" if tag == "a" else "hx-get")):
            self.links.append(urljoin(self.url, link))
        if tag == "form":
            action = urljoin(self.url, attributes.get("action", ""))
            self._form = Form(action, attributes.get("method", "get"))
            self.forms.append(self._form)
        elif self._form:
            self._control(tag, attributes, self._form)

    def _control(self, tag, attributes, form):
        name, kind, value = (attributes.get(each) for each in ("name", "type", "value"))
        if tag == "button" and kind != "button" and form.button is None:
            form.button = {name: value or ""} if name else {}
        elif tag == "select":
            self._select = name
        elif tag == "option" and self._select:
            if "selected" in attributes or self._select not in form.values:
                form.values[self._select] = value or ""
        elif name and tag == "textarea":
            self._textarea, form.values[name] = name, ""
            form.typed.append(name)
        elif name and tag == "input" and kind != "file":
            if kind not in {"checkbox", "radio"} or "checked" in attributes:
                form.values[name] = "on" if value is None and kind == "checkbox" else value or ""
            if kind in TYPED and "inputmode" not in attributes and name != "faces":
                form.typed.append(name)

    def handle_data(self, data):
        if self._textarea:
            self._form.values[self._textarea] += data

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None
        self._textarea = None
        self._select = None if tag == "select" else self._select


def variety_of(url):
    try:
        match = resolve(urlsplit(url).path)
    except Resolver404:
        return None
    named = tuple(value for name, value in sorted(match.kwargs.items()) if name in VARIETIES)
    return None if match.namespace else (match.url_name, *named)


def crawl(client, *starts, each=2):
    """Every page that links lead to, up to `each` of a variety. A dead link fails."""
    waiting, seen, visits = deque(starts), set(starts), Counter()
    while waiting:
        url = waiting.popleft()
        variety = variety_of(url)
        if urlsplit(url).netloc or variety is None or visits[variety] >= each:
            continue
        visits[variety] += 1
        response = client.get(url, follow=True)
        assert response.status_code == 200, url
        if response["Content-Type"].startswith("text/html"):
            page = Page(
                response.redirect_chain[-1][0] if response.redirect_chain else url, response.text
            )
            yield page
            waiting.extend(link for link in dict.fromkeys(page.links) if link not in seen)
            seen.update(page.links)


def forms_on(pages):
    """One of each form that has something to type into."""
    forms = (form for page in pages for form in page.forms if form.typed)
    return list({(variety_of(f.action), f.method, *f.typed[:2]): f for f in forms}.values())
