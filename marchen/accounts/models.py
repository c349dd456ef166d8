from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models

from marchen.accounts.names import NAME_LIMIT, name_key


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(key=name_key(username or ""))

    def create_user(self, name: str, password: str | None = None, **fields: Any) -> "User":
        user = self.model(name=name, **fields)
        user.set_password(password)
        user.save()
        return user


class User(AbstractBaseUser, PermissionsMixin):
    """The host manages accounts, and is no superuser: campaigns are closed to them too."""

    name = models.CharField(max_length=NAME_LIMIT, unique=True)
    key = models.CharField(max_length=200, unique=True, editable=False)
    email = models.EmailField("e-mail", blank=True)
    is_host = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True)
    joined = models.DateTimeField(auto_now_add=True)

    USERNAME_FIELD = "name"

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        ordering = ["key"]
        constraints = [
            # Two people opening the set-up link together must not both become the host.
            models.UniqueConstraint(
                fields=["is_host"], condition=models.Q(is_host=True), name="one_host"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.key = name_key(self.name)
        super().save(*args, **kwargs)
