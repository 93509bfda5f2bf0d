from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from events import homework, organising, rounds, timetable
from events.models import Event
from games.clocks import duration
from games.kinds.base import Kind
from lobbies.forms import MAX_TITLE_LENGTH, GatheringForm, TitleForm, clean_title

_BREAKS = (10, 30, 60, 120, 300, 600, 1800)


def _time_field(label: Any, help_text: Any = "", required: bool = False) -> forms.DateTimeField:
    """It is read in the reader's own zone."""
    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")
    return forms.DateTimeField(label=label, help_text=help_text, required=required, widget=widget)


class ContestForm(GatheringForm):
    """A Swiss or a league. Its `cleaned_data` holds fields of an `Event`."""

    rounds = forms.TypedChoiceField(label=_("Rounds"), coerce=int, empty_value=None, required=False)
    break_seconds = forms.TypedChoiceField(
        label=_("Between rounds"), coerce=int, empty_value=None, required=False, initial=30
    )
    starts_at = _time_field(_("Starting time"), _("Leave it empty to start when you say."))
    ends_at = _time_field(_("End date"), _("Leave it empty for 14 days from the start."))

    def __init__(self, data: Any, kind: Kind, event_format: str, is_for_class: bool) -> None:
        super().__init__(data, kind=kind, initial=vars(timetable.usual_clock(kind, event_format)))
        self.is_league = event_format == Event.Format.LEAGUE
        menus: dict[str, Any] = self.fields
        menus["clock"].choices = [each for each in menus["clock"].choices if each[0]]
        counts = [(count, count) for count in range(1, rounds.MAX_ROUNDS + 1)]
        menus["rounds"].choices = [("", gettext("To suit the number of players")), *counts]
        breaks = [(seconds, duration(seconds)) for seconds in _BREAKS]
        menus["break_seconds"].choices = [*breaks, ("", gettext("Until I start the next"))]
        unused = ["rounds", "break_seconds"] if self.is_league else ["ends_at"]
        for name in unused + ["is_public", "is_rated"] * is_for_class:
            del self.fields[name]
        ticks = ("is_public", "is_rated")
        self.order_fields([name for name in self.fields if name not in ticks])  # Those come last.

    def clean(self) -> None:
        super().clean()
        if self.is_league and self.chosen_clock().is_live:
            message = gettext("A league’s games are all open at once. Choose a clock over days.")
            self.add_error("clock", message)
        if self.cleaned_data.get("is_public") and self.cleaned_data.get("starts_at", 1) is None:
            self.add_error("starts_at", gettext("A public event needs a starting time."))


class HomeworkForm(TitleForm):
    ends_at = _time_field(_("Due date"), required=True)
    tries = forms.TypedChoiceField(
        label=_("Tries at the whole list"),
        coerce=int,
        choices=[(count, count) for count in range(1, homework.MAX_TRIES + 1)],
    )


class EndForm(forms.Form):
    ends_at = _time_field(_("End date"), required=True)


class ControlForm(forms.Form):
    """What any of an event's or a class's buttons may send."""

    number = forms.IntegerField(required=False, min_value=0, max_value=2**62)
    outcome = forms.ChoiceField(
        required=False, choices=[(each, each) for each in organising.OUTCOMES]
    )
    text = forms.CharField(required=False, max_length=2000)


class RosterForm(forms.Form):
    names = forms.CharField(
        label=_("Pupils’ names, one on each line"),
        help_text=_("First names will do. No email addresses are needed."),
        max_length=20_000,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false"}),
    )


class ClassForm(RosterForm):
    name = forms.CharField(label=_("Name of the class"), max_length=MAX_TITLE_LENGTH)

    field_order = ["name"]

    def clean_name(self) -> str:
        if name := clean_title(self.cleaned_data["name"]):
            return name
        raise forms.ValidationError(gettext("Type a name."))


class CardForm(forms.Form):
    code = forms.CharField(
        label=_("The code on your card"),
        max_length=40,
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )
