"""History reads dates and names as its reader does."""

from datetime import UTC, datetime

from accounts import leaving
from games.models import Game
from tests.accounts.test_zones import _back_to_utc  # noqa: F401
from tests.games.test_history import listed, win
from tests.support.factories import GuestFactory, UserFactory, client_of


def test_a_game_is_listed_found_and_exported_under_the_readers_day(host, member):
    game, started = win(host, member), datetime(2025, 12, 26, 3, 30, tzinfo=UTC)
    Game.objects.update(started_at=started)
    game.seats.update(started_at=started)
    for zone, day, other_day, time in [
        ("America/Los_Angeles", "2025-12-25", "2025-12-26", "19:30"),
        ("Asia/Tokyo", "2025-12-26", "2025-12-25", "12:30"),
        ("", "2025-12-26", "2025-12-25", "03:30"),
    ]:
        client = client_of(host)
        client.cookies["zone"] = zone
        shown = f">Dec. {day[-2:]}, 2025, {time}\u00a0"
        assert shown in client.get("/history", {"since": day, "until": day}).text
        assert not client.get("/history", {"since": other_day, "until": other_day}).context["rows"]
        ever = {"since": "0001-01-01", "until": "9999-12-31"}
        assert client.get("/history", ever).context["rows"]
        head, row = client.get("/history.csv", {"until": day}).text.splitlines()
        assert f"Started ({zone or 'UTC'})," in head and row.startswith(f"{day} {time},")


def test_an_opponent_is_found_by_their_whole_name_or_a_part_in_any_case(host):
    ann, anna, arnold = (win(host, UserFactory(username=n)) for n in ("Ann", "Anna", "Arnold"))
    guest = win(host, GuestFactory(guest_name="Großes Ölfass"))
    assert listed(host, opponent="ann") == [ann]
    assert listed(host, opponent="AN") == [anna, ann]
    assert listed(host, opponent="ar") == [arnold]
    assert listed(host, opponent="ölf") == listed(host, opponent="GROSSES OLFASS") == [guest]
    assert listed(host, opponent="%") == []


def test_a_deleted_player_is_found_and_exported_in_the_readers_language(host, member):
    win(host, member)
    leaving.delete_account(member)
    client = client_of(host, headers={"Accept-Language": "de"})
    assert "host / Gelöschtes Konto" in client.get("/history.csv", {"opponent": "gelöscht"}).text


def test_signed_out_the_page_offers_to_sign_in(db):
    page = client_of(None).get("/history").text
    assert "Sign in to see your games." in page and "No games yet" not in page
