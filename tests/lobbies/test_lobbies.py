from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import blocks
from accounts.guests import merge_guest
from accounts.leaving import delete_account
from dictionary.lexicon import word_vectors
from games.archive import replays
from games.kinds import KINDS
from games.models import SLOW_SECONDS
from games.rules.contract import Viewer
from games.tables.table import Table
from lobbies import access, chat, hosting, membership, seating, upkeep
from lobbies.models import Lobby
from lobbies.overview import Overview
from pwuca_core.refusals import Refusal
from tests.support.factories import GuestFactory, UserFactory, act, client_of, make_lobby


@pytest.fixture
def lobby(host, member):
    return make_lobby(host, member)


def press(user, lobby, name, who=None, **data):
    """One of the lobby's buttons. Gives the refusal's code, or None."""
    if who:
        data["member"] = lobby.members.get(user=who).pk
    answer = client_of(user).post(
        f"/l/{lobby.code}/do/{name}", data, headers={"Accept": "application/json"}
    )
    lobby.refresh_from_db()
    return answer.json().get("error", {}).get("code")


def seated(lobby):
    return [member.user for member in seating.plan(lobby).seated]


def door(user, lobby):
    return client_of(user).get(lobby.get_absolute_url()).text


def ago(**delta):
    return timezone.now() - timedelta(**delta)


def test_a_code_works_in_any_case_with_spaces_or_as_a_link(lobby, outsider):
    for typed in [
        lobby.code.lower(),
        f" {lobby.code[:3]} {lobby.code[3:]}",
        f"http://x/l/{lobby.code}/",
        f"Come! http://x/l/{lobby.code}?fbclid=a/b#c",
        f"http://y/l.php?u=http%3A%2F%2Fx%2Fl%2F{lobby.code}&h=1",
        f"{lobby.code}?fbclid=x",
    ]:
        assert client_of(outsider).get("/join", {"code": typed}).url == lobby.get_absolute_url()
    assert client_of(outsider).post(f"/api/v1/lobbies/{lobby.code.lower()}/join").json()["seated"]


def test_unknown_started_full_locked_and_closed_lobbies_each_say_so(
    lobby, host, outsider, monkeypatch
):
    assert "No lobby has that code" in client_of(outsider).get("/l/BBBBBB").text
    for user in UserFactory.create_batch(6):
        membership.join(lobby, user)
    assert "The table is full" in door(outsider, lobby)
    press(host, lobby, "start")
    assert "already started" in door(outsider, lobby)
    assert press(host, lobby, "start") == "started"
    monkeypatch.setattr(access, "MAX_MEMBERS", 8)
    assert "lobby is full" in door(outsider, lobby)
    press(host, lobby, "lock")
    assert "has locked" in door(outsider, lobby)
    hosting.close(lobby)
    assert "has closed" in door(outsider, lobby)


def test_a_game_needs_enough_players(host):
    assert press(host, make_lobby(host), "start") == "player_count"


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"game": "chess"}, "unknown_game"),
        ({"game": "pwuca", "options": {"min_length": 7}}, "bad_options"),
        ({"game": "pwuca", "options": {"colour": 1}}, "bad_options"),
        ({"game": "pwuca", "turn_seconds": 0}, "bad_request"),
        ({"game": "pwuca", "title": "x" * 61}, "bad_title"),
        ({"game": "pwuca", "title": "Shit night"}, "bad_title"),
    ],
)
def test_a_bad_lobby_is_refused_with_the_cause(host, body, code):
    answer = client_of(host).post("/api/v1/lobbies", body, content_type="application/json")
    assert answer.json()["error"]["code"] == code
    assert not Lobby.objects.exists()


