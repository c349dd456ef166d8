from django.urls import path

from campaigns.calendar.views import overview, playing, refereeing

_PERIOD = "time/periods/<id:period_id>/"

urlpatterns = [
    path("time/", overview.time, name="time"),
    path("time/line/", overview.line, name="time-line"),
    path("time/advance/", refereeing.advance, name="time-advance"),
    path("time/date/", refereeing.set_date, name="time-date"),
    path("time/checks/<id:number>/", refereeing.accept, name="time-accept"),
    path("time/passages/<id:passage_id>/undo/", refereeing.undo, name="time-undo"),
    path("time/annual/<id:company_id>/<id:year>/", refereeing.annual, name="time-annual"),
    path("time/periods/new/", refereeing.begin, name="time-begin"),
    path(f"{_PERIOD}place/", refereeing.move, name="time-move"),
    path(f"{_PERIOD}call-off/", refereeing.call_off, name="time-call-off"),
    path(f"{_PERIOD}commit/", refereeing.commit, name="time-commit"),
    path(f"{_PERIOD}<id:character_id>/", playing.activities, name="time-activities"),
    path(f"{_PERIOD}<id:character_id>/<slug:slug>/", playing.activity, name="time-activity"),
    path("time/moments/<id:character_id>/", playing.moments, name="time-moments"),
    path("time/moments/<id:character_id>/<slug:slug>/", playing.moment, name="time-moment"),
]
