from importlib import import_module

from django.apps import AppConfig


class AtlasConfig(AppConfig):
    name = "campaigns.atlas"

    def ready(self) -> None:
        import_module("campaigns.atlas.hooks")
