"""What a lobby's pages show."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Count, Max, Q

from accounts.models import User
from games.kinds import KINDS, stored_kind
from games.kinds.base import Kind
from games.models import Game, Seat
from games.rules.contract import Json
from games.tables import options
from lobbies import access, seating
from lobbies.forms import clock_label
from lobbies.models import Lobby, Member


@dataclass
class Overview:
    """What a lobby's templates show. Each part is read only if a template asks for it."""

    lobby: Lobby
    user: User | None

    @cached_property
    def seating(self) -> seating.Seating:
        return seating.plan(self.lobby)

    @cached_property
    def me(self) -> Member | None:
        return next((m for m in self.seating.members if m.user == self.user), None)

    @property
    def in_charge(self) -> bool:
        return access.is_in_charge(self.lobby, self.user)

    @property
    def is_host(self) -> bool:
        return self.in_charge and (self.lobby.host is None or self.lobby.host == self.user)

    @property
    def missing(self) -> int:
        return max(0, self.lobby.kind.rules.min_seats - self.seating.taken)

    @property
    def may_add_bot(self) -> bool:
        kind = self.lobby.kind
        has_room = self.seating.taken < kind.rules.max_seats
        return bool(kind.bot_levels) and has_room and not self.lobby.is_rated

    @property
    def teams(self) -> list[tuple[int, object, list[Member]]]:
        return [
            (team, name, [member for member in self.seating.seated if member.team == team])
            for team, name in enumerate(self.lobby.kind.team_names)
        ]

    @property
    def kinds(self) -> list[Kind]:
        return list(KINDS.values())

    @property
    def settings(self) -> list[tuple[str, str]]:
        kind = self.lobby.kind
        if not kind.is_installed:
            return []
        return options.summary(kind, options.resolved(kind, self.lobby.options))

    @property
    def clock(self) -> str:
        return clock_label(self.lobby.turn_seconds)

    @cached_property
    def game_seats(self) -> list[Seat]:
        game = self.lobby.game_in_progress
        return list(game.seats.all()) if game else []

    @cached_property
    def playing_ids(self) -> set[int | None]:
        return {seat.user_id for seat in self.game_seats}

    @property
    def empty_seats(self) -> list[Seat]:
        present = {member.user_id for member in self.seating.members if member.is_present}
        present |= {self.lobby.host_id} if self.lobby.host_id else set()  # They keep theirs.
        return [seat for seat in self.game_seats if seat.user_id not in present]

    @property
    def game_kind(self) -> Kind | None:
        return stored_kind(self.lobby.game.kind) if self.lobby.game else None

    @property
    def takes_latecomers(self) -> bool:
        game, kind = self.lobby.game, self.game_kind
        return bool(game and kind and kind.rules_of(game.rules_version).takes_latecomers)

    @cached_property
    def scoreboard(self) -> list[Json]:
        seats = Seat.objects.filter(game__lobby_link__lobby=self.lobby, user__isnull=False)
        totals = (
            seats.exclude(result="")
            .values("user")
            .annotate(
                player=Max("name"),
                games=Count("pk"),
                wins=Count("pk", filter=Q(result=Seat.Result.WIN)),
            )
        )
        return [dict(row) for row in totals.order_by("-wins", "games", "player")]

    @cached_property
    def past_games(self) -> list[tuple[Game, Kind, list[str]]]:
        over = Game.objects.filter(lobby_link__lobby=self.lobby).exclude(status=Game.Status.PLAYING)
        latest = over.only("kind", "share_key", "status").order_by("-started_at")[:10]
        return [
            (game, stored_kind(game.kind), [str(s) for s in game.seats.all() if s.rank == 1])
            for game in latest.prefetch_related("seats")
        ]
