"""An event as its pages and the API show it, in a fixed number of queries."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.db.models import F

from accounts.models import LISTED_FIELDS, User
from events import access, entering, organising, results, rounds, timetable
from events.models import Act, Entrant, Event, EventTable, points_text
from events.standings import Standing
from games.tables.options import summary
from pwuca_core.refusals import Refusal

_ACTS_SHOWN = 200


@dataclass(frozen=True)
class Row:
    number: int
    """Unlike a place, it is never shared."""
    standing: Standing
    entrant: Entrant
    by_spread: bool

    @property
    def points(self) -> str:
        return points_text(self.standing.points)

    @property
    def tie_break(self) -> str:
        tie = self.standing.tie_break
        return (f"{tie:+.0f}" if tie else "0") if self.by_spread else points_text(tie)


@dataclass(frozen=True)
class Cell:
    """A table, as one of its players had it."""

    table: EventTable
    points: float
    opponent: Row | None

    @property
    def text(self) -> str:
        return points_text(self.points) if self.table.basis else "…"


class Overview:
    """What is the same for every reader."""

    def __init__(self, event: Event) -> None:
        self.event = event

    @cached_property
    def entrants(self) -> dict[int, Entrant]:
        fields = ("event", "status", "place", *(f"user__{name}" for name in LISTED_FIELDS))
        return {each.pk: each for each in self.event.entrants.select_related("user").only(*fields)}

    @cached_property
    def rows(self) -> list[Row]:
        by_spread = self.event.kind.ties_go_by_spread
        # Someone may have entered between the two queries.
        known = [each for each in results.standings_of(self.event) if each.player in self.entrants]
        return [
            Row(number, each, self.entrants[each.player], by_spread)
            for number, each in enumerate(known, 1)
        ]

    @property
    def podium(self) -> list[Row]:
        return [row for row in self.rows if row.entrant.place]

    @cached_property
    def tables(self) -> list[EventTable]:
        return self._tables()

    @cached_property
    def boards(self) -> list[EventTable]:
        """The latest round's, or all of a league's. Those in play come first."""
        found = self._tables(None if self.event.is_league else self.event.round)
        return sorted(found, key=lambda table: bool(table.basis))

    @cached_property
    def cross_table(self) -> list[tuple[Row, list[Cell | None]]]:
        """A column for each opponent in a league, and for each round in a Swiss."""
        rows = {row.entrant.pk: row for row in self.rows}
        cells: dict[int, dict[int, Cell]] = defaultdict(dict)
        for table in self.tables:
            sides = [(table.first_id, table.first_points), (table.second_id, table.second_points)]
            for (player, points), (other, _points) in (sides, reversed(sides)):
                opponent = rows.get(other or 0)
                column = opponent.number if self.event.is_league and opponent else table.round
                cells[player or 0][column] = Cell(table, points, opponent)
        return [(row, [cells[pk].get(each) for each in self.columns]) for pk, row in rows.items()]

    @property
    def columns(self) -> range:
        return range(1, (len(self.rows) if self.event.is_league else self.event.round) + 1)

    @cached_property
    def acts(self) -> list[Act]:
        related = ("by", "entrant__user", "table__first__user", "table__second__user")
        return list(self.event.acts.select_related(*related)[:_ACTS_SHOWN])

    @property
    def announcement(self) -> Act | None:
        return next((act for act in self.acts if act.kind == Act.Kind.ANNOUNCED), None)

    @property
    def options(self) -> list[tuple[str, str]]:
        kind, options = self.event.kind, self.event.options
        return summary(kind, kind.upgrade_options(options)) if kind.is_installed and options else []

    @property
    def is_in_break(self) -> bool:
        return organising.is_in_break(self.event)

    @property
    def next_round_at(self) -> datetime | None:
        return timetable.next_round_at(self.event) if self.is_in_break else None

    @property
    def round_ends_at(self) -> datetime | None:
        event = self.event
        if event.is_swiss and event.dealt_at and not event.round_over_at:
            return event.dealt_at + timetable.longest_round(event.clock)
        return None

    @property
    def fewest(self) -> int:
        return rounds.FEWEST[self.event.format]

    def _tables(self, round_number: int | None = None) -> list[EventTable]:
        found = self.event.tables.annotate(watch_key=F("game__watch_key"))
        tables = list(found.filter(round=round_number) if round_number is not None else found)
        for table in tables:
            if table.first_id in self.entrants:
                table.first = self.entrants[table.first_id]
            if table.second_id in self.entrants:
                table.second = self.entrants[table.second_id]
        return list(tables)


class OwnPart:
    """How an event stands for one reader."""

    def __init__(self, event: Event, user: User | None) -> None:
        self.event, self.user = event, user
        self.entrant = access.entry_of(event, user)
        self.is_organiser = access.is_organiser(event, user)

    @cached_property
    def tables(self) -> list[EventTable]:
        if self.entrant is None:
            return []
        own = self.event.tables.of(self.entrant).select_related("first__user", "second__user")
        tables = list(own.annotate(watch_key=F("game__watch_key"), waits=F("game__waiting_on")))
        for table in tables:
            seat = int(table.first_id != self.entrant.pk)
            table.is_own_turn = seat in (vars(table)["waits"] or ())
        return list(tables)

    @property
    def going(self) -> list[EventTable]:
        """Those that wait for this reader come first. A game that is over waits for nobody."""
        going = [each for each in self.tables if vars(each)["waits"]]
        return sorted(going, key=lambda each: not each.is_own_turn)

    @property
    def has_bye(self) -> bool:
        return any(each.round == self.event.round and not each.second_id for each in self.tables)

    @cached_property
    def why_not_enter(self) -> str:
        try:
            if self.user:
                access.check_may_enter(self.event, self.user)
            if not self.tables or self.event.is_league:
                entering.check_takes_entries(self.event)
        except Refusal as refusal:
            return refusal.message
        return ""

    @property
    def may_add_round(self) -> bool:
        return self.is_organiser and organising.may_add_round(self.event)
