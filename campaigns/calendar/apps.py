from django.apps import AppConfig


class CalendarConfig(AppConfig):
    name = "campaigns.calendar"

    def ready(self) -> None:
        from campaigns.calendar import presence

        presence.register()
