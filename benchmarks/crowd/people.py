"""Accounts and games in bulk, written straight to a server's database."""

from benchmarks.crowd.connection import Person
from tests.support.server import Server

# Not in one transaction: for a large crowd, that would lock the server out of SQLite for too long.
_ACCOUNTS = """
import secrets
from tests.support.factories import UserFactory, client_of
import factory
users = [
    UserFactory(username=f"p{secrets.token_hex(8)}", password=factory.Transformer.Force("!"))
    for _ in range(%d)
]
result = [(user.pk, client_of(user).session.session_key) for user in users]
"""
_GAMES = """
from tests.support.factories import User, make_game
tables = [[User.objects.get(pk=pk) for pk in ids] for ids in %r]
result = [make_game(users, is_public=True, turn_seconds=3600).pk for users in tables]
"""


def sign_up(server: Server, count: int) -> list[Person]:
    return [Person(*row) for row in server.run(_ACCOUNTS % count)]


def deal(server: Server, tables: int) -> dict[str, list[Person]]:
    """New games of PWUCA with a clock, each with four new players in seat order."""
    people = sign_up(server, 4 * tables)
    fours = [people[start : start + 4] for start in range(0, len(people), 4)]
    games = server.run(_GAMES % [[person.id for person in four] for four in fours])
    return dict(zip(games, fours, strict=True))
