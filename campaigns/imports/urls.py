from django.urls import path

from campaigns.imports import views

urlpatterns = [
    path("import/", views.start_at_table, name="import"),
    path("import/<id:upload_id>/", views.preview_at_table, name="import-preview"),
]

outside = [
    path("import/", views.start, name="import-own"),
    path("import/<id:upload_id>/", views.preview, name="import-own-preview"),
]
