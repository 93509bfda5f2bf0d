"""A race whose host sits out and sets the pace, on a list that stays secret, with no chat."""

import pytest

from games.kinds import KINDS
from games.models import Game
from games.rules.contract import Facts, Resign
from games.rules.draws import Draws
from games.tables.options import latest_options
from lobbies import chat, hosting
from lobbies.models import Lobby
from pwuca_core.refusals import Refusal
from tests.games.kinds.test_set_words import LIST, WORDS
from tests.support.factories import act, client_of, make_game, make_list, make_lobby

both_games = pytest.mark.parametrize("slug", ["wheel", "fiveletters"])


def post(user, lobby, what, **body):
    return client_of(user).post(f"/api/v1/lobbies/{lobby.code}/{what}", body, "application/json")


def lesson(slug, host, *pupils):
    key = make_list(host, LIST).key
    options = KINDS[slug].list_options(key) | {"pace": "host", "words": 100}
    lobby = make_lobby(host, *pupils, game=slug, options=options, turn_seconds=30)
    post(host, lobby, "sit-out")
    game = Game.objects.get(pk=post(host, lobby, "start").json()["game_id"])
    if slug == "wheel":
        post(host, lobby, "move-on")
    game.refresh_from_db()
    return lobby, game, key


@both_games
def test_only_the_host_moves_on_and_twice_is_once(slug, host, member, outsider):
    lobby, game, _key = lesson(slug, host, member, outsider)
    assert post(member, lobby, "move-on").status_code == 403
    with pytest.raises(Refusal, match="host calls"):
        act(game, member, "warn", target=1)
    for _press in range(2):
        assert post(host, lobby, "move-on", version=game.version).status_code == 200
    with pytest.raises(Refusal, match="host calls"):
        act(game, member, "spin" if slug == "wheel" else "next")
    assert game.deadline is None
    assert [len(each) for each in KINDS[slug].answers(game)] == [1, 1]
    for _press in range(2 * len(WORDS) - 2):
        post(host, lobby, "move-on")
    game.refresh_from_db()
    assert game.status == "finished"
    assert sorted(answer.word for answer in KINDS[slug].answers(game)[0]) == WORDS


@both_games
def test_a_host_who_plays_cannot_cut_rivals_short(slug, host, member):
    lobby = make_lobby(host, member, game=slug)
    hosting.start(lobby, host)
    assert post(host, lobby, "move-on").json()["error"]["code"] == "not_paced"


@both_games
def test_nothing_that_a_player_can_open_leads_to_the_list(slug, host, member, outsider):
    lobby, game, key = lesson(slug, host, member, outsider)
    Lobby.objects.update(stand_in=member)
    room, table = lobby.get_absolute_url(), game.get_absolute_url()
    paths = [room, *(f"{room}/{page}" for page in ("parts", "screen", "settings")), table]
    paths += [f"{table}/replay", f"/api/v1/lobbies/{lobby.code}", "/api/v1/games", "/wheel/"]
    paths += [f"/api/v1/games/{game.pk}{part}" for part in ("", "/moves", "/replay")]
    for path in paths:
        page = client_of(member).get(path)
        text = page.getvalue().decode()
        assert page.status_code == 200, path
        assert [word for word in WORDS if f'"{word}"' in text] == [], path
        assert key not in text, path


@pytest.mark.parametrize(("scoring", "kept"), [("classic", 0), ("gentle", 5)])
def test_gentle_scoring_keeps_the_total(host, scoring, kept):
    options = {"topic": make_list(host, LIST).key, "scoring": scoring, "words": 2}
    game = make_game([host], "wheel", options)
    act(game, host, "spin")
    act(game, host, "answer", word=game.state["round"]["card"]["word"])
    act(game, host, "spin")
    seen = act(game, host, "answer", word="nothing")
    assert (seen["status"], seen["view"]["score"]) == ("finished", kept)


def test_a_series_goes_by_words_then_guesses_and_leavers_come_last():
    kind = KINDS["fiveletters"]
    words = [{"answer": word, "spelling": word} for word in WORDS[:2]]
    rules, material = kind.rules, {"words": words, "dealt_at": 0}
    state = rules.setup(latest_options(kind, {}), [None] * 4, material, Draws("a"))

    def play(seat, **raw):
        action = rules.actions.validate_python(raw)
        return rules.apply(state, seat, action, Facts(1, {"listed": True})).state

    for number in range(2):
        state = play(0, type="guess", word="house")
        for seat in (0, 1, 3):
            state = play(seat, type="guess", word=state.material.answer)
        if number:
            state = rules.apply(state, 3, Resign(type="resign"), Facts(1)).state
        state = play(2, type="give_up")
        state = state if number else play(2, type="next")
    outcome = rules.outcome(state)
    assert (outcome.ranks, outcome.scores) == ((2, 1, 3, 4), (2, 2, 0, 2))


def test_chat_can_be_turned_off_and_only_the_host_turns_it_on(host, member):
    lobby = make_lobby(host, member)
    Lobby.objects.update(stand_in=member)
    path = f"/api/v1/lobbies/{lobby.code}"
    assert client_of(host).patch(path, {"chat": False}, "application/json").json()["chat"] is False
    assert client_of(member).patch(path, {"chat": True}, "application/json").status_code == 403
    lobby.refresh_from_db()
    with pytest.raises(Refusal, match="turned off"):
        chat.say(lobby, member, "1", "Hello")
    client_of(host).post(f"/l/{lobby.code}/do/chat-on")
    lobby.refresh_from_db()
    chat.say(lobby, member, "1", "Hello")
    assert lobby.messages.count() == 1
