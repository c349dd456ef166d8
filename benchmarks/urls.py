from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.urls import path

from marchen.urls import *  # noqa: F403
from marchen.urls import urlpatterns as product


def floor(request: HttpRequest) -> HttpResponse:
    """The least that a roll could cost: a signed-in request, and one durable row."""
    with connection.cursor() as cursor:
        cursor.execute("INSERT INTO floor (asker) VALUES (%s)", [request.user.pk])
    return HttpResponse(status=204)


urlpatterns = [path("floor/", floor), *product]
