"""Giving each table its result, once. The callers hold the event's lock."""

from contextlib import suppress

from django.db.models import Q

from events.changes import changing
from events.models import Act, Entrant, Event, EventTable
from events.standings import Meeting, Standing, standings
from games.models import Game, Seat
from games.play import interventions
from games.tables.table import Table
from pwuca_core.refusals import Refusal

Basis = EventTable.Basis
_PODIUM = 3


def meetings(event: Event) -> list[Meeting]:
    rows = event.tables.values_list("first", "second", "first_points", "second_points", "spread")
    return [Meeting(one, other, (won, lost), spread) for one, other, won, lost, spread in rows]


def standings_of(event: Event) -> list[Standing]:
    """Of those who are in, or have played."""
    past = meetings(event)
    seated = {player for each in past for player in (each.first, each.second)}
    entrants = event.entrants.values_list("pk", "status")
    players = [pk for pk, status in entrants if pk in seated or status == Entrant.Status.IN]
    return standings(players, past, event.kind.ties_go_by_spread)


def on_game_end(game: Game) -> None:
    """A listener for the ends of games."""
    if table := EventTable.objects.at(game):
        with changing(table.event) as event:
            if table := event.tables.undecided().filter(pk=table.pk).first():
                _count(event, table, Table.load(game.pk))


def on_annul(game: Game) -> None:
    """Call before annulling the game, since an event is locked before its games."""
    if table := EventTable.objects.at(game):
        with changing(table.event) as event:
            decide(table, Basis.VOID, (0, 0))
            event.acts.create(kind=Act.Kind.ANNULLED, table=table)
            award_places(event)


def call_roll(event: Event, table: EventTable) -> None:
    """Whoever has neither opened the game nor moved in it forfeits."""
    played = Table.load(table.game_id or "").locked()
    if not played.game.is_playing:
        _count(event, table, played)
    elif missing := [seat.number for seat in played.seats if not _has_come(seat)]:
        _forfeit_absent(table, missing)
        _end_game(played, missing, "no_show")


def forfeit_withdrawn(event: Event, table: EventTable) -> None:
    entrants = [table.first, table.second]
    gone = [seat for seat, each in enumerate(entrants) if each and each.status != Entrant.Status.IN]
    played = Table.load(table.game_id).locked() if table.game_id else None
    if played and not played.game.is_playing:
        _count(event, table, played)
    elif gone:
        decide(table, Basis.FORFEIT, (0 not in gone, 1 not in gone))
        # Or an organiser who is losing a rated game could make the winner resign.
        is_forced = any(each and each.status == Entrant.Status.REMOVED for each in entrants)
        if played and not (played.game.is_rated and is_forced):
            _end_game(played, gone, "withdrawn")


def cut_short(event: Event, table: EventTable) -> None:
    """When time is up, whoever is ahead wins. One who never moved loses, unless it is early."""
    if table.game_id is None:
        return decide(table, Basis.VOID, (0, 0))
    played = Table.load(table.game_id).locked()
    if not played.game.is_playing:
        return None if table.basis else _count(event, table, played)
    losers: list[int] = []
    if event.is_homework or event.stopped_by == Event.Stopper.MODERATOR:
        decide(table, Basis.UNFINISHED, (0, 0))
    elif not table.basis:
        scores = _scores_so_far(played)
        losers = [seat.number for seat in played.seats if not _has_moved(seat)]
        if played.game.version == 0 and not event.stopped_by:
            losers = list(played.game.waiting_on)  # Whoever moves second has had no turn.
        if len(losers) < 2 and (event.stopped_by or not losers):
            losers = [seat for seat in (0, 1) if scores[seat] < max(scores)]
        points = (0 not in losers, 1 not in losers) if losers else (0.5, 0.5)
        decide(table, Basis.UNFINISHED, points, scores[0] - scores[1])
    # Nobody calls a rated game off. It goes on for its ratings alone.
    if not (played.game.is_rated and event.stopped_by == Event.Stopper.ORGANISER):
        _end_game(played, losers, "event_over")
    return None


def decide(table: EventTable, basis: str, points: tuple[float, float], spread: int = 0) -> None:
    table.basis, table.spread = basis, spread
    table.first_points, table.second_points = map(float, points)
    table.save(update_fields=["basis", "spread", "first_points", "second_points"])


def award_places(event: Event) -> None:
    """Keep the podium in step with the results, for profiles to read."""
    event.entrants.exclude(place=None).update(place=None)
    if event.is_finished and not event.is_homework and event.stopped_by != Event.Stopper.MODERATOR:
        for each in standings_of(event):
            if each.place <= _PODIUM and each.points:
                event.entrants.filter(pk=each.player).update(place=each.place)


def _count(event: Event, table: EventTable, played: Table) -> None:
    game, seats = played.game, played.seats
    if game.status != Game.Status.FINISHED or game.is_annulled:
        return decide(table, Basis.VOID, (0, 0))
    if event.is_homework:
        return decide(table, Basis.PLAYED, (0, 0))
    # A short clock can end a game before the roll is called.
    timed_out = game.moves.filter(Q(action__type="timeout") | Q(action__cause="time"))
    late = {each.action.get("target", each.seat) for each in timed_out.only("action", "seat")}
    missing = [seat.number for seat in seats if seat.number in late and not _has_come(seat)]
    if missing and event.is_swiss:
        return _forfeit_absent(table, missing)
    first, second = seats
    won = 0.5 if first.rank == second.rank else first.rank == 1
    return decide(table, Basis.PLAYED, (won, 1 - won), (first.score or 0) - (second.score or 0))


def _forfeit_absent(table: EventTable, missing: list[int]) -> None:
    decide(table, Basis.FORFEIT, (0 not in missing, 1 not in missing))
    keys = [(table.first_id, table.second_id or 0)[seat] for seat in missing]
    Entrant.objects.active().filter(pk__in=keys).update(status=Entrant.Status.ABSENT)


def _end_game(played: Table, losers: list[int], cause: str) -> None:
    if len(losers) == 1 and played.kind.is_installed:
        with suppress(Refusal):  # They are out already.
            interventions.force_out(played, losers[0], cause)
    # The other player of a race would go on alone, which is of use only for a rating.
    if not (cause == "withdrawn" and played.game.is_rated):
        interventions.abort(played.game.pk, cause)


def _scores_so_far(played: Table) -> list[int]:
    scores = played.kind.scores_so_far(played.state) if played.kind.is_installed else None
    return list(scores or (0, 0))


def _has_come(seat: Seat) -> bool:
    return seat.seen_at is not None or _has_moved(seat)


def _has_moved(seat: Seat) -> bool:
    return seat.game.moves.filter(seat=seat.number).exclude(key="").exists()
