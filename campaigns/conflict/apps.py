from django.apps import AppConfig


class ConflictConfig(AppConfig):
    name = "campaigns.conflict"
