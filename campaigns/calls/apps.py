from django.apps import AppConfig


class CallsConfig(AppConfig):
    name = "campaigns.calls"

    def ready(self) -> None:
        from campaigns import extensions
        from campaigns.calls import cards, errands, panels, scenes
        from campaigns.extensions import Panel, Tab
        from campaigns.log.cards import KINDS

        KINDS[cards.KIND] = cards.CARD
        extensions.TABS.append(Tab("glance", "At a glance", 100, in_menu=True))
        extensions.PANELS += [
            Panel("every-page", "calls/bell.html", lambda _member, _: {"unloaded": True}),
            Panel("above-log", "calls/desk.html", panels.desk, order=10),
            Panel("card", "calls/actions.html", panels.on_card),
            Panel("sheet", "calls/on_sheet.html", panels.on_sheet),
        ]
        extensions.ERRANDS += [errands.summonses, errands.unread_whispers]
        extensions.CHECK_DEFAULTS.append(scenes.check_defaults)
        extensions.entry_logged.connect(errands.note_whisper)
