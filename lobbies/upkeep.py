"""What happens to lobbies as people come and go."""

import contextlib
from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.play import pace
from games.play.attendance import STAMP_LAG
from lobbies import access, hosting
from lobbies.changes import changing
from lobbies.models import Lobby, Member
from pwuca_core import presence
from pwuca_core.refusals import Refusal

HOST_GONE_AFTER = timedelta(minutes=1)
CLOSE_AFTER = timedelta(hours=48)
"""Long enough for the same link to bring a group back the next evening."""


def note_arrival(member_id: int) -> Member | None:
    member, now = Member.objects.filter(pk=member_id).first(), timezone.now()
    if member:
        # A reload or a moment's bad signal does not restart someone's time in the lobby.
        since = now if now - member.last_seen > HOST_GONE_AFTER else F("present_since")
        Member.objects.filter(pk=member_id).update(present_since=since, seen_at=now)
        note_attended([member.lobby_id])
    return member


def note_attended(lobby_ids: Collection[int]) -> None:
    now = timezone.now()
    lagging = Lobby.objects.filter(pk__in=lobby_ids, active_at__lt=now - STAMP_LAG)
    if lagging.exists():
        with transaction.atomic():
            # Rows that a change has locked can wait for the next beat; waiting could deadlock.
            free = lagging.select_for_update(skip_locked=True).values("pk")
            Lobby.objects.filter(pk__in=free).update(active_at=now)


def appoint_stand_ins() -> None:
    now = timezone.now()
    attended = Lobby.objects.open().filter(is_among_equals=False, active_at__gt=now - 2 * STAMP_LAG)
    hosts = Member.objects.active().filter(
        lobby__in=attended.filter(stand_in=None), user=F("lobby__host")
    )
    in_charge = {
        host.lobby_id
        for host in presence.looked_up(hosts.only("lobby", "seen_at"))
        if now - host.last_seen < HOST_GONE_AFTER
    }
    doubtful = set(attended.values_list("pk", flat=True)) - in_charge
    members = Member.objects.active().filter(lobby__in=doubtful).only("lobby", "seen_at")
    occupied = {each.lobby_id for each in presence.looked_up(members) if each.is_present}
    for lobby in access.lobbies().defer("game__state").filter(pk__in=occupied):
        review_stand_in(lobby)


def review_stand_in(lobby: Lobby) -> None:
    if not lobby.is_among_equals and _rightful_stand_in(lobby) != lobby.stand_in_id:
        with contextlib.suppress(Refusal), changing(lobby) as lobby:
            lobby.stand_in_id = _rightful_stand_in(lobby)


def _rightful_stand_in(lobby: Lobby) -> int | None:
    # A pupil in charge could remove classmates, or end the lesson's game.
    eligible = lobby.members.active().filter(user__classroom=None).order_by("present_since", "pk")
    members = {each.user_id: each for each in presence.looked_up(eligible)}
    host, acting = members.get(lobby.host_id or 0), members.get(lobby.stand_in_id or 0)
    if host and not _has_gone(lobby, host):
        return None
    if acting and timezone.now() - acting.last_seen < HOST_GONE_AFTER:
        return acting.user_id
    return next((each.user_id for each in members.values() if each.is_present), lobby.stand_in_id)


def _has_gone(lobby: Lobby, host: Member) -> bool:
    """Whether the host has been away for longer than the game's pace explains."""
    game, heard = lobby.game_in_progress, host.last_seen
    clock = (game or lobby).clock
    allowance = timedelta(seconds=clock.longest_turn if clock.is_slow else clock.turn_seconds or 0)
    if game:
        seat = game.seats.filter(user=host.user_id).first()
        if slow := pace.slow_allowance(game, seat.number if seat else None):
            allowance, heard = slow, max(heard, pace.last_heard(seat) if seat else game.started_at)
    return timezone.now() - heard >= max(allowance, HOST_GONE_AFTER)


def close_idle_lobbies() -> None:
    """Close lobbies that have been unused for a while, and have no game in progress."""
    long_ago = timezone.now() - CLOSE_AFTER
    idle = Lobby.objects.open().filter(active_at__lt=long_ago).exclude(game__status="playing")
    for lobby in idle.exclude(game__ended_at__gt=long_ago)[:200]:
        with contextlib.suppress(Refusal):
            hosting.close(lobby)
