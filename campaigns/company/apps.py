from django.apps import AppConfig


class CompanyConfig(AppConfig):
    name = "campaigns.company"

    def ready(self) -> None:
        from campaigns.company import presence

        presence.register()
