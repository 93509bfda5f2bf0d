from typing import Any

from allauth.account import forms
from django.utils.translation import gettext as _


class SignupForm(forms.SignupForm):  # type: ignore[misc]
    """A refusal empties the password, so the rule for names is told, and checked, beforehand."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        name = self.fields["username"]
        name.help_text = _("One word: letters, digits, dots, dashes and underscores.")
        name.widget.attrs |= {"pattern": r"\s*\S+\s*", "title": name.help_text}
