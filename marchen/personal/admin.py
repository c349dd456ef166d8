"""The Django admin, for the host and for accounts alone."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from marchen.accounts.models import User
from marchen.accounts.names import name_key
from marchen.personal.erasing import delete_account
from rules.engine.errors import RuleError


class HostSite(admin.AdminSite):
    site_header = site_title = "Märchen accounts"

    def has_permission(self, request: HttpRequest) -> bool:
        return getattr(request.user, "is_host", False)

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        """Others are refused outright, and not sent to the admin's own sign-in page."""
        admitted = super().admin_view(view, cacheable)

        def for_the_host(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            if not self.has_permission(request):
                raise PermissionDenied("Only the host manages accounts.")
            return admitted(request, *args, **kwargs)

        return for_the_host

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("login")


class AccountForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if User.objects.filter(key=name_key(name)).exclude(pk=self.instance.pk).exists():
            raise forms.ValidationError("Someone here already has that name.")
        return name


class AccountAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = AccountForm
    fields = ["name", "email", "is_active"]
    list_display = ["name", "email", "is_active", "is_host", "joined", "last_login"]
    list_filter = ["is_active"]
    search_fields = ["name", "email"]
    actions = ["erase"]

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        return ["is_active"] if obj and obj.is_host else []

    def has_module_permission(self, request: HttpRequest) -> bool:
        return True

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return True

    @admin.action(description="Delete the selected inactive accounts for good")
    def erase(self, request: HttpRequest, accounts: QuerySet[User]) -> None:
        for account in accounts:
            try:
                if account.is_active:
                    raise RuleError("Make the account inactive first, as a safeguard.")
                delete_account(account)
            except RuleError as error:
                self.message_user(request, f"{account.name}: {error}", messages.ERROR)


site = HostSite()
site.register(User, AccountAdmin)
