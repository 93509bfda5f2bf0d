import json
from datetime import UTC, date, datetime, timedelta

import pytest
from django.urls import resolve
from django.utils import timezone

from accounts.guests import merge_guest
from dictionary.lexicon.five_letters import answers
from dictionary.models import Ruling
from games import people
from games.kinds.days import today_in
from games.kinds.fiveletters import dealing, kind
from games.kinds.fiveletters.models import DailyWord, WordAttempt
from games.kinds.fiveletters.records import records_of
from games.models import Game
from games.play import interventions, timers
from pwuca_core.refusals import Refusal
from tests.support.factories import GuestFactory, act, client_of, make_game

pytestmark = pytest.mark.django_db

MISSES = ["cecum", "geese", "added", "cakes", "jeans", "women"]

ONE_WORD = {"own_list": "", "words": None, "pace": "anyone"}


@pytest.fixture
def set_time(monkeypatch):
    def at(text):
        moment = datetime.fromisoformat(text).replace(tzinfo=UTC)
        monkeypatch.setattr(timezone, "now", lambda: moment)

    return at


def start(client, way, **data):
    response = client.post(f"/fiveletters/{way}", data)
    return Game.objects.get(pk=resolve(response.url).kwargs["game_id"])


def daily(user, zone="UTC", **data):
    return start(client_of(user), "daily", zone=zone, **data)


def finish(game, user, solved_in=2):
    words = [*MISSES[: solved_in - 1], game.material["answer"]] if solved_in else MISSES
    for word in words:
        act(game, user, "guess", word=word)
    return game


def deny_all_but(word, language="en"):
    words = answers(language, own_letters=True).keys() - {word}
    rulings = (Ruling(word=each, language=language, is_allowed=False) for each in words)
    Ruling.objects.bulk_create(rulings)


def ways_to_look(game):
    api, key = f"/api/v1/games/{game.pk}", game.share_key
    pages = [f"/g/{game.pk}", f"/g/{game.pk}/game.json", api, f"{api}/moves", f"{api}/replay"]
    return [game.permanent_url(), game.watch_url(), *(f"{page}?key={key}" for page in pages)]


def test_a_visitor_practises_with_one_tap_and_no_account(client):
    game = start(client, "practice")
    assert game.seats.get().user.is_guest
    assert game.material["answer"] in answers("en")
    assert client.get(game.get_absolute_url()).status_code == 200


def test_practice_returns_to_an_untried_word_but_not_to_a_begun_or_daily_one(host):
    client, todays = client_of(host), daily(host)
    first = start(client, "practice")
    assert start(client, "practice") == first != todays
    act(first, host, "guess", word="cecum")
    assert start(client, "practice") not in (first, todays)


def test_the_next_tap_keeps_the_options_last_chosen(client):
    chosen = {"option-language": "de", "option-tries": "5", "option-own_letters": "on"}
    first = start(client, "practice", **chosen)
    chosen = {"language": "de", "tries": 5, "hard_mode": False, "own_letters": True}
    assert first.options == chosen | ONE_WORD
    assert start(client, "practice").options == first.options


@pytest.mark.parametrize(
    "data", [{"language": "tlh"}, {"option-language": "en", "option-tries": 9}]
)
@pytest.mark.parametrize("way", ["practice", "daily"])
def test_bad_options_are_refused_and_not_remembered(client, way, data):
    assert client.post(f"/fiveletters/{way}", data).status_code in (400, 422)
    assert not Game.objects.exists()
    assert start(client, way).options["language"] == "en"


def test_no_page_or_download_holds_the_answer_before_the_end(host):
    game = make_game([host], "fiveletters", material=dealing.material("cynic", "cynic"))
    act(game, host, "guess", word="cecum")
    client = client_of(host)
    for url in [*ways_to_look(game), "/fiveletters/", "/history"]:
        assert "cynic" not in client.get(url).text.lower()
    assert "cynic" not in json.dumps(people.export(host), default=str)
    act(game, host, "resign")
    assert all("cynic" in client.get(url).text for url in ways_to_look(game))


def test_only_the_option_deals_words_beyond_a_to_z(host):
    deny_all_but("glück", "de")
    Ruling.objects.filter(word="blume").delete()
    dealt = {dealing.random_word("de")[0] for _ in range(10)}
    assert dealt == {"blume"}
    others = answers("de", own_letters=True).keys() - {"glück"}
    assert dealing.random_word("de", own_letters=True, avoid=others) == ("glück", "Glück")


