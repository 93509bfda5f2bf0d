"""GCG files on the site: their messages in the reader's language, and their export."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from games.rules.crossword import gcg
from games.rules.crossword.gcg.frames import replay_data
from games.rules.crossword.gcg.rescoring import Mismatch
from games.rules.engine import TABLE_ACTIONS
from games.tables.table import Table
from pwuca_core.refusals import Refusal

__all__ = ["describe", "export", "open_record", "refusals", "replay_data"]


def open_record(data: bytes) -> tuple[gcg.Record, gcg.Rescored]:
    """Read a GCG file in this process. Pages use a worker, since it can be slow."""
    with refusals():
        record = gcg.read(data)
        return record, gcg.rescore(record)


@contextmanager
def refusals() -> Iterator[None]:
    try:
        yield
    except gcg.BadRecord as error:
        reason = _(error.message) % error.params
        if error.line:
            reason = _("Line %(line)s: %(reason)s") % {"line": error.line, "reason": reason}
        raise Refusal(error.code, reason) from None


def describe(mismatch: Mismatch) -> str:
    message = (
        _("Line %(line)s: %(player)s scores %(computed)s here, not %(recorded)s.")
        if mismatch.field == "score"
        else _("Line %(line)s: the total of %(player)s is %(computed)s here, not %(recorded)s.")
    )
    return message % vars(mismatch)


def export(table: Table) -> str:
    moves = table.game.moves.order_by("number").values_list("events", flat=True)
    events = [event for move in moves for event in move if event["type"] not in TABLE_ACTIONS]
    return gcg.write(gcg.record_of(table.state, events, [seat.name for seat in table.seats]))
