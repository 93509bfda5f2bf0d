"""A game's past, as one viewer may know it."""

from collections.abc import Iterable, Iterator
from itertools import chain, tee
from typing import Any

from games.models import Game, Move
from games.rules import engine
from games.rules.contract import Facts, Json, Viewer
from games.rules.draws import Draws
from games.tables.positions import view_move
from games.tables.table import Table
from pwuca_core.streaming import with_lists

PAGE = 1000
_MOVES_AT_ONCE = 200


def states(table: Table, moves: Iterable[Move]) -> Iterator[Any]:
    """The first state, and the one after each of `moves`, which start at the first."""
    game, rules = table.game, table.rules
    options = rules.options_model.model_validate(game.options)
    first = rules.setup(options, game.first_teams, game.material, Draws(game.seed))
    yield first
    yield from engine.replay(rules, first, ((m.seat, m.action, Facts(**m.facts)) for m in moves))


def stored_moves(game: Game, after: int = 0, limit: int | None = None) -> Iterator[Move]:
    """A game's moves in order, read a few at a time."""
    last = game.version if limit is None else min(game.version, after + limit)
    for start in range(after, last, _MOVES_AT_ONCE):
        numbers = (start + 1, min(last, start + _MOVES_AT_ONCE))
        yield from game.moves.filter(number__range=numbers).order_by("number")


def log(table: Table, viewer: Viewer, after: int = 0, limit: int = PAGE) -> list[Json]:
    return list(iter_log(table, viewer, after, limit))


def iter_log(table: Table, viewer: Viewer, after: int = 0, limit: int = PAGE) -> Iterator[Json]:
    return (_seen(table, move, viewer) for move in stored_moves(table.game, after, limit))


def frames(table: Table, viewer: Viewer, start: int = 0) -> list[Json]:
    return list(iter_frames(table, viewer, start))


def iter_frames(table: Table, viewer: Viewer, start: int = 0) -> Iterator[Json]:
    """A page of positions from number `start`, each with the move that led to it."""
    if start > table.game.version:
        return
    played, told = tee(stored_moves(table.game, limit=start + PAGE - 1))
    history = zip(states(table, played), chain([None], told), strict=True)
    banks = table.game.banks and [table.game.bank_seconds] * len(table.seats)
    for number, (state, move) in enumerate(history):
        banks = move.facts["found"].get("banks", banks) if move and banks else banks
        if number < start:
            continue
        yield {
            **({"banks": banks} if banks else {}),
            "version": move.number if move else 0,
            "waiting_on": list(table.rules.waiting_on(state)),
            "view": table.rules.view(state, viewer),
            "last_move": move and _seen(table, move, viewer),
        }


def viewer_for(table: Table, user_id: int | None, seat: int | None = None) -> Viewer:
    """Whose view a replay shows. A finished game shows its secrets, an abandoned one never."""
    own_seat = table.snapshot(user_id, seat)["seat"]
    return Viewer(own_seat, hindsight=table.game.status == Game.Status.FINISHED)


def export(table: Table, viewer: Viewer) -> Json:
    whole: Json = with_lists(lazy_export(table, viewer))
    return whole


def lazy_export(table: Table, viewer: Viewer) -> Json:
    """A game's JSON export, with its moves as an iterator."""
    game = table.game
    return {
        "format": "pwuca-game",
        "format_version": 1,
        "game": game.kind,
        "rules_version": game.rules_version,
        "options": table.kind.public_options(game.options),
        "clock": vars(game.clock) | {"banks": game.banks},
        "status": game.status,
        "rated": game.is_rated,
        "annulled": game.is_annulled,
        "started_at": game.started_at,
        "ended_at": game.ended_at,
        "seats": table.position().public["seats"],
        "moves": iter_log(table, viewer, limit=game.version),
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