def test_the_hosts_options_reach_the_game(lobby, host):
    form = {"option-dictionary": "everyday", "option-penalty_letters": 2, "option-min_length": 5}
    client_of(host).post(f"/l/{lobby.code}/settings", form | {"turn_seconds": 30})
    assert "Everyday: only words" in door(host, lobby)
    game = hosting.start(lobby, host)
    chosen = {"dictionary": "everyday", "penalty_letters": 2, "min_length": 5}
    assert game.options == chosen | {"variant": "both", "language": "en", "own_list": ""}
    assert game.turn_seconds == 30


@pytest.mark.parametrize(
    "name",
    [
        "start",
        "switch",
        "up",
        "shuffle",
        "remove",
        "readmit",
        "start-without-absent",
        "lock",
        "new-link",
        "hand-over",
        "give-seat",
        "pause",
        "end-game",
        "sit-out",
    ],
)
def test_only_the_host_runs_the_lobby(lobby, host, member, name):
    assert press(member, lobby, name, who=host, game="pwuca") == "not_host"


def test_those_left_out_and_latecomers_get_the_next_seats(host):
    users = [host, *UserFactory.create_batch(8)]
    lobby = make_lobby(*users)
    assert seated(lobby) == users[:8]
    game, latecomer = hosting.start(lobby, host), UserFactory()
    membership.join(lobby, latecomer)
    assert client_of(latecomer).get(f"/api/v1/games/{game.pk}").json()["my_seats"] == []
    assert set(seated(lobby)) == {users[8], latecomer, *users[:6]}
    press(host, lobby, "end-game")
    press(host, lobby, "start")
    assert {users[6], users[7]} <= set(seated(lobby))


def test_the_host_can_sit_out_and_arrange_the_seats(lobby, host, member, outsider):
    membership.join(lobby, outsider)
    press(host, lobby, "sit-out")
    press(host, lobby, "up", who=outsider)
    assert [seat.user for seat in hosting.start(lobby, host).seats.all()] == [outsider, member]


def test_teams_fill_evenly_and_can_be_chosen_and_balanced(host, monkeypatch):
    monkeypatch.setattr(KINDS["pwuca"].rules, "teams", 2)
    users = [host, *UserFactory.create_batch(3)]
    lobby = make_lobby(*users)

    def teams():
        return [member.team for member in seating.plan(lobby).seated]

    assert teams() == [0, 1, 0, 1]
    press(users[1], lobby, "team", number=0)
    assert press(users[1], lobby, "team", number=2) == "unknown_team"
    assert teams() == [0, 0, 0, 1]
    press(host, lobby, "balance")
    assert teams() == [0, 0, 1, 1]
    press(host, lobby, "shuffle")
    assert sorted(teams()) == [0, 0, 1, 1]


def test_the_scoreboard_runs_over_rematches(lobby, host, member):
    for loser in (host, host, member):
        act(hosting.start(lobby, host), loser, "resign")
    board = [(row["player"], row["games"], row["wins"]) for row in Overview(lobby, host).scoreboard]
    assert board == [("member", 3, 2), ("host", 3, 1)]


def test_someone_removed_resigns_and_stays_out_even_of_a_public_lobby(host, member, outsider):
    lobby = make_lobby(host, member, outsider, is_public=True)
    game = hosting.start(lobby, host)
    press(host, lobby, "remove", who=member)
    game.refresh_from_db()
    assert game.state["out"] == [1]
    assert "closed this lobby to you" in door(member, lobby)
    assert client_of(member).get(game.watch_url()).status_code == 403


def test_a_host_cannot_steer_a_rated_game(host, member):
    lobby = make_lobby(host, member, GuestFactory(), is_rated=True)
    assert seated(lobby) == [host, member]
    hosting.start(lobby, host)
    assert {press(host, lobby, name, who=member) for name in ("pause", "end-game", "remove")} == {
        "rated"
    }


def test_a_new_link_shuts_out_the_old_one_and_keeps_the_members(lobby, host, member):
    old_url, old_watch_url = lobby.get_absolute_url(), hosting.start(lobby, host).watch_url()
    assert client_of(None).get(old_watch_url).status_code == 200
    press(host, lobby, "new-link")
    assert [client_of(None).get(url).status_code for url in (old_url, old_watch_url)] == [404, 404]
    assert seated(lobby) == [host, member]


