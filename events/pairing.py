"""Who meets whom. Pure. In each pair the first moves first, and None stands for the bye."""

import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations

from events.standings import Meeting, points_of

Pair = tuple[int, int | None]
Edge = tuple[int, int]
_BYE = -1
_STEP = 10**6
"""More than a whole round can cost by any one rule, so each rule outweighs all that follow."""
_PLANNED_UP_TO = 12
"""In a field this small, a careless round can leave no way to pair a later one."""
_ATTEMPTS = 30


def round_robin(players: Sequence[int]) -> list[list[Pair]]:
    """Rounds in which everyone meets once, and moves first in half their games. No byes."""
    circle = list(players[: len(players) - 1 + len(players) % 2])
    size = len(circle)
    rounds: list[list[Pair]] = [[] for _round in circle]
    for one, other in combinations(range(size), 2):
        pair = (one, other) if (other - one) % 2 else (other, one)
        rounds[(one + other) % size].append((circle[pair[0]], circle[pair[1]]))
    for extra in players[size:]:  # They meet whoever would sit that round out.
        for place, idle in enumerate(circle):
            rounds[2 * place % size].append((idle, extra) if place % 2 else (extra, idle))
    return rounds


def swiss(players: Sequence[int], past: Sequence[Meeting], rounds_left: int = 1) -> list[Pair]:
    """The next round, best table first. `rounds_left` counts this one."""
    rng, history = random.Random(f"{players}{len(past)}"), _History(past)
    field = [*rng.sample(players, len(players)), *[_BYE] * (len(players) % 2)]
    costs = {_edge(*pair): history.cost(*pair) for pair in combinations(field, 2)}
    chosen = _cheapest(costs)
    unmet = {edge for edge in costs if not history.met[edge]}
    if len(field) <= _PLANNED_UP_TO and _plan(field, unmet, rounds_left, rng):
        others = [_cheapest({edge: rng.randrange(9) for edge in unmet}) for _ in range(_ATTEMPTS)]
        for each in [chosen, *sorted(others, key=lambda edges: sum(costs[e] for e in edges))]:
            if _plan(field, unmet - set(each), rounds_left - 1, rng):
                chosen = each
                break
    chosen.sort(key=lambda edge: (_BYE in edge, -sum(history.points[each] for each in edge)))
    return [history.seated(*rng.sample(edge, 2)) for edge in chosen]


class _History:
    def __init__(self, past: Sequence[Meeting]) -> None:
        self.points = points_of(past)
        self.met = Counter(_edge(m.first, _BYE if m.second is None else m.second) for m in past)
        self.firsts: Counter[int] = Counter()
        """Games in which each moved first, less those in which they moved second."""
        self.latest: dict[int, int] = defaultdict(int)
        for each in past:
            if each.second is not None:
                self.firsts.update({each.first: 1, each.second: -1})
                self.latest.update({each.first: 1, each.second: -1})

    def cost(self, one: int, other: int) -> int:
        met = self.met[_edge(one, other)]
        if other == _BYE:
            return met * _STEP**4 + round(2 * self.points[one]) * _STEP**2
        gap = round(2 * (self.points[one] - self.points[other])) ** 2
        leans = self._lean(one), self._lean(other)
        clash = min(map(abs, leans)) if leans[0] * leans[1] > 0 else 0
        is_lopsided = self.firsts[one] * self.firsts[other] >= 4
        return 100 * met * _STEP**4 + is_lopsided * _STEP**3 + gap * _STEP + clash

    def seated(self, one: int, other: int) -> Pair:
        if _BYE in (one, other):
            return max(one, other), None
        return (one, other) if self._lean(one) <= self._lean(other) else (other, one)

    def _lean(self, player: int) -> int:
        """Above 0 for one who is due to move second."""
        return 3 * self.firsts[player] + self.latest[player]


def _plan(field: Sequence[int], unmet: set[Edge], rounds: int, rng: random.Random) -> bool:
    """Whether a few random attempts find that many rounds with no second meeting."""
    for _attempt in range(_ATTEMPTS):
        left = set(unmet)
        for _round in range(rounds):
            edges = _cheapest({edge: rng.randrange(9) for edge in left})
            if 2 * len(edges) < len(field):
                break
            left -= set(edges)
        else:
            return True
    return False


def _cheapest(costs: Mapping[Edge, int]) -> list[Edge]:
    """As many pairs as there can be, at the least cost."""
    import rustworkx  # Only a site that pairs rounds should pay its memory.

    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    players = dict.fromkeys(player for edge in costs for player in edge)
    nodes = {player: graph.add_node(player) for player in players}
    dearest = max(costs.values(), default=0) + 1
    graph.add_edges_from([(nodes[a], nodes[b], dearest - cost) for (a, b), cost in costs.items()])
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted(_edge(graph[a], graph[b]) for a, b in matched)


def _edge(one: int, other: int) -> Edge:
    return min(one, other), max(one, other)
