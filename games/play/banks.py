"""Drawing on players' banks. A Move stores the banks that it leaves, as the fact `banks`."""

from datetime import UTC, datetime

from games.models import OUTAGE, Pulse
from games.rules.contract import Facts, Resign
from games.tables.table import Table


def with_banks(table: Table, seat: int, action: object, facts: Facts) -> Facts:
    """`facts`, and the banks as they would be if this action ended the turn."""
    game = table.game
    if game.banks is None:
        return facts
    banks = list(game.banks)
    for waited in game.waiting_on:
        # A computer player's time is the server's doing, so it is not counted.
        if game.deadline and not table.seats[waited].bot_level:
            left = game.deadline - (game.paused_at or _counted_until(facts.time))
            has_moved = waited == seat and not isinstance(action, Resign)
            banks[waited] = game.clock.bank_after(banks[waited], left.total_seconds(), has_moved)
    return Facts(facts.time, {**facts.found, "banks": banks})


def without_banks(facts: Facts) -> Facts:
    """For an action that leaves the turn running."""
    return Facts(facts.time, {name: f for name, f in facts.found.items() if name != "banks"})


def _counted_until(arrived: float) -> datetime:
    """A move may get in after an outage before the timers have given its time back."""
    time = datetime.fromtimestamp(arrived, UTC)
    stopped = Pulse.objects.filter(at__lt=time - OUTAGE).values_list("at", flat=True).first()
    return stopped or time