def test_an_old_code_works_only_while_one_is_a_member(lobby, host, member, outsider):
    old_url = lobby.get_absolute_url()
    for _ in range(2):
        press(host, lobby, "new-link")
    assert client_of(member).get(old_url).url == lobby.get_absolute_url()
    press(member, lobby, "leave")
    for user in (member, outsider, None):
        for page in ("", "/parts", "/screen"):
            assert client_of(user).get(old_url + page).status_code == 404


@pytest.mark.parametrize(("clock", "too_soon"), [(SLOW_SECONDS, 47), (None, 71)])
def test_in_a_slow_game_nobody_loses_a_role_or_a_seat_between_turns(
    host, member, outsider, clock, too_soon
):
    lobby = make_lobby(host, member, turn_seconds=clock)
    game = hosting.start(lobby, host)
    membership.join(lobby, outsider)
    for hours, expected in [(too_soon, (None, "seat_in_use")), (too_soon + 2, (outsider, None))]:
        then = ago(hours=hours)
        type(game).objects.update(started_at=then)
        game.seats.update(started_at=then, seen_at=then)
        lobby.members.exclude(user=outsider).update(seen_at=then)
        upkeep.appoint_stand_ins()
        assert ("member’s seat" in door(host, lobby)) == (expected[1] is None)
        refusal = press(host, lobby, "give-seat", who=outsider, number=1)
        assert (lobby.stand_in, refusal) == expected


def test_a_stand_ins_name_in_the_log_follows_them_and_goes_with_them(host, member, outsider):
    lobby, guest = make_lobby(host, member, outsider), GuestFactory()
    game = hosting.start(lobby, host)
    membership.join(lobby, guest)
    Lobby.objects.update(stand_in=guest)
    press(host, lobby, "pause")
    press(guest, lobby, "resume")
    press(guest, lobby, "remove", who=member)
    assert press(guest, lobby, "readmit", who=member) == "not_host"
    press(guest, lobby, "end-game")

    def names():
        table = Table.load(game.pk)
        moves = [frame["last_move"] for frame in replays.frames(table, Viewer(None))[1:]]
        assert table.game.last_move == moves[-1]
        return [move["events"][0].get("by") for move in moves if move["seat"] is None]

    assert names() == [None, *[guest.name] * 3]
    merge_guest(guest, account := UserFactory())
    assert names() == [None, *[account.name] * 3]
    delete_account(account)
    assert names() == [None, *["Deleted player"] * 3]


@pytest.mark.parametrize(("language", "is_offered"), [("de", True), ("fr", False)])
def test_the_computer_is_offered_a_seat_only_where_it_can_play(
    host, language, is_offered, monkeypatch
):
    monkeypatch.setattr(word_vectors, "exist_for", lambda code: code != "fr")
    others = UserFactory.create_batch(3)
    lobby = make_lobby(host, *others, game="codewords", options={"language": language})
    hosting.start(lobby, host)
    assert ("let the computer play on" in door(host, lobby)) == is_offered


def test_a_lobby_passes_on_when_its_host_leaves_and_closes_when_empty(host, member):
    guest = GuestFactory()
    lobby = make_lobby(host, guest, member)
    assert press(host, lobby, "hand-over", who=guest) == "account_needed"
    press(host, lobby, "leave")
    assert lobby.host == member
    press(member, lobby, "leave")
    assert (lobby.host, lobby.stand_in) == (None, guest)
    press(guest, lobby, "leave")
    assert lobby.closed_at


