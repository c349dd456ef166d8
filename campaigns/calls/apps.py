from django.apps import AppConfig


class CallsConfig(AppConfig):
    name = "campaigns.calls"
