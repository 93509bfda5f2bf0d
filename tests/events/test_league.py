from datetime import timedelta

import pytest

from events import creating, entering, organising
from pwuca_core.refusals import Refusal
from tests.support.events import going, make_event, players_of, points, settle, started_event, wait
from tests.support.factories import act

pytestmark = pytest.mark.django_db
DAY = timedelta(days=1)


def test_a_season_from_its_start_to_the_next(host, member, django_capture_on_commit_callbacks):
    event, users = started_event(host, 4, format="league", title="Owls")
    games = going(event)
    assert len(games) == 6 and all(game.clock.is_slow for game in games)
    with pytest.raises(Refusal, match="too late"):
        entering.join(event, member)
    leaver = users[0]
    entering.leave(event, leaver)
    level, stalled, won = going(settle(event))
    act(won, players_of(won)[1], "resign")
    act(stalled, players_of(stalled)[0], "letter", letter="q")
    for user in players_of(level):
        act(level, user, "letter", letter="q")

    with django_capture_on_commit_callbacks(execute=True):
        assert len(going(wait(event, 13.5 * DAY))) == 2
    assert "games to finish" in str(players_of(level)[0].notices.get(kind="event"))
    assert not leaver.notices.filter(kind="event")

    assert wait(event, DAY).is_finished and not going(event)
    assert [game.event_table.result for game in (level, stalled, won)] == ["½–½", "1–0", "1–0"]
    assert points(event)[leaver] == 0 and sum(points(event).values()) == 6

    season = creating.next_season(event, host)
    assert creating.next_season(event, host) == season
    assert (str(season), season.status, season.clock) == ("Owls, season 2", "open", event.clock)
    assert {each.user for each in season.entrants.all()} == set(users[1:])


def test_a_league_holds_twenty(host, member):
    event, _users = make_event(host, 20, format="league")
    with pytest.raises(Refusal, match="20 players"):
        entering.join(event, member)


def test_a_rated_leagues_end_cannot_be_brought_forward(host):
    event, _users = started_event(host, 2, format="league", is_rated=True)
    with pytest.raises(Refusal, match="only be put later"):
        organising.move_end(event, host, event.ends_at - DAY)
    organising.move_end(event, host, event.ends_at + DAY)
    assert not wait(event, 14.5 * DAY).is_finished
