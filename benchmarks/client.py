"""A small HTTP/1.1 client. A full one would cost more than the server that it measures."""

import asyncio
import secrets
from dataclasses import dataclass
from time import perf_counter
from urllib.parse import urlencode

CSRF = "t" * 32


@dataclass(frozen=True)
class Reply:
    status: int
    headers: dict[str, str]
    body: bytes


class Connection:
    def __init__(self, port: int, session: str) -> None:
        self._port, self._session = port, session

    async def open(self) -> "Connection":
        self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self._port)
        return self

    def close(self) -> None:
        self._writer.close()

    async def _begin(self, path: str, form: dict[str, str] | None) -> tuple[int, dict[str, str]]:
        head = [
            f"{'GET' if form is None else 'POST'} {path} HTTP/1.1",
            "Host: 127.0.0.1",
            "Accept-Encoding: gzip",
            f"Cookie: sessionid={self._session}; csrftoken={CSRF}",
        ]
        body = ""
        if form is not None:
            body = urlencode({"key": secrets.token_hex(8), **form})
            head += [
                f"X-CSRFToken: {CSRF}",
                "HX-Request: true",
                "Content-Type: application/x-www-form-urlencoded",
                f"Content-Length: {len(body)}",
            ]
        self._writer.write("\r\n".join([*head, "", body]).encode())
        status, *lines = (await self._reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        pairs = (line.partition(": ") for line in lines)
        if (code := int(status.split()[1])) >= 400:
            raise RuntimeError(f"{path} answered {status}")
        return code, {name.lower(): value for name, _, value in pairs}

    async def _chunk(self) -> bytes:
        size = int(await self._reader.readline(), 16)
        return (await self._reader.readexactly(size + 2))[:-2]

    async def ask(self, path: str, form: dict[str, str] | None = None) -> Reply:
        # The server closes a connection that has been idle for a few seconds.
        if self._reader.at_eof():
            await self.open()
        status, headers = await self._begin(path, form)
        body = await self._reader.readexactly(int(headers.get("content-length", 0)))
        while "transfer-encoding" in headers and (chunk := await self._chunk()):
            body += chunk
        return Reply(status, headers, body)

    async def time(self, path: str, form: dict[str, str] | None = None) -> float:
        started = perf_counter()
        await self.ask(path, form)
        return perf_counter() - started

    async def listen(self, path: str) -> "Connection":
        await self.open()
        await self._begin(path, None)
        await self.until(b"event: presence")
        return self

    async def until(self, words: bytes) -> float:
        """When the stream next said this."""
        while words not in await self._chunk():
            pass
        return perf_counter()
