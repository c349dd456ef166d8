from importlib import import_module

from django.apps import AppConfig


class JournalConfig(AppConfig):
    name = "campaigns.journal"

    def ready(self) -> None:
        import_module("campaigns.journal.hooks")
