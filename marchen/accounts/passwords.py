"""Changing a password, and resetting one by e-mail or by a link that the host makes."""

from typing import Any

from axes.utils import reset as lift_lockout
from django.conf import settings
from django.contrib.auth import views as auth
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import PasswordResetForm
from django.contrib.auth.tokens import default_token_generator
from django.contrib.messages.views import SuccessMessageMixin
from django.core.cache import cache
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse, reverse_lazy
from django.utils.http import urlsafe_base64_encode

from marchen.accounts.models import User
from marchen.web.pages import Request, public_address, whole_number

SECONDS_BETWEEN_MAILS = 300


class ChangePassword(SuccessMessageMixin, auth.PasswordChangeView):  # type: ignore[type-arg]
    template_name = "accounts/password.html"
    success_url = reverse_lazy("account")
    success_message = "Your password is changed."


class ChoosePassword(auth.PasswordResetConfirmView):
    template_name = "accounts/password.html"
    success_url = reverse_lazy("home")
    post_reset_login = True
    post_reset_login_backend = "django.contrib.auth.backends.ModelBackend"

    def form_valid(self, form: Any) -> HttpResponse:
        lift_lockout(username=form.user.key)
        return super().form_valid(form)


@login_not_required
def forgotten(request: HttpRequest) -> HttpResponse:
    form = PasswordResetForm(request.POST or None) if settings.EMAIL_HOST else None
    sent = form is not None and form.is_valid()
    if form and sent:
        address = urlsafe_base64_encode(form.cleaned_data["email"].lower().encode())[:200]
        if cache.add(f"reset-mail:{address}", True, SECONDS_BETWEEN_MAILS):
            form.save(
                domain_override=settings.PUBLIC_URL,
                subject_template_name="accounts/reset_subject.txt",
                email_template_name="accounts/reset_mail.txt",
            )
    return render(request, "accounts/forgotten.html", {"form": form, "sent": sent})


def accounts(request: Request) -> HttpResponse:
    if not request.user.is_host:
        raise PermissionDenied("Only the host manages accounts.")
    context: dict[str, Any] = {"accounts": User.objects.all()}
    if request.method == "POST":
        user = get_object_or_404(User, pk=whole_number(request.POST.get("account")))
        uid = urlsafe_base64_encode(str(user.pk).encode())
        path = reverse("password-reset", args=[uid, default_token_generator.make_token(user)])
        context |= {"reset_for": user, "reset_link": public_address(request, path)}
    return render(request, "accounts/accounts.html", context)
