from typing import Any

from django import forms
from django.contrib.auth import login, password_validation
from django.contrib.auth.forms import AuthenticationForm
from django.db import IntegrityError, transaction
from django.http import HttpRequest

from marchen.accounts.models import User
from marchen.accounts.names import NAME_LIMIT, name_key

NAME_TAKEN = "Someone here already has that name. If it is you, sign in instead."


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match an account.",
    }


class NewAccountForm(forms.Form):
    name = forms.CharField(
        label="Your name",
        max_length=NAME_LIMIT,
        help_text="What the table calls you. You sign in with it.",
        widget=forms.TextInput({"autocomplete": "username", "autofocus": True}),
    )
    password = forms.CharField(
        max_length=200,
        strip=False,
        help_text="At least 8 characters, and not a common one.",
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        if not name.isprintable():
            raise forms.ValidationError("A name cannot hold invisible characters.")
        if User.objects.filter(key=name_key(name)).exists():
            raise forms.ValidationError(NAME_TAKEN)
        return name

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        password_validation.validate_password(password)
        return password

    def sign_up(self, request: HttpRequest, **fields: Any) -> User | None:
        """Make the account and sign it in, or leave the reason on the form."""
        if not self.is_valid():
            return None
        user = User(name=self.cleaned_data["name"], **fields)
        user.set_password(self.cleaned_data["password"])
        try:
            with transaction.atomic():
                user.save()
        except IntegrityError:
            self.add_error("name", NAME_TAKEN)
            return None
        login(request, user, "django.contrib.auth.backends.ModelBackend")
        return user


class EmailForm(forms.Form):
    email = forms.EmailField(
        label="E-mail",
        required=False,
        max_length=254,
        help_text="Used only to reset your password.",
    )
