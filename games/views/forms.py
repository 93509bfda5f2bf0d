from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts.names import MAX_NAME_LENGTH, clean_display_name
from games.archive.history import ANNULLED, MAX_PAGE
from games.bots.contract import LAST_LEVEL
from games.kinds import KINDS
from games.kinds.base import Kind
from games.models import Game, Seat
from pwuca_core.text import name_key


class NamesForm(forms.Form):
    """The players at one keyboard."""

    def __init__(self, kind: Kind, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.least = kind.rules.min_seats
        self.names: list[str] = []
        for number in range(1, kind.rules.max_seats + 1):
            self.fields[f"player{number}"] = forms.CharField(
                label=_("Player %(number)s") % {"number": number},
                required=False,
                max_length=MAX_NAME_LENGTH,
                widget=forms.TextInput({"autocomplete": "off", "autofocus": number == 1}),
            )

    def clean(self) -> None:
        for field, raw in list(self.cleaned_data.items()):
            try:
                if raw:
                    self.names.append(self._new_name(raw))
            except ValidationError as error:
                self.add_error(field, error)
        if not self.errors and len(self.names) < self.least:
            raise ValidationError(_("Type at least %(count)s names.") % {"count": self.least})

    def _new_name(self, raw: str) -> str:
        name = clean_display_name(raw)
        if name_key(name) in map(name_key, self.names):
            raise ValidationError(_("Give each player a different name."))
        return name


def _date(label: Any) -> forms.DateField:
    return forms.DateField(label=label, required=False, widget=forms.DateInput({"type": "date"}))


class HistoryFilter(forms.Form):
    game = forms.ChoiceField(
        label=_("Game"),
        required=False,
        choices=lambda: [("", _("Any")), *((slug, kind.title) for slug, kind in KINDS.items())],
    )
    opponent = forms.CharField(label=_("Opponent"), required=False, max_length=150)
    result = forms.ChoiceField(
        label=_("Result"),
        required=False,
        choices=[
            ("", _("Any")),
            *Seat.Result.choices,
            *(choice for choice in Game.Status.choices if choice[0] != Game.Status.FINISHED),
            (ANNULLED, _("Annulled")),
        ],
    )
    since = _date(_("From"))
    until = _date(_("To"))


class PageForm(forms.Form):
    page = forms.IntegerField(required=False, min_value=1, max_value=MAX_PAGE)


class LevelForm(forms.Form):
    level = forms.IntegerField(required=False, min_value=1, max_value=LAST_LEVEL)
