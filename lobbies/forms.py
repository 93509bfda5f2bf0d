from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.names import check_decent
from games.kinds.base import Kind
from games.rules.contract import Json
from games.tables.languages import in_language, language_of
from games.tables.options import OptionsForm, resolved
from games.views.clock_input import ClockForm
from lobbies.hosting import Setup
from pwuca_core.refusals import Refusal
from pwuca_core.text import one_line

MAX_TITLE_LENGTH = 60


def clean_title(raw: str) -> str:
    title = one_line(raw)
    if len(title) > MAX_TITLE_LENGTH:
        message = gettext("A title can have at most %(count)s characters.")
        raise ValidationError(message % {"count": MAX_TITLE_LENGTH})
    check_decent(title)
    return title


def accepted_title(raw: str) -> str:
    """For the API, which has no form to hold the error."""
    try:
        return clean_title(raw)
    except ValidationError as error:
        raise Refusal("bad_title", error.messages[0]) from None


class TitleForm(forms.Form):
    title = forms.CharField(label=_("Name"), max_length=MAX_TITLE_LENGTH, required=False)

    field_order = ["title"]

    def clean_title(self) -> str:
        return clean_title(self.cleaned_data["title"])


class GatheringForm(TitleForm, ClockForm):
    """What a lobby and a tournament both ask."""

    is_public = forms.BooleanField(
        label=_("Public"),
        help_text=_("Listed on the front page, for anyone to join."),
        required=False,
    )
    is_rated = forms.BooleanField(
        label=_("Rated"), help_text=_("Only people with an account get a seat."), required=False
    )


class SetupForm(GatheringForm):
    title = forms.CharField(label=_("Lobby name"), max_length=MAX_TITLE_LENGTH, required=False)
    is_chat_off = forms.BooleanField(label=_("No chat"), required=False)

    def setup(self) -> Setup:
        return Setup(**self.cleaned_data)


class ControlForm(forms.Form):
    """What any of the lobby's buttons may send."""

    member = forms.IntegerField(required=False, min_value=0, max_value=2**62)
    number = forms.IntegerField(required=False, min_value=0, max_value=1000)
    version = forms.IntegerField(required=False, min_value=0)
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
    """The options that differ from the preselected ones. The rest follow setup and language."""
    kind, code = options.kind, language_of(options.options)
    defaults = kind.default_options(setup.is_public or has_bots, setup.is_rated)
    preset = resolved(kind, in_language(kind, defaults, code))
    own = {name: value for name, value in options.options.items() if value != preset[name]}
    return in_language(kind, own, code)
