import csv
import io
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.leaving import delete_account, export
from dictionary import lists
from events import classes, homework, marking, organising
from games.kinds import KINDS
from games.models import Game
from games.tables.table import Table
from lobbies import hosting, membership
from pwuca_core.refusals import Refusal
from tests.support.events import answer_words, set_homework, settle, wait
from tests.support.factories import GuestFactory, UserFactory, act, client_of, make_list

CLUES = {"otter": "A river hunter", "heron": "A tall wader", "stoat": "A small hunter"}
DAY = timedelta(days=1)


@pytest.fixture
def owls(host):
    return classes.create(host, "Owls", "Ana\nBen\nCy")


@pytest.fixture
def pupils(owls):
    return list(owls.pupils.order_by("guest_name"))


@pytest.fixture
def words(host):
    return make_list(host, "\n".join(f"{word}\t{clue}" for word, clue in CLUES.items()), "Week 3")


def test_the_teacher_sees_who_missed_what(host, owls, pupils, words):
    event, (ana, ben, _cy) = set_homework(host, words, classroom=owls), pupils
    lists.delete_lists([words])
    answer_words(homework.play(event, ana), ana, {"heron": "=herron", "stoat": "stote"})
    game = homework.play(event, ben)
    answer_words(game, ben, {"heron": "hern"}, 1)
    assert homework.play(event, ben) == game
    answer_words(game, ben, {"heron": "hern"}, 2)
    classes.add_pupils(owls, host, "Dee")

    grid, teacher = marking.of_homework(event, host), client_of(host)
    assert [(each.word, each.missed) for each in grid.columns] == [
        ("heron", 2),
        ("stoat", 1),
        ("otter", 0),
    ]
    assert [line.name for line in grid.not_started] == ["Cy", "Dee"]
    items = teacher.get(f"/api/v1/events/{event.code}/results").json()["items"]
    assert {"word": "heron", "typed": "hern", "right": False} in items[1]["answers"]
    file = b"".join(teacher.get(f"/e/{event.code}/results?csv=1")).decode("utf-8-sig")
    row = ["Ana", "1", "1", "3", "✗ =herron", "✗ stote", "✓ otter"]
    assert list(csv.reader(io.StringIO(file)))[1] == row
    teacher.post(f"/e/{event.code}/results")
    made = host.word_lists.get()
    assert made.name == "Most missed: Week 3"
    assert lists.clues_of(made.version_id) == {word: CLUES[word] for word in ("heron", "stoat")}


@pytest.mark.parametrize("game", ["wheel", "fiveletters"])
def test_neither_the_link_nor_the_game_leads_to_the_answers(host, member, outsider, words, game):
    event = set_homework(host, words, game)
    finished = homework.play(event, outsider)
    act(finished, outsider, "resign")
    played, client = homework.play(event, member), client_of(member)
    paths = [event.get_absolute_url(), f"/api/v1/events/{event.code}", "/", "/events", "/history"]
    paths += [f"/g/{played.pk}{end}" for end in ("", "/replay", "/game.json")]
    paths += [f"/api/v1/games/{played.pk}{end}" for end in ("", "/moves", "/replay")]
    seen = "".join(b"".join(client.get(path)).decode() for path in paths) + str(export(member))
    assert not [secret for secret in (words.key, *CLUES, "outsider") if secret in seen.lower()]
    assert client.get(finished.permanent_url()).status_code == 403
    assert client.get(f"/api/v1/events/{event.code}/results").status_code == 403
    assert client.get(f"/e/{event.code}/standings.csv").status_code == 404
    assert client_of(host).get(finished.get_absolute_url()).status_code == 200


def test_tries_are_counted_and_practice_is_not(host, member, words):
    event = set_homework(host, words, tries=2)
    with pytest.raises(Refusal, match="no missed words"):
        homework.practise(event, member)
    answer_words(homework.play(event, member), member, {"heron": "hern", "otter": "oter"})
    answer_words(homework.play(event, member), member, {"heron": "hern"})
    with pytest.raises(Refusal, match="all your tries"):
        homework.play(event, member)
    practice = homework.practise(event, member)
    assert homework.practise(event, member) == practice
    answer_words(practice, member, count=1)
    assert not practice.is_playing
    rights = [marking.of_homework(event, host, first).lines[0].right for first in (True, False)]
    assert rights == [1, 2]
    organising.add_try(event, host, 3)
    assert homework.play(event, member).is_playing


def test_it_reminds_closes_when_due_and_can_be_extended(
    host, owls, pupils, words, django_capture_on_commit_callbacks
):
    event, (ana, ben, _cy) = set_homework(host, words, classroom=owls), pupils
    answer_words(homework.play(event, ana), ana)
    answer_words(homework.play(event, ben), ben, count=1)
    with django_capture_on_commit_callbacks(execute=True):
        wait(event, 6.5 * DAY)
    assert [pupil.notices.count() for pupil in pupils] == [0, 1, 1]
    assert ["To do" in client_of(pupil).get("/").text for pupil in (ana, ben)] == [False, True]
    assert wait(event, DAY).is_finished and not Game.objects.playing()
    with pytest.raises(Refusal, match="over"):
        homework.play(event, ben)
    organising.move_end(event, host, timezone.now() + DAY)
    assert homework.play(settle(event), ben).is_playing
    line = marking.of_homework(event, host).lines[1]
    assert (line.right, line.is_unfinished) == (1, True)


