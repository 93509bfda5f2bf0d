"""Fills a database for `benchmarks.pages`: 100,000 games, 200 friends and a Swiss of 256."""

import random
from datetime import timedelta
from typing import Any

from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from accounts.inbox.items import MAX_ITEMS, post
from accounts.models import User
from events.models import Entrant, Event, EventTable
from friends.models import FriendLink
from games.kinds.fiveletters.dealing import daily_word
from games.kinds.fiveletters.models import WordAttempt
from games.models import Game, Rating, RatingChange, Seat
from lobbies.models import LobbyGame
from tests.support.events import make_event
from tests.support.factories import make_game, make_lobby

GAMES, OTHERS, FRIENDS, ENTRANTS, ROUNDS, GOING = 100_000, 2000, 200, 256, 9, 10

rng = random.Random(1)


@transaction.atomic
def fill(regular_id: int, games_by_user: dict[int, int]) -> dict[str, str]:
    """The regular has the friends, the inbox and a place in the Swiss."""
    regular = User.objects.get(pk=regular_id)
    others = User.objects.bulk_create(User(username=f"user{number}") for number in range(OTHERS))
    owners = [key for key, count in games_by_user.items() for _game in range(count)]
    games = _past_games(others, [*owners, *[None] * (GAMES - len(owners))])
    lobby = make_lobby(regular, *others[:7], is_public=True)
    LobbyGame.objects.bulk_create(LobbyGame(lobby=lobby, game_id=key) for key in games[:100])
    _befriend(regular, others[:FRIENDS], games[0])
    event = _swiss([regular, *others[: ENTRANTS - 1]], games[100:])
    return {"lobby": lobby.code, "event": event.code, "game": games[0]}


def _past_games(others: list[User], owners: list[int | None]) -> list[str]:
    """Each is rated and has ten moves. One in four is a race at Five Letters."""
    models = [make_game(others[:2], slug) for slug in ("fiveletters", "pwuca", "pwuca", "pwuca")]
    ratings = {
        (key, slug): Rating.objects.create(user_id=key, kind=slug)
        for key in set(owners) - {None}
        for slug in ("fiveletters", "pwuca")
    }
    rng.shuffle(owners)
    games, seats, changes, attempts = [], [], [], []
    first = timezone.now() - timedelta(minutes=GAMES + 1)
    for number, owner in enumerate(owners):
        key, slug = f"{rng.getrandbits(80):020x}", models[number % 4].kind
        at = connection.ops.adapt_datetimefield_value(first + timedelta(minutes=number))
        games.append((key, key[::-1], slug, at, at, at))
        pair = [each.pk for each in rng.sample(others, 2)]
        pair[0], winner = owner or pair[0], rng.randrange(2)
        for seat, user_id in enumerate(pair):
            rank, result = (1, "win") if seat == winner else (2, "loss")
            name = f"user{user_id - others[0].pk}"
            seats.append((key, seat, user_id, name, rank, result, slug, at))
        if owner:
            rating, change = ratings[owner, slug], rng.gauss(0, 0.1)
            rating.mu, rating.games = rating.mu + change, rating.games + 1
            changes.append((key, rating.pk, change))
            if slug == "fiveletters":
                attempts.append((key, owner, rng.randint(1, 6)))
    for model in models[:2]:
        model.status, model.version, model.waiting_on = Game.Status.FINISHED, 10, []
        model.bot_due_at = model.deadline = None
        own = [each for each in games if each[2] == model.kind]
        _copies(model, "id share_key kind started_at seen_at ended_at", own)
    _copies(Seat(), "game_id number user_id name rank result kind started_at", seats)
    _copies(RatingChange(sigma_change=0), "game_id rating_id mu_change", changes)
    _copies(WordAttempt(is_finished=True), "game_id user_id solved_in", attempts)
    Rating.objects.bulk_update(ratings.values(), ["mu", "games"])
    with connection.cursor() as cursor:
        for number in range(1, 11):
            cursor.execute(f"""
                INSERT INTO games_move
                    (game_id, number, seat, user_id, key, action, facts, events, played_at)
                SELECT game_id, {number}, number, user_id, 'key{number}', '{{}}', '{{}}', '[]',
                    started_at
                FROM games_seat WHERE number = {number % 2} AND result != '' ORDER BY game_id
            """)
    return [each[0] for each in games]


def _copies(model: Model, columns: str, rows: list[Any]) -> None:
    """Store `model` once for each row of values for these columns. The ORM would take minutes."""
    same = {
        field.column: field.get_db_prep_save(getattr(model, field.attname), connection)
        for field in model._meta.concrete_fields
        if not field.primary_key and field.column not in columns.split()
    }
    names = [connection.ops.quote_name(name) for name in (*columns.split(), *same)]
    places = ", ".join(["%s"] * len(names))
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {model._meta.db_table} ({', '.join(names)}) VALUES ({places})",
            [(*row, *same.values()) for row in rows],
        )


def _befriend(regular: User, friends: list[User], game_id: str) -> None:
    """All have done today's word. Some have a game going, and the inbox is full."""
    FriendLink.objects.bulk_create(
        FriendLink(user=one, other=other)
        for friend in friends
        for one, other in [(regular, friend), (friend, regular)]
    )
    word = daily_word("en", timezone.localdate())
    WordAttempt.objects.bulk_create(
        WordAttempt(user=user, game_id=game_id, daily=word, is_finished=True, solved_in=4)
        for user in [regular, *friends]
    )
    for friend in friends[:GOING]:
        link = make_game([regular, friend]).get_absolute_url()
        post(regular, "turn", "%(name)s: %(text)s", {"text": "Your turn"}, link=link, sender=friend)
    for friend in friends[:MAX_ITEMS]:
        post(regular, "friend", "%(name)s is now your friend", link="/friends", sender=friend)


def _swiss(players: list[User], games: list[str]) -> Event:
    """In the break after its ninth round."""
    event = make_event(players[-1], is_public=True, break_seconds=None, rounds=ROUNDS + 1)[0]
    entrants = Entrant.objects.bulk_create(Entrant(event=event, user=user) for user in players)
    tables = []
    for number in range(1, ROUNDS + 1):
        rng.shuffle(entrants)
        for first, second in zip(entrants[::2], entrants[1::2], strict=True):
            table = EventTable(event=event, round=number, first=first, second=second)
            won = rng.choice([0, 0.5, 1])
            table.basis, table.first_points, table.second_points = "played", won, 1 - won
            table.game_id = games.pop()
            tables.append(table)
    EventTable.objects.bulk_create(tables)
    event.status, event.round = Event.Status.RUNNING, ROUNDS
    event.dealt_at = event.reminded_at = event.round_over_at = timezone.now()
    event.save()
    return event
