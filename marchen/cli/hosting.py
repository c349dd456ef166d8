"""`marchen serve` and `marchen demo`."""

import secrets
import socket
from argparse import Namespace
from contextlib import suppress
from threading import Thread

from django.conf import settings
from django.db import connection, transaction

from marchen.backups.automatic import back_up_daily
from marchen.cli.games import game_named
from marchen.cli.report import Report
from marchen.startup import prepare
from rules.engine.errors import RuleError
from rules.games.registry import GAMES

SECONDS_TO_STOP = 5


def _bind(host: str, port: int) -> socket.socket:
    """Bound here, so that a taken port is one clear line and the links printed really work."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listening = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        reason = (error.strerror or "").partition(" (")[0]
        raise RuleError(f"Cannot listen on {host}:{port}: {reason}. Try --port.") from None
    # Accepted connections inherit this; without it each small response waits 40 ms for an ACK.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listening.set_inheritable(True)
    return listening


def _greeting(host: str, port: int) -> str:
    from marchen.accounts.setup import setup_path

    shown = "127.0.0.1" if host in {"0.0.0.0", "::"} else f"[{host}]" if ":" in host else host
    address = f"http://{shown}:{port}"
    lines = [f"Märchen is at {address}/", f"Its data is in {settings.DATA_DIR}"]
    if settings.PUBLIC_URL:
        lines.insert(1, f"Players reach it at {settings.PUBLIC_URL}/")
    if path := setup_path():
        link = (settings.PUBLIC_URL or address) + path
        lines += ["", "Open this link to make the host's account. It works once.", f"  {link}"]
    return "\n".join(lines)


def serve(arguments: Namespace) -> None:
    import uvicorn
    from uvicorn.supervisors import Multiprocess

    prepare()
    if arguments.workers > 1 and connection.vendor == "sqlite":
        raise RuleError(
            "Several workers need PostgreSQL (DATABASE_URL): SQLite cannot tell one process "
            "about another's rolls."
        )
    listening = _bind(arguments.host, arguments.port)
    print(_greeting(arguments.host, listening.getsockname()[1]), flush=True)
    connection.close()
    if connection.vendor == "sqlite":
        Thread(target=back_up_daily, name="backups", daemon=True).start()
    config = uvicorn.Config(
        "marchen.asgi:application",
        workers=arguments.workers,
        lifespan="on",
        ws="none",
        log_level="warning",
        server_header=False,
        forwarded_allow_ips=settings.CONFIG.trusted_proxies,
        timeout_graceful_shutdown=SECONDS_TO_STOP,
    )
    with suppress(KeyboardInterrupt):
        if arguments.workers > 1:
            Multiprocess(config, [listening]).run()
        else:
            uvicorn.Server(config).run([listening])


def demo(arguments: Namespace) -> Report:
    games = [game_named(arguments.game)] if arguments.game else GAMES.values()
    prepare()
    from campaigns.demo import build_demo, demo_account
    from marchen.accounts.models import User

    password = None
    with transaction.atomic():
        referee = User.objects.filter(is_host=True).first()
        if referee is None:
            password = secrets.token_urlsafe(9)
            referee = demo_account("Demo Referee", password)
        campaigns = {game.slug: build_demo(referee, game) for game in games}
    how = f"as {referee.name}" + (f" with the password {password}" if password else "")
    addresses = {slug: campaign.get_absolute_url() for slug, campaign in campaigns.items()}
    added = "".join(f"Added “{each.name}” for {each.game.name}.\n" for each in campaigns.values())
    return Report(
        f"{added}Start the server with marchen, and sign in {how}",
        {
            "campaign": next(iter(addresses.values())),
            "campaigns": addresses,
            "name": referee.name,
            "password": password,
        },
    )
