"""What this app adds to the pages of lower ones. See `games.views.slots`."""

from django.http import HttpRequest

from accounts import classrooms
from accounts.access import visitor
from accounts.models import User
from events import access, homework, listing, marking
from events.models import Event, EventTable
from games.models import Game
from games.views.slots import Filling
from lobbies.models import Lobby

_SHOWN = 10


def table(request: HttpRequest, game: Game, is_replay: bool) -> Filling | None:
    user = visitor(request)
    if (at := EventTable.objects.at(game)) is None:
        if marking.may_mark(game, user):
            return Filling({"side": "events/race_link.html"}, {"is_replay": is_replay})
        return None
    event, entrant = at.event, access.entry_of(at.event, user)
    # A game's link never gives a private event's away.
    if not (event.is_public or entrant or access.is_organiser(event, user)):
        return None
    if event.stopped_by == Event.Stopper.MODERATOR or (
        event.classroom_id and not classrooms.belongs(user, event.classroom_id)
    ):
        return None
    context = {"event": event, "event_table": at, "follows": bool(entrant and event.is_swiss)}
    context["is_replay"] = is_replay
    return Filling(
        {"side": "events/at_table.html", "actions": "events/way_back.html"},
        context,
        arranges_next_game=True,
    )


def top(request: HttpRequest, _subject: None) -> Filling | None:
    """What a pupil has to do."""
    user = visitor(request)
    if not (user and user.is_pupil):
        return None
    events = listing.own(user).exclude(status=Event.Status.FINISHED).order_by("ends_at")[:30]
    done = homework.done_by(user)
    lobbies = Lobby.objects.open().filter(classroom=user.classroom_id).exclude(host=None)
    context = {
        "due": [(each, each.pk in done) for each in events],
        # Each teacher's latest, since yesterday's is still open and would split the class.
        "class_lobbies": {each.host_id: each for each in lobbies.order_by("pk")}.values(),
    }
    return Filling({"top": "events/due.html"}, context)


def front(request: HttpRequest, _subject: None) -> Filling | None:
    user = visitor(request)
    if user and user.is_pupil:
        return None
    own = list(listing.own(user).exclude(status=Event.Status.FINISHED)[:_SHOWN]) if user else []
    public = [each for each in listing.public()[:_SHOWN] if each not in own]
    return Filling({"front": "events/front.html"}, {"own_events": own, "public_events": public})


def honours(request: HttpRequest, player: User) -> Filling | None:
    podiums = list(listing.podiums(player)[:20])
    return Filling({"honours": "events/honours.html"}, {"podiums": podiums}) if podiums else None
