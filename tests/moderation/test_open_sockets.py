"""Moderators' actions reach people who are connected."""

import pytest

from moderation.actions import ACTIONS
from tests.support.clients import Client, open_lobby
from tests.support.services import Redis


@pytest.fixture
def room(server):
    moderator, host, troll = (
        Client(server, is_staff=True, is_superuser=True),
        Client(server),
        Client(server),
    )
    code = open_lobby([host, troll])
    game = host.post(f"/lobbies/{code}/start")["game_id"]
    with (
        host.cookie_socket(f"/ws/lobbies/{code}") as hosts,
        troll.cookie_socket(f"/ws/lobbies/{code}") as trolls,
        troll.socket(f"/ws/games/{game}") as table,
    ):
        for socket in (hosts, trolls, table):
            socket.next("chat_history", "snapshot")
        yield moderator, host, troll, hosts, trolls, table


def say(socket, text):
    socket.send({"type": "chat", "key": text, "text": text})
    return socket.next("ack", "error")


@pytest.mark.parametrize("do", ["ban", "suspend"])
def test_a_ban_or_suspension_closes_every_socket_with_the_reason(room, do):
    moderator, _, troll, _, trolls, table = room
    moderator.submit(f"/admin/accounts/user/{troll.id}/act/", do=do, reason="Enough")
    for socket in (trolls, table):
        assert "Enough" in socket.next("closed", seconds=10)["error"]["message"]


def test_a_hidden_message_vanishes_and_a_mute_is_announced(room):
    moderator, _, troll, hosts, trolls, table = room
    say(trolls, "boo")
    said = hosts.next("chat")["message"]["id"]
    moderator.submit(f"/admin/lobbies/message/{said}/act/", do="hide", reason="Rude")
    assert hosts.next("chat_history", messages=[])
    assert "Rude" in table.next("notices")["notices"][0]["text"]
    moderator.submit(f"/admin/accounts/user/{troll.id}/act/", do="mute", reason="Quiet")
    assert say(trolls, "again")["error"]["code"] == "muted"


def test_a_new_name_reaches_the_table(room):
    moderator, _, troll, _, _, table = room
    moderator.submit(f"/admin/accounts/user/{troll.id}/act/", do="rename", reason="No")
    assert table.next("snapshot")["seats"][1]["name"] == f"player{troll.id}"


def test_a_block_takes_someones_chat_away(room):
    _, host, troll, hosts, trolls, _ = room
    say(trolls, "before")
    hosts.next("chat")
    host.submit(f"/block/{troll.id}")
    hosts.next("chat_history", messages=[])
    say(trolls, "after")
    say(hosts, "peace")
    assert hosts.next("chat")["message"]["text"] == "peace"


def test_each_sanction_reaches_a_socket_on_another_process(own_server):
    redis = Redis().start()
    try:
        one = own_server(REDIS_URL=redis.url)
        other = own_server(beside=one)
        moderator = Client(one, is_staff=True, is_superuser=True)
        host, troll = Client(one), Client(one)
        host.server = troll.server = other
        done, person = set(), f"accounts/user/{troll.id}"

        def order(path, do):
            moderator.submit(f"/admin/{path}/act/", do=do, reason=f"Why I {do}")
            done.add(do)

        def heard(socket, *types, **fields):
            # Sooner than the sweep, which would cover up a recheck that was never sent.
            return socket.next(*types, seconds=10, **fields)

        def told(socket, do):
            while True:
                texts = [each["text"] for each in heard(socket, "notices")["notices"]]
                if texts[-1].endswith(f"Why I {do}"):
                    return texts

        def opened(client, path):
            socket = client.cookie_socket(path)
            socket.next("chat_history", "snapshot")
            return socket

        code = open_lobby([host, troll], rated=True)
        lobby, start = f"/ws/lobbies/{code}", f"/lobbies/{code}/start"
        game = host.post(start)["game_id"]
        hosts, trolls = opened(host, lobby), opened(troll, lobby)
        with hosts, trolls:
            say(trolls, "boo")
            order(f"lobbies/message/{hosts.next('chat')['message']['id']}", "hide")
            heard(hosts, "chat_history", messages=[])
            for do in ("warn", "mute"):
                order(person, do)
                told(trolls, do)
            assert say(trolls, "again")["error"]["code"] == "muted"
            order(person, "lift")
            assert not any("muted" in text for text in told(trolls, "lift"))
            with opened(host, f"/ws/games/{game}") as table:
                order(person, "rename")
                assert heard(table, "snapshot")["seats"][1]["name"] == f"player{troll.id}"
                troll.act(game, "resign")
                heard(table, "snapshot", status="finished")
                order(f"games/game/{game}", "annul")
                assert heard(table, "snapshot", annulled=True)["seats"][0]["rank"] is None
            game = host.post(start)["game_id"]
            with opened(host, f"/ws/games/{game}") as table:
                order(f"games/game/{game}", "abort")
                heard(table, "snapshot", status="abandoned")
            order(person, "suspend")
            assert "Why I suspend" in heard(trolls, "closed")["error"]["message"]
            order(person, "lift")
            with opened(troll, lobby) as back:
                order(person, "ban")
                assert "Why I ban" in heard(back, "closed")["error"]["message"]
            order("lobbies/lobby/1", "close")
            heard(hosts, "closed")
        event = host.post("/events", {"format": "swiss", "game": "pwuca"})["code"]
        with host.cookie_socket(f"/ws/events/{event}") as organisers:
            organisers.next("changed")
            order("events/event/1", "close event")
            heard(organisers, "closed")
        assert set(ACTIONS) - done == {"dismiss", "remove second factor"}  # Neither is a sanction.
    finally:
        redis.stop()
