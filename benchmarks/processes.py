"""The server under test, and an empty Django project to compare its start with."""

import re
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path


@dataclass(frozen=True)
class Process:
    pid: int
    port: int
    seconds_to_start: float

    def status(self, name: str) -> int:
        """`VmRSS`, in KiB, or `Threads`."""
        found = re.search(rf"{name}:\s+(\d+)", Path(f"/proc/{self.pid}/status").read_text())
        assert found
        return int(found.group(1))


@contextmanager
def _serving(words: list[str], page: str, session: str = "", **popen: object) -> Iterator[Process]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    started = time.perf_counter()
    command = [sys.executable, "-m", *words, "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, **popen) as process:  # type: ignore[call-overload]
        try:
            while not _answers(port, page, session):
                if process.poll() is not None:
                    raise RuntimeError("The server did not start.")
                time.sleep(0.01)
            yield Process(process.pid, port, time.perf_counter() - started)
        finally:
            process.terminate()


def _answers(port: int, page: str, session: str) -> bool:
    try:
        connection = HTTPConnection("127.0.0.1", port)
        connection.request("GET", page, headers={"Cookie": f"sessionid={session}"})
        return connection.getresponse().status == 200
    except ConnectionError:
        return False


@contextmanager
def marchen(session: str) -> Iterator[Process]:
    with _serving(["marchen"], "/", session) as process:
        yield process


def empty_django_start() -> float:
    """`startproject` as it comes, under the same server, to the admin's sign-in page."""
    with tempfile.TemporaryDirectory() as folder:
        plain = {"PATH": ""}
        subprocess.run(
            [sys.executable, "-m", "django", "startproject", "empty", folder], check=True, env=plain
        )
        starts = []
        for _ in range(4):
            words = ["uvicorn", "empty.asgi:application", "--log-level", "error"]
            with _serving(words, "/admin/login/", cwd=folder, env=plain) as process:
                starts.append(process.seconds_to_start)
    return sorted(starts[1:])[1]
