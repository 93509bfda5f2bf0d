"""Pages with 100,000 games and a million moves stored. Usage: python -m benchmarks.pages

It fills a scratch database, starts the real server on it, and times whole requests on loopback.
"""

import statistics
import tempfile
import time

import requests

from tests.support.server import Server

FILL = """
import random
from datetime import timedelta
from django.db import connection, transaction
from django.utils import timezone
from games.models import Game, Move, Rating, RatingChange, Seat
from games.play.starting import new_seat
from games.kinds.base import Player
from lobbies.models import LobbyGame
from tests.support.factories import User, make_game, make_lobby

rng, now = random.Random(1), timezone.now()
regular = User.objects.get(pk=REGULAR)
users = User.objects.bulk_create(User(username=f"user{number}") for number in range(2000))
lobby = make_lobby(regular, *users[:7], is_public=True)
fields = Game.objects.filter(pk=make_game([regular, users[0]]).pk).values().get()
del fields["id"], fields["share_key"]
rating = Rating.objects.create(user=regular, kind="pwuca", games=1)
with transaction.atomic():
    for batch in range(100):
        games, seats = [], []
        for number in range(1000):
            at = now - timedelta(minutes=batch * 1000 + number)
            game = Game(**fields | {"status": "finished", "started_at": at, "version": 10})
            pair = rng.sample(users, 2) if number % 20 else [regular, rng.choice(users[:200])]
            winner = rng.randrange(2)
            for index, user in enumerate(pair):
                seat = new_seat(game, index, Player(user, user.username))
                seat.rank, seat.result = (1, "win") if index == winner else (2, "loss")
                seats.append(seat)
            games.append(game)
        Game.objects.bulk_create(games)
        Seat.objects.bulk_create(seats)
        LobbyGame.objects.create(lobby=lobby, game=games[0])
        RatingChange.objects.bulk_create(
            RatingChange(rating=rating, game=game, mu_change=rng.gauss(0, 1), sigma_change=0)
            for game in games[::20]
        )
    with connection.cursor() as cursor:
        for number in range(1, 11):
            cursor.execute(f'''
                INSERT INTO games_move
                    (game_id, number, seat, user_id, key, action, facts, events, played_at)
                SELECT game_id, {number}, number, user_id, 'key{number}', '{{}}', '{{}}', '[]',
                    started_at
                FROM games_seat WHERE number = {number % 2} AND result != ''
            ''')
result = lobby.code, games[0].pk, Game.objects.count(), Move.objects.count()
"""


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder).start()
        try:
            measure(server)
        finally:
            server.close()


def measure(server: Server) -> None:
    regular = server.account("regular", is_staff=True, is_superuser=True)
    code, game, games, moves = server.run(FILL.replace("REGULAR", str(regular["id"])))
    print(f"{games} games and {moves} moves. The signed-in player has played 5,000.")
    session = requests.Session()
    session.cookies["sessionid"] = regular["session"]
    for path in [
        *("/", f"/l/{code}", "/history", "/history?page=100", "/history?opponent=user7&result=win"),
        *(f"/players/{regular['name']}", "/players/user1500", "/leaderboard"),
        *("/admin/", "/admin/games/game/", "/admin/games/move/", f"/admin/games/move/?q={game}"),
        f"/admin/games/move/?q={regular['name']}",
    ]:
        times = []
        for _ in range(21):
            start = time.perf_counter()
            session.get(server.url + path, timeout=60).raise_for_status()
            times.append(1000 * (time.perf_counter() - start))
        print(f"{statistics.median(times):6.0f} ms  {path}")


if __name__ == "__main__":
    main()
