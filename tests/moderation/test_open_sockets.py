"""Moderators' actions reach people who are connected."""

import pytest

from tests.support.clients import Client, open_lobby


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