def test_rulings_decide_english_guesses_only(host):
    Ruling.objects.create(word="pwuca", is_allowed=True)
    Ruling.objects.create(word="cakes", is_allowed=False)
    english = make_game([host], "fiveletters")
    french = make_game([host], "fiveletters", {"language": "fr"})
    for game, counts, refused in [(english, "pwuca", "cakes"), (french, "cakes", "pwuca")]:
        with pytest.raises(Refusal, match=f"{refused.upper()} is not in the word list"):
            act(game, host, "guess", word=refused)
        [row] = act(game, host, "guess", word=counts)["view"]["rows"]
        assert row["word"] == counts


def test_a_race_clock_leaves_the_slow_unsolved(host, member, outsider):
    game = make_game([host, member, outsider], "fiveletters", turn_seconds=30)
    deadline = game.deadline
    assert deadline - game.turn_started_at == timedelta(seconds=180)
    assert finish(game, member).deadline == deadline
    Game.objects.update(deadline=timezone.now())
    timers.tick()
    assert [seat.result for seat in game.seats.all()] == ["loss", "win", "loss"]
    assert [records_of(user)[None].streak for user in (host, member)] == [0, 1]


def test_the_daily_word_is_the_same_for_all_and_once_each(host, member, set_time):
    set_time("2030-06-01 12:00")
    mine, theirs = daily(host), daily(member, "Europe/Paris")
    assert mine != theirs
    assert mine.material["answer"] == theirs.material["answer"]
    assert daily(host) == mine
    finish(mine, host)
    assert (
        daily(host, **{"option-language": "en", "option-hard_mode": "on", "option-tries": 5})
        == mine
    )
    assert daily(host, language="es").material["answer"] in answers("es")


def test_two_taps_at_once_start_one_daily_game(host, monkeypatch, set_time):
    set_time("2030-06-01 12:00")
    deal = dealing.material

    def overtaken(*args):
        monkeypatch.setattr(dealing, "material", deal)
        daily(host)
        return deal(*args)

    monkeypatch.setattr(dealing, "material", overtaken)
    assert daily(host) == Game.objects.get()


def test_the_daily_word_takes_hard_mode_but_no_other_option(host):
    chosen = {"language": "de", "tries": 5, "hard_mode": "on", "own_letters": "on"}
    game = daily(host, **{f"option-{name}": value for name, value in chosen.items()})
    chosen = {"language": "de", "tries": 6, "hard_mode": True, "own_letters": False}
    assert game.options == chosen | ONE_WORD


@pytest.mark.parametrize(
    ("zone", "midnight", "day"),
    [
        ("America/New_York", "2030-03-10 05:00", "2030-03-10"),
        ("America/New_York", "2030-03-11 04:00", "2030-03-11"),  # after a day of 23 hours
        ("Europe/Berlin", "2030-10-26 22:00", "2030-10-27"),
        ("Europe/Berlin", "2030-10-27 23:00", "2030-10-28"),  # after a day of 25
        ("America/Havana", "2024-03-10 05:00", "2024-03-10"),  # a day that starts at 01:00
        ("Asia/Calcutta", "2030-05-31 18:30", "2030-06-01"),
        ("Pacific/Kiritimati", "2030-05-31 10:00", "2030-06-01"),
        *((odd, "2030-06-01 00:00", "2030-06-01") for odd in ["", "Etc/Unknown", "../x", "\0"]),
    ],
)
def test_the_day_turns_at_the_players_midnight(set_time, zone, midnight, day):
    set_time(midnight)
    assert today_in(zone) == date.fromisoformat(day)
    set_time(str(datetime.fromisoformat(midnight) - timedelta(seconds=1)))
    assert today_in(zone) == date.fromisoformat(day) - timedelta(days=1)


def test_yesterdays_game_can_be_finished_and_counts_for_yesterday(host, set_time):
    set_time("2030-06-01 23:59")
    yesterdays = daily(host)
    set_time("2030-06-02 08:00")
    todays = finish(daily(host), host)
    assert finish(yesterdays, host).status == "finished"
    assert yesterdays.material["answer"] != todays.material["answer"]
    assert records_of(host)["en"].current_streak == 2


def test_two_sites_draw_different_daily_words_and_neither_repeats_one():
    def a_month():
        DailyWord.objects.all().delete()
        return [dealing.daily_word("fr", date(2030, 1, day)).answer for day in range(1, 31)]

    first = a_month()
    assert a_month() != first
    deny_all_but("ecran", "fr")
    Ruling.objects.filter(word__in=first).delete()
    assert len(set(a_month())) == 30


