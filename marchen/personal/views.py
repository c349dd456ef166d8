from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from marchen.personal.erasing import delete_account
from marchen.personal.exporting import personal_archive
from marchen.web.pages import REFUSED, Request, download
from rules.engine.errors import RuleError


@require_safe
def export(request: Request) -> HttpResponse:
    return download(personal_archive(request.user), "my-marchen-data.zip", "application/zip")


def delete(request: Request) -> HttpResponse:
    if request.method != "POST":
        return render(request, "accounts/delete.html")
    try:
        if not request.user.check_password(request.POST.get("password", "")):
            raise RuleError("That is not your password.")
        delete_account(request.user)
    except RuleError as error:
        return render(request, "accounts/delete.html", {"error": error}, status=REFUSED)
    logout(request)
    messages.success(request, "Your account is deleted.")
    return redirect("login")
