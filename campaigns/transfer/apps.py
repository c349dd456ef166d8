from django.apps import AppConfig


class TransferConfig(AppConfig):
    name = "campaigns.transfer"

    def ready(self) -> None:
        from campaigns.extensions import TABS, Tab

        TABS.append(Tab("export", "Export", 170, in_menu=True))
