"""An event's standings as a spreadsheet, and its time as a calendar file."""

from collections.abc import Iterator
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from events import timetable
from events.models import Event
from events.overview import Cell, Overview
from pwuca_core.refusals import Refusal
from pwuca_core.spreadsheets import MARK, csv_line, inert

_USUAL_ROUNDS = 4


def standings_lines(event: Event) -> Iterator[str]:
    """Two columns a round: the opponent, and the points."""
    overview, numbers = Overview(event), range(1, event.round + 1)
    tie_break = _("Spread") if event.kind.ties_go_by_spread else "Sonneborn–Berger"
    headings = (_("Round %(round)s: opponent"), _("Round %(round)s: points"))
    by_round = (heading % {"round": number} for number in numbers for heading in headings)
    yield MARK + csv_line(_("Rank"), _("Player"), _("Points"), tie_break, *by_round)
    for row, cells in overview.cross_table:
        played = {cell.table.round: cell for cell in cells if cell}
        yield csv_line(
            row.standing.place,
            inert(str(row.entrant)),
            f"{row.standing.points:g}",
            f"{row.standing.tie_break + 0:g}",
            *(text for number in numbers for text in _texts(played.get(number))),
        )


def _texts(cell: Cell | None) -> tuple[str, str]:
    if cell is None:
        return "", ""
    against = inert(str(cell.opponent.entrant)) if cell.opponent else cell.table.get_basis_display()
    return against, f"{cell.points:g}" if cell.table.basis else ""


def calendar(event: Event, url: str) -> bytes:
    import icalendar  # It is slow to load, and seldom wanted.

    start = event.starts_at or event.ends_at
    if start is None:
        raise Refusal("no_time", _("This event has no set time."), 404)
    entry = icalendar.Event()
    entry.add("uid", url)
    entry.add("dtstamp", timezone.now())
    entry.add("dtstart", start)
    if event.starts_at:
        entry.add("dtend", event.ends_at or start + _likely_length(event))
    entry.add("summary", str(event))
    entry.add("description", f"{event.kind.title}\n{url}")
    entry.add("url", url)
    whole = icalendar.Calendar(prodid="-//PWUCA//Events//EN", version="2.0")
    whole.add_component(entry)
    return bytes(whole.to_ical())


def _likely_length(event: Event) -> timedelta:
    if event.is_league:
        return timedelta(days=event.season_days)
    return timetable.longest_round(event.clock) / 2 * (event.rounds or _USUAL_ROUNDS)
