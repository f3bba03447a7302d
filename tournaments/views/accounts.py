"""Organizers' accounts: the first, and those made by invitation."""

from typing import Any

from django.contrib.auth import login
from django.contrib.auth.forms import AuthenticationForm, UserCreationForm
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView, LogoutView, PasswordChangeView
from django.contrib.messages.views import SuccessMessageMixin
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods

from tournaments.access import first_organizer_token
from tournaments.actions.changing import write_lock
from tournaments.actions.organizers import accept
from tournaments.errors import TooMany
from tournaments.limits import SIGN_INS, WRONG_PASSWORDS
from tournaments.live.lanes import DOOR
from tournaments.models import Invitation
from tournaments.views.errors import refusal
from tournaments.views.serving import served_in


@served_in(DOOR)
@require_http_methods(["GET", "POST"])
def first_organizer(request: HttpRequest, token: str) -> HttpResponse:
    form = _account_form(request)
    with write_lock:
        expected = first_organizer_token()
        if expected is None or not constant_time_compare(token, expected):
            return refusal(
                request, _("This link has been used, or is not this server's. Sign in instead."), 404
            )
        if request.method == "POST" and form.is_valid():
            login(request, form.save())
            return redirect("home")
    return render(request, "accounts/first_organizer.html", {"form": form})


@served_in(DOOR)
@require_http_methods(["GET", "POST"])
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    invited = Invitation.objects.filter(token=token, expires_at__gt=timezone.now()).first()
    if invited is None:
        return refusal(request, _("This invitation has been used, or has run out. Ask for a new one."), 404)
    form = _account_form(request)
    if request.method == "POST" and isinstance(request.user, User):
        accept(invited, request.user)
    elif form.is_valid():
        login(request, accept(invited, form))
    else:
        return render(request, "accounts/invitation.html", {"form": form, "invited": invited})
    return redirect("next-page", invited.event.code)


def _account_form(request: HttpRequest) -> "UserCreationForm[User]":
    form: UserCreationForm[User] = UserCreationForm(request.POST or None, label_suffix="")
    form.fields["username"].help_text = _("One word. The log shows it beside what you do.")
    form.fields["password1"].help_text = _("At least 8 characters.")
    form.fields["password2"].help_text = ""
    return form


class SignInForm(AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        assert self.request is not None
        name = self.cleaned_data.get("username", "")
        try:
            SIGN_INS.spend(self.request)
            WRONG_PASSWORDS.check(self.request, name)
            return super().clean()
        except TooMany as refused:
            raise ValidationError(str(refused)) from None
        except ValidationError:
            WRONG_PASSWORDS.spend(self.request, name)
            raise


class PasswordView(SuccessMessageMixin, PasswordChangeView):  # type: ignore[type-arg]
    template_name = "accounts/password.html"
    success_url = "/"
    success_message = gettext_lazy("Your password is changed, and your other devices are signed out.")


sign_in = served_in(DOOR)(LoginView.as_view(template_name="accounts/sign_in.html", form_class=SignInForm))
sign_out = served_in(DOOR)(LogoutView.as_view())
password = served_in(DOOR)(PasswordView.as_view())
