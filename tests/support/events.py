from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from events import creating, entering, organising, results, steps
from events.models import Event
from games.kinds import KINDS
from games.models import Ending, Game
from games.tables.table import Table
from tests.support.factories import UserFactory, act

_TIMES = ["starts_at", "ends_at", "dealt_at", "round_over_at", "reminded_at", "created_at"]


def make_event(organiser, players=0, format="swiss", game="pwuca", options=None, **fields):
    """`players` is a count or a list. Gives the event and its players."""
    fields.setdefault("break_seconds", 0)
    unsaved = Event(format=format, kind_slug=game, options=options or {}, **fields)
    event = creating.create(organiser, unsaved)
    users = UserFactory.create_batch(players) if isinstance(players, int) else players
    for user in users:
        entering.join(event, user)
    event.refresh_from_db()
    return event, users


def started_event(organiser, players=4, **fields):
    event, users = make_event(organiser, players, **fields)
    organising.start(event, organiser)
    return settle(event), users


def settle(event):
    """Do what a server's background jobs would, until nothing is due."""
    while True:
        endings = Ending.objects.filter(listener="events.results.on_game_end")
        for ending in list(endings):
            results.on_game_end(ending.game)
            ending.delete()
        steps.advance(event.pk)
        if not endings.exists():
            event.refresh_from_db()
            return event


def wait(event, time):
    """As if that long had gone by."""
    Event.objects.filter(pk=event.pk).update(**{name: F(name) - time for name in _TIMES})
    return settle(event)


def going(event):
    return list(Game.objects.playing().filter(event_table__event=event).order_by("event_table"))


def players_of(game):
    return [seat.user for seat in game.seats.all()]


def play_round(event, loser=1):
    for game in going(event):
        act(game, players_of(game)[loser], "resign")
    return settle(event)


def points(event):
    names = {each.pk: each.user for each in event.entrants.all()}
    return {names[each.player]: each.points for each in results.standings_of(event)}


def set_homework(host, words, game="wheel", **fields):
    options, due = KINDS[game].list_options(words.key), timezone.now() + timedelta(days=7)
    return make_event(host, format="homework", game=game, options=options, ends_at=due, **fields)[0]


def answer_words(game, user, typos=None, count=3):
    for _word in range(count):
        act(game, user, "spin")
        word = Table.load(game.pk).state.round.card.word
        act(game, user, "answer", word=(typos or {}).get(word, word))
