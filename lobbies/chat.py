"""Chat in a lobby."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import classrooms, limits
from accounts.access import check_not_muted
from accounts.locks import lock_person
from accounts.models import User
from games.rules.contract import Json
from games.tables.table import Table
from lobbies import access
from lobbies.changes import group_of
from lobbies.models import Lobby, Message
from pwuca_core.refusals import Refusal
from pwuca_core.sockets.hub import publish, recheck
from pwuca_core.text import one_line

MAX_LENGTH = 500
SHOWN = 100


def is_open_to(lobby: Lobby, user: User) -> bool:
    """To write and to read."""
    return not lobby.is_chat_off and classrooms.may_chat(user)


def clean_message(raw: str) -> str:
    text = one_line(raw)
    if not 0 < len(text) <= MAX_LENGTH:
        message = _("A message needs 1 to %(count)s characters.")
        raise Refusal("bad_length", message % {"count": MAX_LENGTH})
    return text


def say(lobby: Lobby, user: User, key: str, raw: str) -> None:
    access.check_not_closed(lobby)
    access.check_member(lobby, user)
    if not is_open_to(lobby, user):
        raise Refusal("chat_off", _("Chat is turned off here."), 403)
    check_not_muted(user)
    _check_game_allows(lobby, user)
    text = clean_message(raw)
    limits.spend("chat", user)
    with transaction.atomic():
        lock_person(user)
        said, is_new = lobby.messages.get_or_create(author=user, key=key, defaults={"text": text})
    if is_new:
        publish(group_of(lobby.pk), {"type": "chat", "message": _as_json(said)})


def recent(lobby_id: int, blocked: set[int]) -> list[Json]:
    visible = Message.objects.filter(lobby=lobby_id, is_hidden=False).exclude(author__in=blocked)
    latest = list(visible.select_related("author").order_by("-pk")[:SHOWN])
    return [_as_json(message) for message in reversed(latest)]


def hide(message: Message) -> None:
    Message.objects.filter(pk=message.pk).update(is_hidden=True)
    recheck(group_of(message.lobby_id))


def _check_game_allows(lobby: Lobby, user: User) -> None:
    if game := lobby.game_in_progress:
        table = Table(game, list(game.seats.all()))
        known = table.seats_of(user.pk)
        if (former := table.former_seat(user)) is not None:
            known.append(former)
        if not all(table.kind.may_chat(table.state, seat) for seat in known):
            raise Refusal("must_keep_quiet", _("You know too much to chat during this round."), 403)


def _as_json(message: Message) -> Json:
    return {
        "id": message.pk,
        "author_id": message.author_id,
        "author": message.author.name,
        "face": message.author.face,
        "text": message.text,
    }
