from django.apps import AppConfig


class ShipyardConfig(AppConfig):
    name = "campaigns.shipyard"

    def ready(self) -> None:
        from campaigns.extensions import TABS, Tab
        from campaigns.shipyard.yard import has_shipyard

        TABS.append(Tab("shipyard", "Shipyard", 130, in_menu=True, shows=has_shipyard))
