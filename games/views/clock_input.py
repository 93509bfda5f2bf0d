"""Choosing a clock, in a form or through the API."""

from dataclasses import asdict, astuple
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from ninja import Schema
from pydantic import Field

from games.clocks import DAY, HOUR, LIMITS, MINUTE, Clock, duration
from games.kinds.base import Kind
from games.tables.clocks import check_clock, fitted
from pwuca_core.forms import refusal_shown_in

CUSTOM = "custom"
_USUAL = [
    *(Clock(seconds) for seconds in (10, 15, 30, 60, 120, 300)),
    Clock(None, 1 * MINUTE, 2),
    Clock(None, 3 * MINUTE, 2),
    Clock(None, 5 * MINUTE, 5),
    Clock(None, 10 * MINUTE),
    Clock(None, 15 * MINUTE, None, MINUTE),
    Clock(None, 25 * MINUTE, None, 10 * MINUTE),
    Clock(6 * HOUR, 3 * DAY),
    *(Clock(days * DAY) for days in (1, 3, 7)),
]
_LONG = [
    *(minutes * MINUTE for minutes in (*range(1, 11), 12, 15, 20, 25, 30, 40, 45, 60, 90)),
    *(hours * HOUR for hours in (2, 4, 6, 8, 12, 24, 36)),
    *(days * DAY for days in (2, 3, 4, 5, 7, 10, 14)),
]
_STEPS = {
    "turn_seconds": [5, 10, 15, 20, 30, 45, 90, *_LONG],
    "bank_seconds": [30, 90, *_LONG],
    "increment_seconds": [1, 2, 3, 5, 10, 15, 20, 30, 60, HOUR, 6 * HOUR, 12 * HOUR, DAY],
    "overtime_seconds": [minutes * MINUTE for minutes in (1, 2, 3, 5, 10)],
}


def _api_field(name: str, description: str) -> Any:
    return Field(None, ge=LIMITS[name][0], le=LIMITS[name][1], description=description)


class ClockFields(Schema):
    """A base for requests and answers."""

    turn_seconds: int | None = _api_field("turn_seconds", "The time for each turn.")
    bank_seconds: int | None = _api_field("bank_seconds", "Each player's, for the whole game.")
    increment_seconds: int | None = _api_field("increment_seconds", "Joins a bank on each move.")
    overtime_seconds: int | None = _api_field("overtime_seconds", "Past the bank, for points.")

    @property
    def clock(self) -> Clock:
        return Clock.of(self)


class _Menu(forms.Select):
    template_name = "games/clock_menu.html"


def _form_field(name: str, label: Any, help_text: Any = "") -> forms.IntegerField:
    least, most = LIMITS[name]
    return forms.IntegerField(
        label=label,
        help_text=help_text,
        required=False,
        min_value=least,
        max_value=most,
        widget=forms.Select,
    )


class ClockForm(forms.Form):
    """A base for forms: one menu, whose custom choice shows the four parts.

    `initial` may name the parts. `cleaned_data` has all four, and not the menu.
    """

    clock = forms.ChoiceField(label=_("Clock"), required=False, widget=_Menu)
    turn_seconds = _form_field("turn_seconds", _("Time for each turn"))
    bank_seconds = _form_field(
        "bank_seconds",
        _("Bank for each player"),
        _("It runs once the turn’s time is spent. An empty bank loses the game."),
    )
    increment_seconds = _form_field("increment_seconds", _("Added to the bank after each move"))
    overtime_seconds = _form_field(
        "overtime_seconds", _("Overtime"), _("Each started minute costs 10 points.")
    )

    def __init__(self, *args: Any, kind: Kind, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.kind = kind
        current = fitted(kind, Clock(*(self.initial.get(name) for name in LIMITS)))
        self.initial = {**self.initial, **asdict(current), "clock": menu_value(current)}
        # A game with no overtime is offered the same banks without it.
        usual = [fitted(kind, each) for each in _USUAL if kind.takes_bank or not each.bank_seconds]
        self._offered = {menu_value(each): each for each in (Clock(), *usual, current)}
        self.fields["clock"].choices = self._menu()  # type: ignore[attr-defined]
        taken = fitted(kind, Clock(1, 1, 1, 1))
        for name, steps in _STEPS.items():
            if getattr(taken, name):
                seconds = sorted({*steps, getattr(current, name) or steps[0]})
                choices = [("", gettext("None")), *((each, duration(each)) for each in seconds)]
                self.fields[name].widget.choices = choices
            else:
                del self.fields[name]

    def clean(self) -> None:
        choice = self.cleaned_data.pop("clock", CUSTOM)
        if choice == CUSTOM or self.add_prefix("clock") not in self.data:
            clock = Clock(*(self.cleaned_data.get(name) for name in LIMITS))
        else:
            clock = self._offered[choice]
        with refusal_shown_in(self, "clock"):
            check_clock(self.kind, clock)
        self.cleaned_data |= asdict(clock)

    def chosen_clock(self) -> Clock:
        return Clock(*(self.cleaned_data[name] for name in LIMITS))

    def _menu(self) -> list[Any]:
        groups: dict[str, list[tuple[str, str]]] = {}
        for value, clock in self._offered.items():
            if clock.longest_turn:
                live = gettext("For the whole game") if clock.bank_seconds else gettext("Each turn")
                group = gettext("Over days") if clock.is_slow else live
                groups.setdefault(group, []).append((value, clock.description))
        return [("", Clock().description), *groups.items(), (CUSTOM, gettext("Custom…"))]


def menu_value(clock: Clock) -> str:
    """Such as "60" or "0-900-0-60": the four parts, without the zeros at the end."""
    parts = [seconds or 0 for seconds in astuple(clock)]
    while parts and not parts[-1]:
        parts.pop()
    return "-".join(map(str, parts))
