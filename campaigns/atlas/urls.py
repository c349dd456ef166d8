from django.urls import include, path

from campaigns.atlas.views import charts, files, parts, worlds

chart = [
    path("", charts.chart, name="chart"),
    path("act/", charts.act, name="chart-act"),
    path("names/", charts.name, name="chart-names"),
    path("add/", charts.add_world, name="chart-add-world"),
    path("picture/", charts.picture, name="chart-picture"),
    path("file/", files.write, name="chart-file"),
]

world = [
    path("", worlds.world, name="world"),
    path("act/", worlds.act, name="world-act"),
    path("edit/", worlds.revise, name="world-edit"),
    path("notes/", worlds.annotate, name="world-notes"),
    path("route/", worlds.route, name="world-route"),
    path("npcs/", worlds.lodge, name="world-npcs"),
    path("do/<slug:slug>/", parts.do, name="world-deed"),
    path("parts/<slug:key>/", parts.part, name="world-part"),
    path("parts/<slug:key>/do/<slug:slug>/", parts.do, name="world-part-deed"),
]

urlpatterns = [
    path("atlas/", charts.atlas, name="atlas"),
    path("atlas/maps/", charts.charts, name="charts"),
    path("atlas/maps/new/", charts.survey, name="atlas-survey"),
    path("atlas/maps/import/", files.read, name="atlas-import"),
    path("atlas/maps/<id:chart_id>/", include(chart)),
    path("atlas/worlds/", worlds.search, name="atlas-worlds"),
    path("atlas/worlds/<id:world_id>/", include(world)),
]
