import secrets
from functools import cache

import factory
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import Group
from django.test import Client

from accounts.models import User
from accounts.tokens import create_token
from dictionary import lists
from dictionary.models import WordList
from dictionary.reader import read_bytes
from games.kinds import KINDS
from games.kinds.base import Player
from games.play.playing import Submission, play
from games.play.starting import start_game
from games.tables.table import Table
from lobbies import hosting, membership
from lobbies.models import Lobby
from tests.support.server import PASSWORD


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence(lambda number: f"player{number}")
    password = factory.django.Password(PASSWORD)


class GuestFactory(UserFactory):
    username = factory.Sequence(lambda number: f"guest+{number}")
    password = factory.django.Password(None)
    is_guest = True
    guest_name = factory.Sequence(lambda number: f"Visitor {number}")


def make_moderator(**fields):
    user = UserFactory(is_staff=True, **fields)
    user.groups.add(Group.objects.get(name="Moderators"))
    return user


def client_of(user, **defaults):
    client = Client(**defaults)
    if user:
        client.force_login(user)
    return client


@cache
def _hashed_password():
    """A real server's hash is slow on purpose, so its accounts share one."""
    return factory.Transformer.Force(make_password(PASSWORD))


def signed_in_account(name, **fields):
    user = UserFactory(username=name, **{"password": _hashed_password()} | fields)
    session = client_of(user).session.session_key
    return {"id": user.pk, "name": name, "token": create_token(user, "test"), "session": session}


def make_list(owner, text, name="A list"):
    word_list = WordList(owner=owner, name=name)
    lists.save_list(word_list, read_bytes(text.encode()))
    return word_list


def make_game(users, game="pwuca", options=None, **setup):
    """Seats follow the order of `users`; in a team game they alternate."""
    kind = KINDS[game]
    teams = kind.rules.teams
    players = [Player(u, u.name, seat % teams if teams else None) for seat, u in enumerate(users)]
    return start_game(kind, options or {}, players, users[0], **setup)


def make_lobby(host, *others, game="pwuca", options=None, **setup):
    lobby = hosting.open_lobby(host, KINDS[game], options or {}, hosting.Setup(**setup))
    for user in others:
        membership.join(lobby, user)
    return Lobby.objects.get(pk=lobby.pk)


def act(game, user, type, **fields):
    """Play on the latest version. Gives the user's snapshot."""
    game.refresh_from_db()
    action = {"type": type, **fields}
    sent = Submission(key=secrets.token_hex(8), version=game.version, action=action)
    table = play(user, game.pk, sent)
    game.refresh_from_db()
    return table.snapshot(user.pk)


def to_move(game):
    """The first user whom the game waits for."""
    table = Table.load(game.pk)
    return table.seats[table.game.waiting_on[0]].user


def not_to_move(game):
    table = Table.load(game.pk)
    return next(seat.user for seat in table.seats if seat.number not in table.game.waiting_on)
