"""What a watch link or a permanent link reaches holds nothing private, in any game."""

import json

import pytest
import requests

from accounts.leaving import delete_account
from dictionary import lists
from games.archive import replays
from games.kinds import KINDS
from games.models import DELETED_NAME, Game
from games.rules.wheel.model import State
from games.tables.table import Table
from tests.support.clients import Client, Socket
from tests.support.factories import act, client_of, make_game, make_list
from tests.support.migrating import run_step
from tests.support.processes import wait_until
from tests.support.wheel import play_word

SET_UP = """
from lobbies import chat, hosting
from tests.support.factories import make_list, make_lobby
from accounts.models import User
from dictionary.lexicon.codewords import card_words

users = [User.objects.get(pk=pk) for pk in {ids}]
rows = ["word,clue", *(word + ",a clue" for word in card_words("en")[:40])]
played = make_list(users[0], "\\n".join(rows), "Shown")
private = make_list(users[0], "word,clue\\ncat,purrs\\ndog,barks", "My diagnosis")
option = {option!r}
lobby = make_lobby(*users, game={slug!r}, options={{option: played.key}} if option else {{}})
chat.say(lobby, users[0], "key", "our secret plan")
game = hosting.start(lobby, users[0])
secrets = [played.key, private.key, private.name, lobby.code, "secret plan", game.seed]
result = [game.pk, game.watch_key, game.share_key, secrets]
"""
LIST_OPTIONS = {"codewords": "word_list", "crossword": "own_list", "wheel": "topic"}


@pytest.mark.parametrize(
    ("slug", "count"),
    [
        *((slug, max(2, kind.rules.min_seats)) for slug, kind in KINDS.items()),
        *((slug, 1) for slug, kind in KINDS.items() if kind.plays_alone),
    ],
)
def test_a_link_reaches_nothing_private(server, slug, count):
    players = [Client(server) for _ in range(count)]
    script = SET_UP.format(ids=[p.id for p in players], slug=slug, option=LIST_OPTIONS.get(slug))
    game, watch_key, share_key, secrets = server.run(script)
    api = f"/api/v1/games/{game}"

    def check(key, secrets, more=()):
        paths = [f"/g/{game}", f"/g/{game}/replay", f"/g/{game}/game.json", api, *more]
        for path in [*paths, f"{api}/moves", f"{api}/replay"]:
            answer = requests.get(server.url + path, {"key": key, "seat": 0}, timeout=30)
            assert answer.status_code == 200, path
            assert [each for each in secrets if each in answer.text] == [], path
        with Socket(server, f"/ws/games/{game}?key={key}&seat=0") as socket:
            text = json.dumps(socket.next("snapshot"))
        assert [each for each in secrets if each in text] == []

    check(watch_key, secrets)
    if slug == "fiveletters":  # So that there is something to review.
        players[0].act(game, "guess", word="aahed")
    for player in players:
        if player.act(game, "resign")["status"] != "playing":
            break
    more = [f"/replay/{share_key}"]
    if KINDS[slug].review_version:
        wait_until(lambda: players[0].get(f"/games/{game}/review")["review"])
        more.append(f"{api}/review")
    if slug == "crossword":
        more.append(f"/crossword/{game}.gcg")
    check(share_key, [*secrets, watch_key], more)


def test_a_solo_player_alone_sees_their_menu(host):
    make_list(host, "word,clue\ncat,purrs\ndog,barks", "My diagnosis")
    play_word(make_game([host], "wheel", {"topic": "animals"}), host, answer="wrong")
    game = make_game([host], "wheel")
    released = {k: v for k, v in game.state.items() if k in State.model_fields}
    for version, state in [(1, released), (game.rules_version, game.state)]:
        Game.objects.filter(pk=game.pk).update(rules_version=version, state=state)
        url = f"/g/{game.pk}/game.json?key={game.watch_key}"
        own, watched = (client_of(user).get(url).text for user in (host, None))
        for name in ("My diagnosis", "Words I missed"):
            assert name in own and name not in watched


@pytest.mark.parametrize("is_from_the_release", [False, True])
def test_a_deleted_accounts_list_names_leave_stored_games(host, member, is_from_the_release):
    played = make_list(host, "word,clue\ncat,purrs\ndog,barks", "Secret pets")
    make_list(host, "word,clue\nant,small\nbee,hums", "Secret bugs")
    make_list(member, "word,clue\nelk,antlers\nfox,sly", "Still here")
    alone = make_game([host], "wheel")
    act(alone, host, "topic", topic=f"list-{played.pk}")
    for _ in range(2):
        play_word(alone, host)
    games = [alone, make_game([host, member], "wheel", {"topic": played.key})]
    borrowed = make_game([member], "wheel", {"topic": played.key})
    if is_from_the_release:
        lists.delete_lists(host.word_lists.all())
        host.seats.update(user=None, name=DELETED_NAME)
        run_step("games", "0013_correct_past_games", "unname_lists")
    else:
        games.append(borrowed)
        delete_account(host)
    for game in games:
        table = Table.load(game.pk)
        stored = [table.game.material, table.game.state, table.game.last_move]
        assert "Secret" not in json.dumps([*stored, *game.moves.values_list("events", flat=True)])
        assert list(replays.states(table, replays.stored_moves(table.game)))[-1] == table.state
    assert "Still here" in json.dumps(Table.load(borrowed.pk).snapshot(member.pk))
