"""What a lobby's pages show."""

from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property

from django.db.models import Case, Count, Max, Q, When
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.kinds import KINDS, stored_kind
from games.kinds.base import Kind
from games.models import Game, Seat
from games.play import interventions, pace
from games.rules.contract import Json
from games.tables import options
from games.tables.table import Table
from lobbies import access, chat, seating
from lobbies.models import Lobby, Member
from pwuca_core.refusals import Refusal

RESULT_SHOWN_FOR = timedelta(minutes=1)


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
    def has_chat(self) -> bool:
        return self.user is not None and chat.is_open_to(self.lobby, self.user)

    @property
    def may_move_on(self) -> bool:
        game = self.lobby.game_in_progress
        if not (game and self.user and self.in_charge):
            return False
        return interventions.may_move_on(Table(game, self.game_seats), self.user)

    @property
    def missing(self) -> int:
        return max(0, self.lobby.kind.rules.min_seats - self.seating.taken)

    @cached_property
    def problem(self) -> str:
        """Why the next game could not be dealt as it is set up, if it could not."""
        lobby, plan = self.lobby, self.seating
        try:
            if lobby.kind.is_installed:
                options.check_playable(lobby.kind, lobby.options, plan.taken, bool(plan.bots))
        except Refusal as refusal:
            return refusal.message
        return ""

    @cached_property
    def absent(self) -> list[Member]:
        return seating.absent(self.lobby, self.seating, self.user)

    @property
    def can_start_without_absent(self) -> bool:
        people = [*self.seating.seated, *self.seating.in_line]
        here = sum(member.is_present or member == self.me for member in people)
        return bool(here) and here + len(self.seating.bots) >= self.lobby.kind.rules.min_seats

    @property
    def removed(self) -> list[Member]:
        removed = self.lobby.members.filter(status=Member.Status.REMOVED).select_related("user")
        return list(removed.order_by("-seen_at")[: access.MAX_MEMBERS]) if self.is_host else []

    @property
    def leaving_costs(self) -> str:
        """What else follows if the reader leaves."""
        if len(self.seating.members) == 1:
            return _("You are the last one here, so the lobby will close for good.")
        costs = [_("You will no longer be the host.")] if self.is_host else []
        if self.lobby.is_locked:
            costs.append(_("The lobby is locked, so you cannot come back in."))
        return " ".join(costs)

    @cached_property
    def screen_game(self) -> Game | None:
        """What the big screen shows: the game in progress, or a result while it is news."""
        game = self.lobby.game
        if not game or game.kind not in KINDS:
            return None
        if game.ended_at and (
            game.kind != self.lobby.kind_slug
            or timezone.now() - game.ended_at > RESULT_SHOWN_FOR
            or any(member.present_since > game.ended_at for member in self.seating.members)
        ):
            return None
        return game

    @property
    def free_seats(self) -> range:
        """Those to draw: enough to show that there is room, not all twenty."""
        kind, taken = self.lobby.kind, self.seating.taken
        return range(
            taken, min(kind.rules.max_seats, max(4, taken + 1)) if kind.is_installed else 0
        )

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
        return self.lobby.clock.description

    @cached_property
    def game_seats(self) -> list[Seat]:
        game = self.lobby.game_in_progress
        return list(game.seats.all()) if game else []

    @cached_property
    def playing_ids(self) -> set[int | None]:
        return {seat.user_id for seat in self.game_seats}

    @cached_property
    def empty_seats(self) -> list[Seat]:
        present = {member.user_id for member in self.seating.members if member.is_present}
        present |= {self.lobby.host_id} if self.lobby.host_id else set()  # They keep theirs.
        away = (seat for seat in self.game_seats if seat.user_id not in present)
        return [seat for seat in away if not (seat.user_id and pace.is_between_turns(seat))]

    @property
    def game_kind(self) -> Kind | None:
        return stored_kind(self.lobby.game.kind) if self.lobby.game else None

    @cached_property
    def bots_can_take_over(self) -> bool:
        game, kind = self.lobby.game_in_progress, self.game_kind
        if not game or not kind or game.is_rated:
            return False
        try:
            options.check_bot(kind, game.options, 1, kind.rules_of(game.rules_version))
        except Refusal:
            return False
        return True

    @property
    def takes_latecomers(self) -> bool:
        game, kind = self.lobby.game, self.game_kind
        if not game or not kind or game.is_rated:
            return False
        return kind.rules_of(game.rules_version).takes_latecomers

    @cached_property
    def scoreboard(self) -> list[Json]:
        seats = Seat.objects.filter(game__lobby_link__lobby=self.lobby).exclude(result="")
        totals = (
            seats.exclude(user=None, bot_level=None)
            .values("user", bot=Case(When(user=None, then="name")))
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
