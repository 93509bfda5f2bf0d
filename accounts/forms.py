"""Account forms, and the two helpers that thin views share."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.models import User
from accounts.refusals import Refusal, wants_json


def valid_data(form: forms.BaseForm) -> dict[str, Any]:
    """A form's data, or its first error as a refusal."""
    if form.is_valid():
        return form.cleaned_data
    name, errors = next(iter(form.errors.items()))
    is_one_of_several = name in form.fields and len(form.fields) > 1
    raise Refusal(
        "bad_form", f"{form[name].label}: {errors[0]}" if is_one_of_several else str(errors[0])
    )


def done(request: HttpRequest, message: str = "", to: str | None = None) -> HttpResponse:
    """Answer a form: in place when a script sent it, or else by going `to` a page, or back."""
    if wants_json(request):
        return JsonResponse({"message": message, "to": to})
    if message:
        messages.success(request, message)
    back = request.headers.get("Referer", "")
    return redirect(
        to or (back if url_has_allowed_host_and_scheme(back, request.get_host()) else "/")
    )


class GuestNameForm(forms.Form):
    name = forms.CharField(
        label=_("Your name"),
        max_length=100,
        widget=forms.TextInput({"autocomplete": "nickname", "autofocus": True}),
    )

    def clean_name(self) -> str:
        return names.clean_guest_name(self.cleaned_data["name"])


class PreferencesForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["wants_turn_emails"]


class TokenForm(forms.Form):
    label = forms.CharField(label=_("What is it for?"), max_length=60)


class DeleteAccountForm(forms.Form):
    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
    is_sure = forms.BooleanField(label=_("I understand that this cannot be undone"))

    def __init__(self, user: User, data: Any) -> None:
        super().__init__(data)
        self.user = user
        if not user.has_usable_password():
            del self.fields["password"]

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))
