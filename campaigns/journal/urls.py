from django.urls import include, path

from campaigns.journal.pages import chronicle, discord, notes

GONE, BACK = {"removed": True}, {"removed": False}

note = [
    path("", notes.note, name="note"),
    path("edit/", notes.edit, name="note-edit"),
    path("versions/", notes.history, name="note-history"),
    path("versions/<id:version>/", notes.revert, name="note-revert"),
    path("delete/", notes.remove, GONE, name="note-delete"),
    path("restore/", notes.remove, BACK, name="note-restore"),
    path("pictures/<id:picture>/", notes.picture, name="note-picture"),
    path("pictures/<id:picture>/delete/", notes.remove_picture, GONE, name="note-picture-delete"),
    path("pictures/<id:picture>/restore/", notes.remove_picture, BACK, name="note-picture-restore"),
]

urlpatterns = [
    path("chronicle/", chronicle.chronicle, name="chronicle"),
    path("chronicle/caught-up/", chronicle.catch_up, name="catch-up"),
    path("chronicle/dice/", chronicle.dice, name="dice-statistics"),
    path("sessions/", chronicle.control, name="session-control"),
    path("sessions/start/", chronicle.start, name="session-start"),
    path("sessions/<id:number>/", chronicle.recap, name="recap"),
    path("sessions/<id:number>/end/", chronicle.end, name="session-end"),
    path("sessions/<id:number>/title/", chronicle.entitle, name="session-title"),
    path("sessions/<id:number>/summary/", chronicle.summarise, name="session-summary"),
    path("journal/", notes.journal, name="journal"),
    path("journal/new/", notes.write, name="note-write"),
    path("journal/<id:number>/", include(note)),
    path("settings/discord/", discord.discord, name="discord"),
    path("settings/discord/disconnect/", discord.disconnect, name="discord-disconnect"),
    path("settings/discord/dismiss/", discord.dismiss, name="discord-dismiss"),
]