def test_the_longest_present_stands_in_and_hands_back(lobby, host, member, outsider):
    membership.join(lobby, outsider)
    lobby.members.filter(user=outsider).update(present_since=ago(hours=1))

    def stand_in_after(seconds_away):
        lobby.members.update(seen_at=timezone.now())
        lobby.members.filter(user=host).update(seen_at=ago(seconds=seconds_away))
        upkeep.appoint_stand_ins()
        lobby.refresh_from_db()
        return lobby.stand_in

    assert stand_in_after(45) is None
    assert stand_in_after(61) == outsider
    assert press(outsider, lobby, "remove", who=host) == "is_host"
    assert press(outsider, lobby, "hand-over", who=member) == "not_host"
    assert press(outsider, lobby, "new-link") == "not_host"
    assert press(outsider, lobby, "start") is None
    assert stand_in_after(0) is None


def test_the_host_gives_a_guest_their_seat_back_in_a_new_browser(host, member):
    before, after = GuestFactory(), GuestFactory()
    lobby = make_lobby(host, before, member)
    game = hosting.start(lobby, host)
    membership.join(lobby, after)
    game.seats.update(seen_at=timezone.now())
    assert press(host, lobby, "give-seat", who=after, number=1) == "seat_in_use"
    game.seats.update(seen_at=None)
    assert press(host, lobby, "give-seat", who=after, number=0) == "is_host"
    assert press(host, lobby, "give-seat", who=host, number=1) == "already_seated"
    assert press(host, lobby, "give-seat", who=after, number=1) is None
    assert [seat.user for seat in game.seats.all()] == [host, after, member]
    assert "your seat went to another" in door(before, lobby)
    assert press(host, lobby, "give-seat", who=before, number=2) == "already_seated"
    assert press(host, lobby, "give-seat", who=before, number=1) is None


def test_idle_lobbies_leave_the_list_and_close_unless_a_slow_game_is_going(host, member):
    idle, slow, fresh = (
        make_lobby(host, member, is_public=True, turn_seconds=SLOW_SECONDS) for _ in range(3)
    )
    make_lobby(host)
    hosting.start(slow, host)
    Lobby.objects.filter(pk__in=[idle.pk, slow.pk]).update(active_at=ago(hours=30))
    upkeep.close_idle_lobbies()
    assert (list(Lobby.objects.listed()), Lobby.objects.open().count()) == ([fresh], 4)
    Lobby.objects.filter(pk__in=[idle.pk, slow.pk]).update(active_at=ago(hours=49))
    upkeep.close_idle_lobbies()
    assert list(Lobby.objects.exclude(closed_at=None)) == [idle]


def test_quick_play_joins_an_open_lobby_or_opens_one(host, member, outsider):
    kind = KINDS["pwuca"]
    with pytest.raises(Refusal, match="With an account"):
        hosting.quick_play(GuestFactory(), kind)
    first = hosting.quick_play(host, kind)
    assert hosting.quick_play(member, kind) == hosting.quick_play(GuestFactory(), kind) == first
    hosting.start(first, host)
    assert hosting.quick_play(outsider, kind) != first


def test_the_big_screen_takes_no_seat_whoever_is_signed_in(lobby, host):
    hosting.start(lobby, host)
    page = client_of(host).get(f"/l/{lobby.code}/screen")
    assert page.context["page_data"]["snapshot"]["my_seats"] == []
    assert lobby.code in page.text and "data-chat" not in page.text


def test_chat_is_kept_said_once_and_bounded(lobby, host, outsider):
    for _ in range(2):
        chat.say(lobby, host, "key", " hello\u202e\nthere ")
    assert [message["text"] for message in chat.recent(lobby.pk, set())] == ["hello there"]
    for user, text, cause in [
        (host, "x" * 501, "500"),
        (host, " ", "1 to"),
        (outsider, "hi", "Join"),
    ]:
        with pytest.raises(Refusal, match=cause):
            chat.say(lobby, user, "other", text)


def test_someone_whom_the_host_blocks_gets_no_seat(lobby, host, member):
    blocks.block(host, member)
    assert seated(lobby) == [host]
    assert "closed this lobby to you" in door(member, make_lobby(host))
