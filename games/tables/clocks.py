"""Which clocks a Kind can be played with."""

from dataclasses import replace

from django.utils.translation import gettext as _

from games.clocks import Clock
from games.kinds.base import Kind
from pwuca_core.refusals import Refusal


def check_clock(kind: Kind, clock: Clock) -> None:
    if clock.bank_seconds and not kind.takes_bank:
        message = _("%(game)s has a time for each turn, and no bank.")
    elif clock.overtime_seconds and not kind.takes_overtime:
        message = _("%(game)s has no overtime.")
    elif (clock.increment_seconds or clock.overtime_seconds) and not clock.bank_seconds:
        message = _("An increment or overtime needs a bank.")
    else:
        return
    raise Refusal("bad_clock", message % {"game": kind.title})


def fitted(kind: Kind, clock: Clock) -> Clock:
    """As much of `clock` as `kind` takes."""
    if not (kind.takes_bank and clock.bank_seconds):
        return Clock(clock.turn_seconds)
    return clock if kind.takes_overtime else replace(clock, overtime_seconds=None)
