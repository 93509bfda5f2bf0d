"""Starting a game."""

import secrets
from collections.abc import Sequence
from dataclasses import asdict

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import limits
from accounts.locks import lock_person
from accounts.models import User
from games.clocks import Clock
from games.kinds.base import Deal, Kind, Player
from games.models import Game, Seat
from games.play import quota
from games.play.recording import schedule_bots, start_turn
from games.rules.contract import Json
from games.rules.draws import Draws
from games.tables.clocks import check_clock
from games.tables.options import check_bot, latest_options
from games.tables.rule_errors import rules_refusals
from games.tables.table import Table
from pwuca_core.locks import lock
from pwuca_core.refusals import Refusal

_REDRAWS = 40
"""Bounded, since options may fix the draw."""


def start_game(
    kind: Kind,
    raw_options: Json,
    players: Sequence[Player],
    host: User | None = None,
    *,
    previous: Game | None = None,
    material: Json | None = None,
    turn_seconds: int | None = None,
    is_public: bool = False,
    is_rated: bool = False,
    seed: str | None = None,
    clock: Clock | None = None,
    opener: int | None = None,
) -> Game:
    """The game is rated only if it can be. With no `host`, it counts against nobody's limits.

    `material` replaces the kind's own deal. Another game's `material` and `seed`, with the same
    options and teams, give the same deal as that game had. `turn_seconds` is short for a
    `clock` that has nothing else. `opener` is the seat to move first, where the rules draw it.
    """
    rules, clock = kind.rules, clock or Clock(turn_seconds)
    check_clock(kind, clock)
    _check_seat_count(kind, len(players))
    levels = [player.bot_level for player in players if player.bot_level]
    for level in levels:
        check_bot(kind, raw_options, level)
    if len(levels) == len(players):
        raise Refusal("player_count", _("A game needs at least one person."), 409)
    if host:
        limits.spend("game", host)
        quota.check_room(host)
    seed, teams = seed or secrets.token_hex(16), [player.team for player in players]
    with rules_refusals():
        options = latest_options(kind, raw_options)
        if material is None:
            material = kind.deal(Deal(options, players, host, previous))
        state = rules.setup(options, teams, material, Draws(seed))
        for _draw in range(_REDRAWS):
            if opener is None or opener in rules.waiting_on(state):
                break
            seed = secrets.token_hex(16)
            state = rules.setup(options, teams, material, Draws(seed))

    mode = _mode(players)
    is_fair = mode == Game.Mode.ONLINE and all(p.user and not p.user.is_guest for p in players)
    game = Game(
        kind=kind.slug,
        mode=mode,
        is_against_computer=bool(levels) and len(players) - len(levels) == 1,
        rules_version=rules.version,
        options=options.model_dump(mode="json"),
        first_teams=teams,
        material=material,
        seed=seed,
        state=state.model_dump(mode="json"),
        waiting_on=list(rules.waiting_on(state)),
        **asdict(clock),
        banks=[clock.bank_seconds] * len(players) if clock.bank_seconds else None,
        is_public=is_public,
        is_rated=is_rated and is_fair and kind.may_be_rated(options),
    )
    seats = [new_seat(game, number, player) for number, player in enumerate(players)]
    for seat in seats:
        seat.is_extra = mode == Game.Mode.KEYBOARD and seat.number > 0
        seat.label = kind.label_of(state)
    table = Table(game, seats)
    start_turn(table)
    schedule_bots(table)
    with transaction.atomic():
        if host:
            lock_person(host)
        else:
            _lock_players(players)
        game.save(force_insert=True)
        Seat.objects.bulk_create(seats)
        kind.on_start(game, state, seats)
        kind.on_step(game, state, seats, [])
    return game


def new_seat(game: Game, number: int, player: Player) -> Seat:
    return Seat(
        game=game,
        number=number,
        name=player.name,
        user=player.user,
        chosen_face=player.user.chosen_face if player.user else "",
        team=player.team,
        bot_level=player.bot_level,
        kind=game.kind,
        started_at=game.started_at,
    )


def _lock_players(players: Sequence[Player]) -> None:
    """No lobby holds them, so one could be deleted or merged as they are being seated."""
    keys = {player.user.pk for player in players if player.user}
    if len(lock(User.objects.filter(pk__in=keys, is_active=True))) < len(keys):
        raise Refusal("not_found", _("That person has left the site."), 404)


def _mode(players: Sequence[Player]) -> Game.Mode:
    if len(players) == 1:
        return Game.Mode.SOLO
    is_one_person = len({player.user for player in players}) == 1
    return Game.Mode.KEYBOARD if is_one_person else Game.Mode.ONLINE


def _check_seat_count(kind: Kind, count: int) -> None:
    rules = kind.rules
    if not rules.min_seats <= count <= rules.max_seats:
        message = _("%(game)s takes %(least)s to %(most)s players, and has %(count)s.")
        params = {"game": kind.title, "least": rules.min_seats, "most": rules.max_seats}
        raise Refusal("player_count", message % (params | {"count": count}), 409)
