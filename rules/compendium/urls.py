from django.urls import include, path

from rules.compendium import games, views

urlpatterns = [
    path("", games.games, name="games"),
    path("<slug:game>/switch/", games.switch_game, name="switch-game"),
    path("", include("rules.house.urls")),
    path("<slug:ruleset_slug>/", views.compendium, name="compendium"),
    path("<slug:ruleset_slug>/<slug:kind>/", views.shelf, name="shelf"),
    path("<slug:ruleset_slug>/<slug:kind>/<slug:slug>/", views.entry, name="entry"),
]
