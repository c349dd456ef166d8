from django.urls import include, path

from marchen import views
from marchen.personal import admin
from marchen.personal import views as personal

urlpatterns = [
    path("", views.home, name="home"),
    path("demo/", views.make_demo, name="demo"),
    path("healthz", views.health, name="health"),
    path("", include("marchen.accounts.urls")),
    path("account/export/", personal.export, name="export-account"),
    path("account/delete/", personal.delete, name="delete-account"),
    path("admin/", admin.site.urls),
    path("rules/", include("rules.compendium.urls")),
    path("", include("characters.urls")),
    path("", include("campaigns.urls")),
]

handler400 = "marchen.web.errors.bad_request"
handler403 = "marchen.web.errors.forbidden"
handler404 = "marchen.web.errors.not_found"
handler500 = "marchen.web.errors.server_error"
