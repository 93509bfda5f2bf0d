"""Which of two players with one nickname made a move."""

from collections.abc import Sequence

from games.rules.crossword.gcg.record import TURNS, Entry


class Namesakes:
    def __init__(self) -> None:
        self._totals: dict[int, int] = {}
        self._last_turn = self._last_play = self._last_line = -1

    def choose(self, players: Sequence[int], entry: Entry) -> int:
        """The namesake whose total a line carries on, or else the one whose turn it is."""
        if entry.kind in TURNS:
            first = self._last_turn + 1
        elif entry.kind in ("rack_lost", "time_penalty"):
            first = self._last_line + 1
        else:
            first = self._last_play
        before = entry.total - entry.score
        return min(players, key=lambda at: (self._totals.get(at, 0) != before, at < first, at))

    def follow(self, entry: Entry) -> None:
        self._totals[entry.player], self._last_line = entry.total, entry.player
        if entry.kind in TURNS:
            self._last_turn = entry.player
        if entry.kind == "play":
            self._last_play = entry.player
