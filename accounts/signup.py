from typing import Any

from allauth.account import forms
from django.forms import Form
from django.utils.translation import gettext as _


class NameRule(Form):
    """States the rule for names and has the browser check it: a refusal empties the password."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        name = self.fields["username"]
        name.help_text = _("One word: letters, digits, dots, dashes and underscores.")
        name.widget.attrs |= {"pattern": r"\s*\S+\s*", "title": name.help_text}


class SignupForm(NameRule, forms.SignupForm):  # type: ignore[misc]
    pass
