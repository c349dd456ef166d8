from django.apps import AppConfig


class CompanyConfig(AppConfig):
    name = "campaigns.company"
