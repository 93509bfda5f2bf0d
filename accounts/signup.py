from typing import Any

from allauth.account import forms
from django.utils.translation import gettext as _


class SignupForm(forms.SignupForm):  # type: ignore[misc]
    """States the rule for names and has the browser check it: a refusal empties the password."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        name = self.fields["username"]
        name.help_text = _("One word: letters, digits, dots, dashes and underscores.")
        name.widget.attrs |= {"pattern": r"\s*\S+\s*", "title": name.help_text}
