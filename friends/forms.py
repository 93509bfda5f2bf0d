from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from friends.models import Privacy
from lobbies.forms import SetupForm


class NameForm(forms.Form):
    name = forms.CharField(label=_("Their name"), max_length=150)


class PrivacyForm(forms.ModelForm[Privacy]):
    class Meta:
        model = Privacy
        fields = ["challengers", "shows_online"]


class TermsForm(SetupForm):
    """The part of a lobby's setup that a challenge has."""

    def __init__(self, *args: Any, may_be_rated: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["title"], self.fields["is_public"], self.fields["is_chat_off"]
        self.fields["is_rated"].help_text = ""
        if not may_be_rated:
            del self.fields["is_rated"]
