"""A game's past, as one viewer may know it."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from games.models import Game, Move
from games.positions import view_move
from games.rules import engine
from games.rules.contract import Facts, Json, Viewer
from games.rules.draws import Draws
from games.table import Table

PAGE = 1000


def states(table: Table, moves: list[Move]) -> Iterator[Any]:
    """The first state, and the one after each of `moves`, which start at the first."""
    game, rules = table.game, table.rules
    options = rules.options_model.model_validate(game.options)
    first = rules.setup(options, game.first_teams, game.material, Draws(game.seed))
    yield first
    yield from engine.replay(rules, first, ((m.seat, m.action, Facts(**m.facts)) for m in moves))


def log(table: Table, viewer: Viewer, after: int = 0, limit: int = PAGE) -> list[Json]:
    moves = table.game.moves.filter(number__gt=after, number__lte=table.game.version)
    return [_seen(table, move, viewer) for move in moves.order_by("number")[:limit]]


def frames(table: Table, viewer: Viewer, start: int = 0) -> list[Json]:
    """A page of positions from number `start`, each with the move that led to it."""
    last = min(table.game.version, start + PAGE - 1)
    moves = list(table.game.moves.filter(number__lte=last).order_by("number"))
    return [
        {
            "version": number,
            "waiting_on": list(table.rules.waiting_on(state)),
            "view": table.rules.view(state, viewer),
            "last_move": _seen(table, moves[number - 1], viewer) if number else None,
        }
        for number, state in islice(enumerate(states(table, moves)), min(start, last + 1), None)
    ]


def viewer_for(table: Table, user_id: int | None, seat: int | None = None) -> Viewer:
    """Only a finished game gives up its secrets: an abandoned one keeps them."""
    own_seat = table.snapshot(user_id, seat)["seat"]
    return Viewer(own_seat, hindsight=table.game.status == Game.Status.FINISHED)


def export(table: Table, viewer: Viewer) -> Json:
    game = table.game
    return {
        "format": "pwuca-game",
        "format_version": 1,
        "game": game.kind,
        "rules_version": game.rules_version,
        "options": table.kind.public_options(game.options),
        "status": game.status,
        "rated": game.is_rated,
        "started_at": game.started_at,
        "ended_at": game.ended_at,
        "seats": table.position().public["seats"],
        "moves": log(table, viewer, limit=game.version),
        "view": table.rules.view(table.state, viewer),
    }


def _seen(table: Table, move: Move, viewer: Viewer) -> Json:
    told = {
        "number": move.number,
        "seat": move.seat,
        "time": move.facts["time"],
        "events": move.events,
    }
    return view_move(table.rules, table.state, told, viewer)
