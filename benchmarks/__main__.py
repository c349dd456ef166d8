import argparse
import asyncio
import json
import os
import resource
import secrets
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

import psycopg

from marchen.startup import prepare


@contextmanager
def scratch_database() -> Iterator[None]:
    """A folder and, on PostgreSQL, a schema of its own, so that real data is never touched."""
    with tempfile.TemporaryDirectory(prefix="marchen-benchmark-") as folder:
        os.environ["MARCHEN_DATA_DIR"] = folder
        os.environ["MARCHEN_RATE_LIMITS"] = "off"
        os.environ["DJANGO_SETTINGS_MODULE"] = "benchmarks.settings"
        os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
        if not (url := os.environ.get("DATABASE_URL")):
            yield
            return
        schema = f"benchmark_{secrets.token_hex(4)}"
        os.environ["PGOPTIONS"] = f"-c search_path={schema}"
        os.environ["PGAPPNAME"] = schema
        with psycopg.connect(url, autocommit=True) as owner:
            owner.execute(f"CREATE SCHEMA {schema}")
            try:
                yield
            finally:
                owner.execute(f"DROP SCHEMA {schema} CASCADE")


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/benchmark")
    parser.add_argument("--json", action="store_true")
    as_json = parser.parse_args().json
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 8192), most_files))
    with scratch_database():
        prepare()
        from benchmarks.measuring import measure

        figures = asyncio.run(measure(sys.stderr if as_json else sys.stdout))
    if as_json:
        print(json.dumps([figure.record() for figure in figures]))


main()
