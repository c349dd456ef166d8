"""What a host can set, read from the environment and explained when it is wrong."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any, Self
from urllib.parse import unquote, urlsplit

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured
from pydantic import Field, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict


class Config(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="MARCHEN_", env_ignore_empty=True)

    data_dir: Path = platformdirs.user_data_path("marchen", appauthor=False)
    database_url: str = Field("", validation_alias="DATABASE_URL")
    public_url: str = ""
    trusted_proxies: str = "127.0.0.1,::1"
    open_signup: bool = False
    smtp_url: str = ""
    mail_from: str = ""
    rate_limits: bool = True
    debug: bool = False

    @field_validator("public_url")
    @classmethod
    def _is_an_origin(cls, url: str) -> str:
        parts = urlsplit(url.rstrip("/"))
        if url and (parts.scheme not in {"http", "https"} or not parts.hostname or parts.path):
            raise ValueError("give a scheme and a host only, like https://games.example.org")
        return f"{parts.scheme}://{parts.netloc.lower()}" if url else ""

    @field_validator("database_url")
    @classmethod
    def _is_postgresql(cls, url: str) -> str:
        if url and urlsplit(url).scheme not in {"postgres", "postgresql"}:
            raise ValueError("give a postgresql:// address, or leave it unset for SQLite")
        return url

    @field_validator("smtp_url")
    @classmethod
    def _is_smtp(cls, url: str) -> str:
        parts = urlsplit(url)
        if url and not (parts.scheme in {"smtp", "smtps", "smtp+plain"} and parts.port):
            raise ValueError("give an address like smtp://user:password@mail.example.org:587")
        return url

    @model_validator(mode="after")
    def _mail_has_an_address(self) -> Self:
        # A reset link built from the Host header could be pointed anywhere by whoever asks for it.
        if self.smtp_url and not (self.public_url and self.mail_from):
            raise ValueError("MARCHEN_SMTP_URL needs MARCHEN_PUBLIC_URL and MARCHEN_MAIL_FROM too")
        return self

    def database(self) -> dict[str, Any]:
        common = {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
        if self.database_url:
            try:
                return {**dj_database_url.parse(self.database_url), **common}
            except ValueError:
                raise ImproperlyConfigured("DATABASE_URL: that address cannot be read.") from None
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": self.data_dir / "marchen.sqlite3",
            "OPTIONS": {
                # A deferred transaction that starts to write fails at once instead of waiting.
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
            **common,
        }

    def mail(self) -> dict[str, Any]:
        parts = urlsplit(self.smtp_url)
        return {
            "EMAIL_HOST": parts.hostname or "",
            "EMAIL_PORT": parts.port or 0,
            "EMAIL_HOST_USER": unquote(parts.username or ""),
            "EMAIL_HOST_PASSWORD": unquote(parts.password or ""),
            "EMAIL_USE_TLS": parts.scheme == "smtp",
            "EMAIL_USE_SSL": parts.scheme == "smtps",
            "EMAIL_TIMEOUT": 10,
            "DEFAULT_FROM_EMAIL": self.mail_from,
        }

    def secret_key(self) -> str:
        path = self.data_dir / "secret-key"
        try:
            if not path.exists():
                self.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
                _write_once(path, secrets.token_urlsafe(50))
            return path.read_text().strip()
        except OSError as error:
            raise ImproperlyConfigured(
                f"MARCHEN_DATA_DIR: cannot use {self.data_dir} ({error.strerror})."
            ) from None


def _write_once(path: Path, text: str) -> None:
    """Linking a finished file into place lets processes that start together agree on one key."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent)
    try:
        with os.fdopen(descriptor, "w") as file:
            file.write(text)
        with suppress(FileExistsError):
            os.link(draft, path)
    finally:
        os.unlink(draft)


def read_config() -> Config:
    try:
        return Config()
    except ValidationError as error:
        problem = error.errors()[0]
        names = [str(name) if str(name).isupper() else f"MARCHEN_{name}" for name in problem["loc"]]
        message = problem["msg"].removeprefix("Value error, ")
        raise ImproperlyConfigured(": ".join([*map(str.upper, names), message]) + ".") from None
