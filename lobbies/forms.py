from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.names import check_decent
from games.kinds.base import Kind
from games.models import SLOW_SECONDS
from games.rules.contract import Json
from games.tables.options import OptionsForm, resolved
from lobbies.hosting import Setup
from pwuca_core.text import one_line

MAX_TITLE_LENGTH = 60
_CLOCKS = [10, 15, 30, 60, 120, 300, SLOW_SECONDS, 3 * SLOW_SECONDS, 7 * SLOW_SECONDS]


def clock_label(seconds: int | None) -> str:
    if not seconds:
        return gettext("No clock")
    if seconds % SLOW_SECONDS == 0:
        count = seconds // SLOW_SECONDS
        return ngettext("%(count)s day a turn", "%(count)s days a turn", count) % {"count": count}
    return gettext("%(count)s seconds a turn") % {"count": seconds}


def clean_title(raw: str) -> str:
    title = one_line(raw)
    if len(title) > MAX_TITLE_LENGTH:
        message = gettext("A title can have at most %(count)s characters.")
        raise ValidationError(message % {"count": MAX_TITLE_LENGTH})
    check_decent(title)
    return title


class SetupForm(forms.Form):
    title = forms.CharField(label=_("Lobby name"), max_length=MAX_TITLE_LENGTH, required=False)
    turn_seconds = forms.TypedChoiceField(
        label=_("Clock"), coerce=int, empty_value=None, required=False
    )
    is_public = forms.BooleanField(
        label=_("Public"),
        help_text=_("Listed on the front page, for anyone to join."),
        required=False,
    )
    is_rated = forms.BooleanField(
        label=_("Rated"), help_text=_("Only people with an account get a seat."), required=False
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        clocks = sorted({0, *_CLOCKS, self.initial.get("turn_seconds") or 0})
        self.fields["turn_seconds"].choices = [  # type: ignore[attr-defined]
            (seconds or "", clock_label(seconds)) for seconds in clocks
        ]

    def clean_title(self) -> str:
        return clean_title(self.cleaned_data["title"])

    def setup(self) -> Setup:
        return Setup(**self.cleaned_data)


class ControlForm(forms.Form):
    """What any of the lobby's buttons may send."""

    member = forms.IntegerField(required=False, min_value=0, max_value=2**62)
    number = forms.IntegerField(required=False, min_value=0, max_value=1000)
    level = forms.IntegerField(required=False)
    game = forms.CharField(required=False, max_length=20)


def presets(kind: Kind, has_bots: bool = False) -> dict[str, Json]:
    """The preselected options, by whether Public and Rated are ticked: "00" to "11"."""
    return {
        f"{is_public:d}{is_rated:d}": resolved(
            kind, kind.default_options(is_public or has_bots, is_rated)
        )
        for is_public in (False, True)
        for is_rated in (False, True)
    }


def own_choices(options: OptionsForm, setup: Setup, has_bots: bool = False) -> Json:
    """The options that differ from the preselected ones. The rest follow the lobby's setup."""
    preset = presets(options.kind, has_bots)[f"{setup.is_public:d}{setup.is_rated:d}"]
    return {name: value for name, value in options.options.items() if value != preset[name]}
