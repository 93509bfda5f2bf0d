"""What the database must show after a drill. This runs beside a server, with Django set up."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from django.db.models import Count

from events.models import Event
from games.archive import replays
from games.models import Game, Move, Rating, Seat
from games.tables.table import Table


def audit(acknowledged: list[tuple[str, str, int]], unattended: str) -> dict[str, Any]:
    """Nobody plays in the game `unattended`, so its clock must run out again and again."""
    problems = [*_acknowledged_once(acknowledged), *_rated_once(), *_clocks(unattended)]
    problems += _events_in_order()
    return {
        "problems": problems + replay_problems(),
        "rounds of events": sum(Event.objects.values_list("round", flat=True)),
        "games": Game.objects.count(),
        "stored moves": Move.objects.count(),
        "computer moves": Move.objects.filter(user=None).exclude(action__type="timeout").count(),
        "time-outs at the unattended table": Move.objects.filter(game=unattended).count(),
        "rated games": Game.objects.filter(is_rated=True, status="finished").count(),
    }


def replay_problems() -> list[str]:
    games = Game.objects.values_list("pk", flat=True)
    return [problem for game in games for problem in _replays(Table.load(game))]


def _acknowledged_once(acknowledged: list[tuple[str, str, int]]) -> Iterator[str]:
    rows = Move.objects.exclude(key="").values_list("game", "key").annotate(count=Count("pk"))
    stored = {(game, key): count for game, key, count in rows}
    for game, key, version in acknowledged:
        if (count := stored.pop((game, key), 0)) != 1:
            yield f"The move acknowledged at {version} in {game} is stored {count} times."
    for game, _key in stored:
        yield f"A move in {game} is stored and was never acknowledged."


def _replays(table: Table) -> Iterator[str]:
    game = table.game
    moves = list(game.moves.filter(number__lte=game.version).order_by("number"))
    if [move.number for move in moves] != list(range(1, game.version + 1)):
        yield f"{game} lacks a move."
    elif list(replays.states(table, moves))[-1] != table.state:
        yield f"{game} replays to another state."


def _clocks(unattended: str) -> Iterator[str]:
    timeouts = Move.objects.filter(action__type="timeout").select_related("game")
    for move in timeouts.exclude(game=unattended):
        yield f"Seat {move.seat} lost on time in {move.game}, at {move.played_at:%X}."
    for earlier, later in pairwise(timeouts.filter(game=unattended).order_by("number")):
        if (later.played_at - earlier.played_at).total_seconds() < later.game.turn_seconds:
            yield f"A clock ran out twice, at move {later.number}."


def _rated_once() -> Iterator[str]:
    rated = Seat.objects.filter(game__is_rated=True, game__status="finished").order_by()
    played = set(rated.values_list("user", "kind").annotate(count=Count("pk")))
    if played != set(Rating.objects.values_list("user", "kind", "games")):
        yield "The ratings do not count each rated game once."


def _events_in_order() -> Iterator[str]:
    for event in Event.objects.all():
        tables = list(event.tables.select_related("game"))
        seats = Counter(
            (t.round, each) for t in tables for each in (t.first_id, t.second_id) if each
        )
        if list(seats.values()) != [1] * event.round * event.entrants.count():
            yield f"{event.code} does not seat each player once in each round."
        games = Game.objects.filter(seats__user__entries__event=event, event_table=None)
        if games.exists():
            yield f"{event.code} started a game that belongs to no table."
        for table in (each for each in tables if each.basis and each.game):
            won = [seat.result == "win" for seat in table.game.seats.all()]
            if [table.first_points, table.second_points] != won:
                yield f"{event.code} counts {table.game} as {table.result}."
