"""Who stands where. Pure."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Meeting(NamedTuple):
    """A table, by its players' numbers. With no `second` it is a bye."""

    first: int
    second: int | None
    points: tuple[float, float] = (0, 0)
    spread: int = 0
    """The first's score less the second's."""


@dataclass(frozen=True)
class Standing:
    player: int
    place: int
    points: float
    tie_break: float


def standings(
    players: Sequence[int], meetings: Sequence[Meeting], by_spread: bool
) -> list[Standing]:
    """Best first. Ties go by spread or by Sonneborn–Berger, and those still level share a place."""
    points = points_of(meetings)
    ties: dict[int, float] = defaultdict(float)
    for player, opponent, won, spread in _sides(meetings):
        if opponent is not None:
            ties[player] += spread if by_spread else won * points[opponent]
    ranked: list[Standing] = []
    for count, player in enumerate(sorted(players, key=lambda p: (-points[p], -ties[p])), 1):
        marks = points[player], ties[player]
        is_level = ranked and (ranked[-1].points, ranked[-1].tie_break) == marks
        ranked.append(Standing(player, ranked[-1].place if is_level else count, *marks))
    return ranked


def points_of(meetings: Iterable[Meeting]) -> dict[int, float]:
    points: dict[int, float] = defaultdict(float)
    for player, _opponent, won, _spread in _sides(meetings):
        points[player] += won
    return points


def _sides(meetings: Iterable[Meeting]) -> Iterator[tuple[int, int | None, float, int]]:
    for each in meetings:
        first, second = each.points
        # One who leads on the board but resigns, or runs out of time, gains no spread by it.
        spread = each.spread if each.spread * (first - second) > 0 else 0
        yield each.first, each.second, first, spread
        if each.second is not None:
            yield each.second, each.first, second, -spread
