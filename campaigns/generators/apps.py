from importlib import import_module

from django.apps import AppConfig


class GeneratorsConfig(AppConfig):
    name = "campaigns.generators"

    def ready(self) -> None:
        from campaigns.extensions import TABS, Tab

        import_module("campaigns.generators.showing")
        TABS.append(
            Tab("generators", "Generators", 120, in_menu=True, shows=lambda m: m.is_referee)
        )
