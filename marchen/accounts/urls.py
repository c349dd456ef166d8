from django.contrib.auth.views import LogoutView
from django.urls import path

from marchen.accounts import passwords, views

urlpatterns = [
    path("setup/<slug:token>/", views.setup, name="setup"),
    path("signup/", views.signup, name="signup"),
    path("login/", views.SignIn.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("account/", views.account, name="account"),
    path("account/password/", passwords.ChangePassword.as_view(), name="password"),
    path("forgotten/", passwords.forgotten, name="forgotten"),
    path("reset/<uidb64>/<token>/", passwords.ChoosePassword.as_view(), name="password-reset"),
    path("accounts/", passwords.accounts, name="accounts"),
]
