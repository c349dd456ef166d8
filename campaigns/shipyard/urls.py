from django.urls import include, path

from campaigns.shipyard.views import designing, reading

pages = [
    path("", reading.shipyard, name="shipyard"),
    path("work-out/", designing.work_out, name="blueprint-work-out"),
    path("templates/<slug:key>/", reading.template, name="vessel-template"),
    path("templates/<slug:key>/design/", designing.from_template, name="blueprint-new"),
    path("<id:blueprint_id>/", reading.blueprint, name="blueprint"),
    path("<id:blueprint_id>/edit/", designing.edit, name="blueprint-edit"),
    path("<id:blueprint_id>/copy/", designing.copy, name="blueprint-copy"),
    path("<id:blueprint_id>/delete/", reading.delete, name="blueprint-delete"),
    path("<id:blueprint_id>/restore/", reading.restore, name="blueprint-restore"),
]

urlpatterns = [path("shipyard/", include(pages))]
