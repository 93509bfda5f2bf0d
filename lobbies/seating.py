"""Who plays the next game, in which order and on which team."""

import secrets
from collections import Counter
from dataclasses import dataclass, field

from accounts.faces import bot_face
from accounts.models import Block, User
from games.kinds.base import Player
from lobbies.models import Lobby, Member
from pwuca_core import presence

_HARD = 3


@dataclass
class Bot:
    index: int
    """Its place in the lobby's `bots`."""
    name: str
    level: int
    team: int | None

    @property
    def face(self) -> str:
        return bot_face(self.level)


@dataclass
class Seating:
    seated: list[Member]
    waiting: list[Member]
    """They would play, but the table is full, or they cannot have a seat at it."""
    sitting_out: list[Member]
    bots: list[Bot] = field(default_factory=list)
    ineligible: list[Member] = field(default_factory=list)
    """Those of `waiting` who cannot have a seat, such as guests in a rated lobby."""

    @property
    def in_line(self) -> list[Member]:
        return [member for member in self.waiting if member not in self.ineligible]

    @property
    def taken(self) -> int:
        return len(self.seated) + len(self.bots)

    @property
    def members(self) -> list[Member]:
        return [*self.seated, *self.waiting, *self.sitting_out]


def plan(lobby: Lobby) -> Seating:
    members = presence.looked_up(lobby.members.active().select_related("user"))
    willing = [member for member in members if not member.sits_out]
    blocked = set(Block.objects.filter(blocker=lobby.host_id).values_list("blocked", flat=True))
    able = [
        member
        for member in willing
        if not (member.user.is_locked_out or member.user_id in blocked)
        and not (lobby.is_rated and member.user.is_guest)
    ]
    chosen = sorted(able, key=lambda member: not member.missed_out)[: lobby.kind.rules.max_seats]
    seated = [member for member in able if member in chosen]
    _fill_teams(seated, lobby.kind.rules.teams)
    waiting = [member for member in willing if member not in chosen]
    sitting_out = [member for member in members if member.sits_out]
    ineligible = [member for member in willing if member not in able]
    return Seating(seated, waiting, sitting_out, _seat_bots(lobby, seated), ineligible)


def absent(lobby: Lobby, seating: Seating, viewer: User | None) -> list[Member]:
    """Those who would be seated though they are away. A slow game expects nobody to be here."""
    if lobby.clock.is_slow:
        return []
    return [member for member in seating.seated if not member.is_present and member.user != viewer]


def save(seating: Seating) -> None:
    """Store the order and the teams as they are shown."""
    for position, member in enumerate(seating.members):
        member.position = position
    Member.objects.bulk_update(seating.members, ["position", "team", "missed_out"])


def rotate(seating: Seating) -> None:
    """As a game starts, put those left out first in line for the next."""
    for member in seating.members:
        member.missed_out = member in seating.waiting
    save(Seating([*seating.waiting, *seating.seated], [], seating.sitting_out))


def move(seating: Seating, member: Member, step: int) -> None:
    """Move a member up or down. The host's order then replaces who is owed a seat."""
    order = [*seating.seated, *seating.waiting]
    if member in order:
        index = order.index(member)
        order.insert(max(index + step, 0), order.pop(index))
    for each in order:
        each.missed_out = False
    save(Seating(order, [], seating.sitting_out))


def shuffle(seating: Seating, teams: int) -> None:
    secrets.SystemRandom().shuffle(seating.seated)
    for index, member in enumerate(seating.seated):
        member.team = index % teams if teams else member.team
    save(seating)


def balance(seating: Seating, teams: int) -> None:
    """Even the teams out, moving as few as possible, and the latest to come first."""
    for member in reversed(seating.seated if teams else []):
        sizes = Counter(each.team for each in seating.seated)
        smallest = min(range(teams), key=lambda team: sizes[team])
        if sizes[member.team] > sizes[smallest] + 1:
            member.team = smallest
    save(seating)


def _fill_teams(seated: list[Member], teams: int) -> None:
    for member in seated if teams else []:
        if member.team not in range(teams):
            sizes = Counter(each.team for each in seated)
            member.team = min(range(teams), key=sizes.__getitem__)


def _seat_bots(lobby: Lobby, people: list[Member]) -> list[Bot]:
    kind, teams = lobby.kind, lobby.kind.rules.teams
    room = 0 if lobby.is_rated or not kind.bot_levels else kind.rules.max_seats - len(people)
    names, sizes = [member.user.name for member in people], Counter(m.team for m in people)
    bots = []
    for index, wanted in enumerate(lobby.bots[:room]):
        level, team = wanted["level"], wanted["team"]
        if level > len(kind.bot_levels):  # Another game's. Those past Hard are gentle ones.
            level = 1 if level > _HARD else len(kind.bot_levels)
        if team not in range(teams):
            team = min(range(teams), key=sizes.__getitem__, default=None)
        sizes[team] += 1
        names.append(Player.bot(level, taken=names).name)
        bots.append(Bot(index, names[-1], level, team))
    return bots
