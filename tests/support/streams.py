import json
import re
from contextlib import contextmanager


class Stream:
    """A campaign's event stream, read from a real server."""

    def __init__(self, response):
        self._lines = response.iter_lines()
        self.cursor = None

    def __iter__(self):
        event = {}
        for line in self._lines:
            if line:
                name, _, value = line.partition(": ")
                event[name] = value
            else:
                self.cursor = int(event["id"]) if "id" in event else self.cursor
                yield event["event"], json.loads(event["data"])
                event = {}

    def until(self, name, test=lambda data: True):
        return next(data for event, data in self if event == name and test(data))

    def said(self, count):
        """The words of the next few cards of talk."""
        cards = (self.until("card", lambda html: "card talk" in html) for _ in range(count))
        return [re.search(r'class="said[^>]*>([^<]*)', html).group(1) for html in cards]


@contextmanager
def listening(server, table, member, after=None, **query):
    query |= {} if after is None else {"after": after}
    with (
        server.client(member.user) as client,
        client.stream("GET", table.url("stream"), params=query) as response,
    ):
        assert response.status_code == 200
        yield Stream(response)
