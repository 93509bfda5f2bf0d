"""What a player may report, and the report that it makes."""

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import limits
from accounts.access import person
from accounts.locks import lock_person
from accounts.models import User
from events.access import requested_event
from events.models import Act
from friends.access import known_guests
from games.models import DELETED_NAME
from games.tables import access as game_access
from lobbies import access as lobby_access
from lobbies.models import Message
from moderation.models import Report
from pwuca_core.refusals import Refusal

_CHAT_KEPT = 15
_MOST_CHAT_JOINED = 100
_MAX_COMPLAINT_LENGTH = 1000
_BETWEEN_COMPLAINTS = " · "


def draft(request: HttpRequest, about: str, name: str) -> Report:
    """An unsaved report on something that the reporter can see, with its text as it is now."""
    user = person(request)
    report = Report(about=about, reporter=user)
    match about:
        case Report.About.PERSON:
            report.person = acquaintance(user, _number(name))
            report.text = report.person.name
            said = Message.objects.filter(author=report.person, lobby__members__user=user)
        case Report.About.MESSAGE:
            heard = Message.objects.filter(lobby__members__user=user, is_hidden=False)
            message = heard.filter(pk=_number(name)).first()
            if message is None:
                raise _nothing_there()
            report.message, report.person, report.lobby = message, message.author, message.lobby
            report.text = f"{message.author.name}: {message.text}"
            said = message.lobby.messages.filter(pk__lte=message.pk)
        case Report.About.LOBBY:
            lobby = report.lobby = lobby_access.requested_lobby(request, name)
            report.person, report.text = lobby.host, str(lobby)
            said = lobby.messages.all()
        case Report.About.GAME:
            table = game_access.watchable(name, user, request.GET.get("key", ""))
            report.game = table.game
            report.text = f"{table.kind.title}: {', '.join(seat.name for seat in table.seats)}"
            said = Message.objects.filter(lobby__played__game=table.game)
        case Report.About.EVENT:
            event = report.event = requested_event(request, name)
            report.person, report.text = event.organiser, str(event)
            posts = event.acts.filter(kind=Act.Kind.ANNOUNCED).select_related("by")[:_CHAT_KEPT]
            report.quote([([each.by.name, each.text], each.by_id) for each in posts if each.by])
            return report
        case _:
            raise _nothing_there()
    latest = said.select_related("author").order_by("-pk")[:_CHAT_KEPT]
    report.quote([([each.author.name, each.text], each.author_id) for each in reversed(latest)])
    return report


def file(report: Report, reporter: User) -> None:
    """A second report of the same thing joins the one that waits."""
    limits.spend("report", reporter)
    with transaction.atomic():
        lock_person(reporter, report.person or reporter)
        earlier = _on_the_same(report).select_for_update().order_by("pk").last()
        if not (earlier and _join(earlier, report)):
            report.save()


def close(report: Report) -> None:
    """Close it and its exact copies, and erase what they kept of accounts deleted since."""
    copies = _on_the_same(report).filter(complaint=report.complaint).exclude(reporter=None)
    for each in (copies | Report.objects.filter(pk=report.pk)).select_for_update():
        living = set(User.objects.filter(pk__in=each.chat_authors).values_list("pk", flat=True))
        each.quote([(said, author) for said, author in each.lines if author in living])
        if each.person_id is None and each.about in (Report.About.PERSON, Report.About.MESSAGE):
            each.text = DELETED_NAME
        each.is_open = False
        each.save(update_fields=["is_open", "text", "chat", "chat_authors"])


def _on_the_same(report: Report) -> QuerySet[Report]:
    things = ("person_id", "message_id", "lobby_id", "game_id", "event_id")
    fields = ("reporter_id", "about", "text", *things)
    return Report.objects.filter(**{name: getattr(report, name) for name in fields})


def _join(earlier: Report, report: Report) -> bool:
    """Add to `earlier` whatever is new in `report`. False if that takes a report of its own."""
    complaint = earlier.complaint
    if report.complaint not in (complaint, *complaint.split(_BETWEEN_COMPLAINTS)):
        complaint += _BETWEEN_COMPLAINTS + report.complaint
    lines = earlier.lines + [line for line in report.lines if line not in earlier.lines]
    if (complaint, lines) == (earlier.complaint, earlier.lines):
        return True
    if (
        not earlier.is_open
        or len(complaint) > _MAX_COMPLAINT_LENGTH
        or len(lines) > _MOST_CHAT_JOINED
    ):
        return False
    earlier.complaint = complaint
    earlier.quote(lines)
    earlier.save(update_fields=["complaint", "chat", "chat_authors"])
    return True


def acquaintance(user: User, other_id: int) -> User:
    """The person with that id, if `user` may know of them: any account, or a guest they met."""
    other = User.objects.filter(pk=other_id).exclude(pk=user.pk).first()
    if other and (not other.is_guest or known_guests(user).filter(pk=other.pk).exists()):
        return other
    raise _nothing_there()


def _number(name: str) -> int:
    return int(name) if name.isdecimal() and len(name) < 19 else 0


def _nothing_there() -> Refusal:
    return Refusal("not_found", _("That is gone, or is not yours to report."), 404)
