from django.apps import AppConfig
from django.urls import register_converter
from django.urls.converters import IntConverter


class IdConverter(IntConverter):
    """Short enough for any database's integers, so an absurd id is a 404 and never an error."""

    regex = "[0-9]{1,9}"


class WebConfig(AppConfig):
    name = "marchen.web"

    def ready(self) -> None:
        register_converter(IdConverter, "id")
