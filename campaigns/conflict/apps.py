from django.apps import AppConfig


class ConflictConfig(AppConfig):
    name = "campaigns.conflict"

    def ready(self) -> None:
        from campaigns.conflict import cards, models, notices
        from campaigns.extensions import ERRANDS, PANELS, TABS, Panel, Tab
        from campaigns.log.cards import KINDS
        from campaigns.ships.aboard import FIGHTS

        KINDS[cards.KIND] = cards.CARD
        TABS.append(Tab("conflict", "Conflict", 70, shows=notices.has_conflict))
        PANELS.append(Panel("above-log", "conflict/line.html", notices.line, order=20))
        ERRANDS.append(notices.errands)
        FIGHTS.append(models.is_held)