def test_a_live_races_results_are_the_teachers_once_it_is_over(host, member, owls, pupils, words):
    options = {"topic": words.key, "words": 1}
    lobby = classes.open_lobby(owls, host, KINDS["wheel"], options, hosting.Setup())
    for pupil in pupils[:2]:
        membership.join(lobby, pupil)
    game = hosting.start(lobby, host)
    act(game, pupils[0], "spin")
    with pytest.raises(Refusal, match="still going"):
        marking.of_race(game, host)
    act(game, pupils[0], "answer", word="weasel")
    act(game, pupils[1], "answer", word=Table.load(game.pk).state.round.card.word)
    grid = marking.of_race(game, host)
    assert [(line.name, line.right) for line in grid.lines] == [("Ana", 0), ("Ben", 1), ("Cy", 0)]
    assert [line.name for line in grid.not_started] == ["Cy"]
    assert client_of(member).get(f"/g/{game.pk}/results").status_code == 403
    assert f"/g/{game.pk}/results" in client_of(host).get(owls.get_absolute_url()).text
    classes.erase_pupil(owls, host, pupils[0].pk)
    assert [line.name for line in marking.of_race(game, host).lines] == ["Ben", "Cy"]


def test_a_try_that_was_given_up_is_not_taken_for_a_whole_one(host, owls, pupils, words):
    event, ana = set_homework(host, words, classroom=owls, tries=2), pupils[0]
    game = homework.play(event, ana)
    answer_words(game, ana, dict.fromkeys(CLUES, "weasel"), 1)
    act(game, ana, "resign")
    assert marking.of_homework(settle(event), host).lines[0].is_unfinished
    assert "To do" in client_of(ana).get("/").text and ana.pk in homework.not_done(event)
    answer_words(game := homework.play(event, ana), ana, dict.fromkeys(CLUES, "weasel"), 1)
    act(game, ana, "resign")
    assert homework.done_by(ana) == {event.pk}
    assert "You got 0 of 3" in client_of(ana).get(event.get_absolute_url()).text
    assert homework.practise(event, ana).is_playing


@pytest.mark.parametrize("game", ["wheel", "fiveletters"])
def test_giving_up_shows_no_word_that_was_still_to_come(host, member, words, game):
    event, client = set_homework(host, words, game), client_of(member)
    played = homework.play(event, member)
    act(played, member, "resign")
    again = client.post(f"/g/{played.pk}/again").url
    paths = [event.get_absolute_url(), "/wheel/", played.permanent_url(), again]
    paths += [f"/g/{played.pk}{end}" for end in ("", "/game.json")]
    paths += [f"/api/v1/games/{played.pk}{end}" for end in ("", "/moves", "/replay")]
    seen = "".join(b"".join(client.get(path)).decode() for path in paths) + str(export(member))
    assert len([word for word in CLUES if word in seen.lower()]) <= (game == "fiveletters")


def test_only_the_teacher_takes_a_pupil_out_of_the_results(host, owls, pupils, words):
    event, (ana, ben, cy) = set_homework(host, words, classroom=owls), pupils
    for pupil in pupils:
        answer_words(homework.play(event, pupil), pupil, count=1)
    assert client_of(ana).post(f"/api/v1/events/{event.code}/leave").status_code == 200
    organising.withdraw(event, host, event.entrants.get(user=ben).pk)
    classes.erase_pupil(owls, host, cy.pk)
    lines = marking.of_homework(settle(event), host).lines
    assert [(line.name, line.right) for line in lines] == [("Ana", 1)]
    assert event.code not in client_of(ben).get("/").text
    assert Game.objects.count() == 2
    classes.erase(owls)
    assert not Game.objects.exists()


def test_a_second_teacher_speaks_in_their_own_name_and_hears_when_it_is_due(
    host, member, owls, pupils, words, django_capture_on_commit_callbacks
):
    event = set_homework(host, words, classroom=owls)
    classes.add_teacher(owls, host, member.username)
    for text in ("Hello", "Again"):
        with django_capture_on_commit_callbacks(execute=True):
            organising.announce(event, member, text)
        assert str(pupils[0].notices.get()) == f"{member.name}: {text}"
        if host.pk:
            delete_account(host)
    with django_capture_on_commit_callbacks(execute=True):
        wait(event, 8 * DAY)
    assert str(member.notices.get()) == "Week 3 is due. See the results."


def test_a_guest_goes_on_though_an_account_has_come_under_their_name(host, words):
    event, client = set_homework(host, words), client_of(GuestFactory(guest_name="Zed"))
    begun = client.post(event.get_absolute_url(), {"name": "Zed"}).url
    homework.play(event, UserFactory(username="zed"))
    assert client.post(event.get_absolute_url(), {"name": "Zed"}).url == begun
