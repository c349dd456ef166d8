from django.urls import URLPattern, URLResolver, include, path

from rules.house import sharing, views

of_an_entry = [
    path("edit/", views.edit, name="house-edit"),
    path("hide/", views.hide, name="house-hide"),
    path("offer/", views.offer, name="house-offer"),
    path("delete/", views.delete, name="house-delete"),
    path("restore/", views.restore, name="house-restore"),
]

of_a_ruleset: list[URLPattern | URLResolver] = [
    path("", views.house_rules, name="house-rules"),
    path("paste/", views.paste, name="house-paste"),
    path("export/", sharing.export, name="house-export"),
    path("import/", sharing.import_pack, name="house-import"),
    path("new/<slug:kind>/", views.new, name="house-new"),
    path("<slug:kind>/<slug:slug>/", include(of_an_entry)),
]

urlpatterns = [
    path("<slug:ruleset_slug>/house/", include(of_a_ruleset)),
]
