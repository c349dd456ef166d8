from django.urls import include, path

from campaigns.conflict import referee_views, views

_routes = [
    path("", views.tracker, name="conflict"),
    path("line/", views.line, name="conflict-line"),
    path("open/", referee_views.open_fight, name="conflict-open"),
    path("add/", referee_views.muster, name="conflict-muster"),
    path("ground/", referee_views.ground, name="conflict-ground"),
    path("begin/", referee_views.begin, name="conflict-begin"),
    path("next/", views.end_turn, name="conflict-next"),
    path("pause/", referee_views.pause, name="conflict-pause"),
    path("end/", referee_views.end, name="conflict-end"),
    path("<int:fight_id>/resume/", referee_views.resume, name="conflict-resume"),
    path("fighters/<int:fighter>/", views.moves, name="conflict-moves"),
    path("fighters/<int:fighter>/move/", views.move, name="conflict-move"),
    path("fighters/<int:fighter>/react/", views.react, name="conflict-react"),
    path("fighters/<int:fighter>/adjust/", referee_views.adjust, name="conflict-adjust"),
    path("pending/<int:pending>/", views.answer, name="conflict-answer"),
    path("pending/<int:pending>/overrule/", referee_views.overrule_pending, name="conflict-waive"),
    path("steps/<int:number>/undo/", views.undo, name="conflict-undo"),
    path("steps/<int:number>/again/", views.roll_again, name="conflict-again"),
    path("steps/<int:number>/overrule/", referee_views.overrule, name="conflict-overrule"),
]

urlpatterns = [path("conflict/", include(_routes))]
