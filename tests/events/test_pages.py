import csv
import io
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import icalendar
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone, translation

from accounts.models import User
from events import entering, organising
from events.models import Event
from moderation import actions
from moderation.models import Report
from tests.support.clients import Client
from tests.support.events import going, make_event, play_round, points, settle, started_event
from tests.support.factories import GuestFactory, UserFactory, client_of, make_moderator


def post(user, path, **body):
    return client_of(user).post(f"/api/v1/events{path}", body, content_type="application/json")


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"game": "codewords"}, "unsuitable_game"),
        ({"format": "homework"}, "unsuitable_game"),
        ({"game": "wheel", "bank_seconds": 60}, "bad_clock"),
        ({"ends_at": "2001-01-01T00:00:00Z"}, "bad_time"),
        ({"starts_at": "9999-01-01T00:00:00Z"}, "bad_time"),
        ({"title": "x" * 61}, "bad_title"),
        ({"rounds": 0}, "bad_request"),
        ({"options": {"min_length": 99}}, "bad_options"),
        ({"format": "homework", "game": "wheel", "public": True}, "bad_event"),
    ],
)
def test_a_bad_event_is_refused_with_its_cause(host, body, code):
    answer = post(host, "", **{"format": "swiss", "game": "pwuca"} | body)
    assert answer.json()["error"]["code"] == code and not Event.objects.exists()


def test_a_public_event_is_listed_with_its_time_and_a_calendar_file(host):
    start = (timezone.now() + timedelta(days=2)).replace(microsecond=0)
    event, _users = make_event(host, title="Tea; cake, 50%", is_public=True, starts_at=start)
    make_event(host, title="Just us")
    front = client_of(None).get("/").text
    assert event.code in front and start.isoformat() in front and "Just us" not in front
    file = client_of(None).get(f"/e/{event.code}/event.ics").content
    [entry] = icalendar.Calendar.from_ical(file).walk("VEVENT")
    assert (entry["summary"], entry["dtstart"].dt) == ("Tea; cake, 50%", start)


def test_the_forms_times_are_in_the_organisers_zone(host):
    client = client_of(host)
    client.cookies["zone"] = "Asia/Tokyo"
    day = timezone.now().date() + timedelta(days=3)
    assert "needs a starting time" in client.post("/events/new", {"is_public": "on"}).text
    assert "over days" in client.post("/events/new?format=league", {"clock": "60"}).text
    client.post("/events/new", {"starts_at": f"{day}T19:00", "clock": "60"})
    assert Event.objects.get().starts_at.hour == 10


def test_the_csv_has_every_round_and_runs_no_formula(host):
    event, _users = started_event(
        host, [GuestFactory(guest_name="=1+1"), *UserFactory.create_batch(2)]
    )
    play_round(event)
    text = b"".join(client_of(None).get(f"/e/{event.code}/standings.csv")).decode("utf-8-sig")
    heading, *rows = csv.reader(io.StringIO(text))
    assert heading[4:6] == ["Round 1: opponent", "Round 1: points"] and len(heading) == 8
    assert sorted(row[2] for row in rows) in (["0", "1", "2"], ["1", "1", "1"])
    assert "'=1+1" in [row[1] for row in rows] and "Bye" in [row[4] for row in rows]


@pytest.mark.parametrize("page", ["", "/table", "/screen", "/manage"])
def test_a_page_costs_the_same_queries_for_any_field(host, page):
    counts = []
    for size in (4, 10):
        event, _users = started_event(host, size, rounds=4)
        play_round(event)
        client = client_of(host)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(f"/e/{event.code}{page}").status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_moderator_closes_a_reported_event(host):
    event, users = started_event(host, title="Rude", is_public=True)
    organising.announce(event, host, "Worse")
    client_of(users[0]).post(f"/report/event/{event.code}", {"complaint": "Look"})
    report, moderator = Report.objects.get(), client_of(make_moderator())
    assert (report.text, report.chat) == ("Rude", [["host", "Worse"]])
    assert "Worse" in moderator.get(f"/admin/events/event/{event.pk}/change/").text
    order = {"do": "close event", "reason": "Rude"}
    moderator.post(f"/admin/moderation/report/{report.pk}/act/", order)
    assert settle(event).is_finished and not going(event)
    assert not event.entrants.exclude(place=None) and "Rude" not in client_of(None).get("/").text
    assert client_of(host).get(event.get_absolute_url()).status_code == 409


def test_a_ban_withdraws_and_an_annulled_game_leaves_the_standings(host):
    event, _users = started_event(host, is_rated=True, break_seconds=None)
    game, moderator = going(event)[0], make_moderator()
    cheat = User.objects.get(seats__game=game, seats__number=0)
    play_round(event)
    actions.perform(moderator, "annul", game, actions.Order("A solver"))
    actions.perform(moderator, "ban", cheat, actions.Order("A solver"))
    assert points(event)[cheat] == 0 and event.entrants.get(user=cheat).status == "left"


def test_someone_whom_the_organiser_has_blocked_cannot_enter(host, outsider):
    event, _users = make_event(host)
    host.blocks.create(blocked=outsider)
    assert post(outsider, f"/{event.code}/join").status_code == 403
    entering.leave(event, outsider)
    assert not event.entrants.exists()


def test_on_a_real_server_rounds_follow_each_other_and_sockets_lead_the_way(server):
    organiser, *players = (Client(server) for _each in range(5))
    body = {"format": "swiss", "game": "pwuca", "rounds": 2, "break_seconds": 0}
    code = organiser.post("/events", body)["code"]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda each: each.post(f"/events/{code}/join"), players * 2))
        list(pool.map(lambda _each: organiser.request("POST", f"/events/{code}/start"), range(3)))
    by_name = {each.name: each for each in players}
    with players[0].socket(f"/ws/events/{code}") as socket:
        for number in (1, 2):
            while (seen := organiser.get(f"/events/{code}"))["round"] < number:
                socket.next("changed")
            assert len(seen["tables"]) == 2 * number
            for table in seen["tables"][-2:]:
                if players[0].name in table["players"]:
                    socket.next("changed", game_id=table["game_id"])
                by_name[table["players"][1]].act(table["game_id"], "resign")
        while (seen := organiser.get(f"/events/{code}"))["status"] != "finished":
            socket.next("changed")
    assert [each["points"] for each in seen["standings"]] == [2, 1, 1, 0]


def test_an_event_with_no_title_is_named_in_the_readers_language(
    host, django_capture_on_commit_callbacks
):
    event, [user] = make_event(host, 1, game="fiveletters")
    with django_capture_on_commit_callbacks(execute=True):
        organising.withdraw(event, host, event.entrants.get().pk)
    with translation.override("de"):
        assert event.kind.title != "Five Letters"
        assert str(event.kind.title) in str(user.notices.get())
