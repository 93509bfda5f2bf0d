"""Account forms."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.access import has_password
from accounts.models import User
from pwuca_core.forms import done, valid_data  # noqa: F401  (released under this path)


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
        if not has_password(user):
            del self.fields["password"]

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))
