from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from marchen.accounts.forms import EmailForm, NewAccountForm, SignInForm
from marchen.accounts.setup import has_host, opens_setup
from marchen.web.errors import explain
from marchen.web.pages import Request


class SignIn(auth.LoginView):
    template_name = "accounts/login.html"
    form_class = SignInForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(
            open_signup=settings.OPEN_SIGNUP, has_host=has_host(), **kwargs
        )


def _new_account(request: HttpRequest, *, is_host: bool) -> HttpResponse:
    form = NewAccountForm(request.POST or None)
    if form.sign_up(request, is_host=is_host):
        return redirect("home")
    return render(request, "accounts/signup.html", {"form": form, "is_host": is_host})


@login_not_required
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not opens_setup(token):
        return explain(request, 404, "This set-up link has been used, or is not this server's.")
    return _new_account(request, is_host=True)


@login_not_required
def signup(request: HttpRequest) -> HttpResponse:
    if not settings.OPEN_SIGNUP:
        raise Http404
    return _new_account(request, is_host=False)


def account(request: Request) -> HttpResponse:
    form = EmailForm(request.POST or None, initial={"email": request.user.email})
    if form.is_valid():
        request.user.email = form.cleaned_data["email"]
        request.user.save(update_fields=["email"])
        messages.success(request, "Saved.")
        return redirect("account")
    context = {"form": form, "sends_mail": bool(settings.EMAIL_HOST)}
    return render(request, "accounts/account.html", context)
