from django.urls import include, path

from marchen import views

urlpatterns = [
    path("", views.home, name="home"),
    path("demo/", views.make_demo, name="demo"),
    path("healthz", views.health, name="health"),
    path("", include("marchen.accounts.urls")),
    path("rules/", include("rules.compendium.urls")),
    path("", include("characters.urls")),
    path("", include("campaigns.urls")),
]

handler400 = "marchen.web.errors.bad_request"
handler403 = "marchen.web.errors.forbidden"
handler404 = "marchen.web.errors.not_found"
handler500 = "marchen.web.errors.server_error"
