from django.apps import AppConfig


class ShipsConfig(AppConfig):
    name = "campaigns.ships"

    def ready(self) -> None:
        from campaigns.ships import presence

        presence.register()
