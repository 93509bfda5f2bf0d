"""One round is played twice on a real server, with other colours under the unturned cards."""

import re

import requests

from tests.support.clients import Client, open_lobby, submission

# The seed gives a replay its colours, so it changes too. The two cards that get turned keep theirs.
REDEAL = """
    import itertools
    from datetime import timedelta
    from django.utils import timezone
    from games.kinds import KINDS
    from games.models import Game
    from games.rules.codewords.options import Options
    from games.rules.draws import Draws
    from lobbies.models import Member

    # On a slow machine, people would otherwise turn from "here" to "away" between the two runs.
    later = timezone.now() + timedelta(hours=1)
    Member.objects.filter(lobby__game={game!r}).update(seen_at=later)
    game = Game.objects.get(pk={game!r})
    for number in itertools.count({first_try}):
        game.seed = f"{{number:032x}}"
        state = KINDS["codewords"].rules.setup(
            Options(), game.first_teams, game.material, Draws(game.seed)
        )
        if state.turn == 0 and state.colours[:2] == ("red", "white"):
            break
    game.moves.all().delete()
    game.state, game.waiting_on, game.last_move = state.model_dump(mode="json"), [0], None
    game.version = game.position_version = 0
    game.save()
    result = game.seed, state.colours
"""
MOVES = [
    (0, "hint", {"word": "quixotic", "count": 2}),
    (2, "vote", {"index": 0}),
    (4, "vote", {"index": 0}),
    (2, "vote", {"index": 1}),
    (4, "vote", {"index": 1}),
    (1, "hint", {"word": "quizzical", "count": None}),
    (3, "end_turn", {}),
    (0, "hint", {"word": "quaint", "count": 0}),
    (4, "vote", {"index": 7}),
]
# Times and CSRF tokens differ between any two requests. Nothing else may.
VOLATILE = re.compile(r"\b\d{10}\.\d+|\b[A-Za-z0-9]{64}\b")


def frames_until(socket, version):
    """Snapshots as they came over the wire."""
    frames = []
    while not frames or not re.search(rf'"version": ?{version}\b', frames[-1]):
        frame = socket.ws.recv(30)
        if '"snapshot"' in frame:
            frames.append(frame)
    return frames


def answers(server, client, code, game):
    paths = [f"/g/{game}{tail}" for tail in ("", "/replay", "/game.json")]
    paths += [f"/api/v1/games/{game}{tail}" for tail in ("", "?seat=0", "/moves", "/replay?seat=0")]
    paths += [f"/l/{code}/screen", f"/api/v1/lobbies/{code}", "/api/v1/games", "/history.csv"]
    cookies = {"sessionid": client.session}
    found = [requests.get(server.url + path, cookies=cookies, timeout=30) for path in paths]
    assert [answer.status_code for answer in found] == [200] * len(paths)
    return [answer.text for answer in found]


def refusals(client, game, words):
    attempts = [submission(0, "vote", index=index) for index in range(2, 8)]
    attempts += [submission(len(MOVES), "hint", word=word, count=1) for word in words[2:8]]
    attempts += [submission(len(MOVES), type) for type in ("settle", "take_over", "redeal")]
    attempts += [submission(len(MOVES), "vote", index=5) | {"seat": 0}]
    found = [client.request("POST", f"/games/{game}/actions", each) for each in attempts]
    assert all(400 <= answer.status_code < 500 for answer in found)
    return [answer.text for answer in found]


def all_that_is_told(server, players, viewers, code, game, colours):
    sockets = {name: client.socket(f"/ws/games/{game}") for name, client in viewers.items()}
    told = {name: frames_until(socket, 0) for name, socket in sockets.items()}
    for version, (seat, type, fields) in enumerate(MOVES):
        if type == "hint":  # It means all of its team's hidden cards, so that differs too.
            own = [at for at, colour in enumerate(colours) if colour == ("red", "blue")[seat]]
            fields = fields | {"meant": [at for at in own if at > 1]}
        snapshot = players[seat].post(f"/games/{game}/actions", submission(version, type, **fields))
        for name, socket in sockets.items():
            told[name] += frames_until(socket, version + 1)
    words = [card["word"] for card in snapshot["view"]["cards"]]
    for name, client in viewers.items():
        sockets[name].ws.close()
        told[name] += answers(server, client, code, game)
        if name != "game master":
            told[name] += refusals(client, game, words)
    return {name: [VOLATILE.sub("", text) for text in texts] for name, texts in told.items()}


def test_other_hidden_colours_give_guessers_and_spectators_the_same_bytes(server):
    players = [Client(server) for _ in range(5)]
    code = open_lobby(players, "codewords")
    game = players[0].post(f"/lobbies/{code}/start")["game_id"]
    spectator = Client(server)
    spectator.post(f"/lobbies/{code}/join")
    viewers = {"guesser": players[2], "spectator": spectator, "game master": players[0]}

    runs = []
    for first_try in (10**30, 10**31):
        seed, colours = server.run(REDEAL.format(game=game, first_try=first_try))
        told = all_that_is_told(server, players, viewers, code, game, colours)
        assert len(server.state(game)["meanings"]) == 3
        assert not any(seed in text for texts in told.values() for text in texts)
        runs.append((colours, told))

    (colours, told), (other_colours, other_told) = runs
    assert colours != other_colours
    assert told["guesser"] == other_told["guesser"]
    assert told["spectator"] == other_told["spectator"]
    assert told["game master"] != other_told["game master"]