def test_a_banned_word_is_not_drawn_and_changes_no_other_day():
    days = [date(2030, 1, day) for day in (1, 2, 3)]
    words = [dealing.daily_word("en", day).answer for day in days]
    deny_all_but("those")
    assert [dealing.daily_word("en", day).answer for day in days] == words
    assert dealing.daily_word("en", date(2030, 1, 4)).answer == "those"


def test_a_daily_game_is_closed_to_others_until_its_day_is_over_everywhere(
    host, member, outsider, set_time
):
    set_time("2030-06-01 12:00")
    game = finish(daily(host), host)
    daily(member)
    finish(daily(outsider), outsider, solved_in=None)
    act(daily(member, language="fr"), member, "resign")

    def statuses(user):
        client = client_of(user)
        return {client.get(url).status_code for url in ways_to_look(game)}

    set_time("2030-06-02 11:59:59")
    assert statuses(None) == statuses(member) == {403}
    assert statuses(host) == statuses(outsider) == {200}
    set_time("2030-06-02 12:00")
    assert statuses(None) == statuses(member) == {200}


def test_a_daily_game_that_was_called_off_opens_nobody_elses(host, member, set_time):
    set_time("2030-06-01 12:00")
    game = finish(daily(host), host)
    interventions.abort(daily(member).pk, "moderator")
    assert client_of(member).get(game.permanent_url()).status_code == 403
    assert records_of(member) == {}


def test_a_daily_streak_ends_with_a_miss_or_a_day_left_out(host, set_time):
    streaks = []
    for day, solved_in in [(1, 3), (2, 3), (3, 6), (4, None), (5, 1), (7, 3), (8, 2)]:
        set_time(f"2030-06-0{day} 12:00")
        finish(daily(host), host, solved_in)
        streaks.append(records_of(host)["en"].current_streak)
    assert streaks == [1, 2, 3, 0, 1, 1, 2]
    record = records_of(host)["en"]
    assert (record.played, record.percent_solved, record.best_streak) == (7, 86, 3)
    assert [bar.count for bar in record.bars] == [1, 1, 3, 0, 0, 1]
    set_time("2030-06-10 11:59")
    assert record.current_streak == 2
    set_time("2030-06-10 12:00")
    assert record.current_streak == 0


def test_the_record_shows_on_the_profile_and_only_to_the_player_in_the_dialog(host, outsider):
    game = finish(make_game([host], "fiveletters"), host)
    assert "Practice and races" in client_of(outsider).get("/players/host").text
    assert "100%" in client_of(host).get(f"/fiveletters/record/{game.pk}").text
    assert client_of(outsider).get(f"/fiveletters/record/{game.pk}").status_code == 404


def test_signing_in_keeps_a_guests_record_but_gives_no_second_try(host, set_time):
    set_time("2030-06-01 12:00")
    guest = GuestFactory()
    own = finish(daily(host), host, solved_in=None)
    finish(daily(guest), guest, solved_in=1)
    finish(daily(guest, language="fr"), guest, solved_in=1)
    finish(make_game([guest], "fiveletters"), guest)
    merge_guest(guest, host)
    assert daily(host) == own
    assert {key: one.streak for key, one in records_of(host).items()} == {"en": 0, "fr": 1, None: 1}


def test_a_persons_attempts_are_exported_and_forgotten(host, set_time):
    set_time("2030-06-01 12:00")
    game = finish(daily(host), host)
    [attempt] = kind.export(host)["attempts"]
    assert (attempt["game"], attempt["day"], attempt["solved_in"]) == (game.pk, date(2030, 6, 1), 2)
    people.forget(host)
    assert not WordAttempt.objects.exists()


def test_hard_mode_can_be_chosen_until_the_first_guess(host):
    hard = {"option-language": "en", "option-tries": 6, "option-hard_mode": "on"}
    game = daily(host)
    assert daily(host, **hard) == game
    assert act(game, host, "guess", word="cecum")["view"]["hard_mode"]
    assert daily(host).options["hard_mode"]


@pytest.mark.parametrize("has_lost", [False, True])
def test_one_attempt_at_a_daily_word_counts_after_signing_in(host, has_lost):
    guest, own = GuestFactory(), daily(host)
    if has_lost:
        finish(own, host, solved_in=None)
    solved = finish(daily(guest), guest, solved_in=1)
    merge_guest(guest, host)
    assert daily(host) == (own if has_lost else solved)
    counted = host.seats.exclude(result="").values_list("result", flat=True)
    assert list(counted) == ["loss" if has_lost else "win"]
    assert records_of(host)["en"].streak == (not has_lost)
    assert not Game.objects.playing().exists()
