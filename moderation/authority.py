"""Who may judge what. Every action, and every decision on a word, passes `check_may_judge`."""

from typing import Any

from django.utils.translation import gettext as _

from accounts.models import User
from dictionary.models import Appeal
from events.models import Event
from games.models import Game
from lobbies.models import Lobby, Message
from moderation.models import MODERATE, Report
from pwuca_core.refusals import Refusal


def check_may_judge(moderator: User, *things: Any) -> None:
    """Refuse a moderator their own case. A superuser has nobody above them to ask."""
    if not moderator.has_perm(MODERATE):
        raise _forbidden(_("You are not a moderator."))
    if moderator in things:
        raise _forbidden(_("You cannot act on yourself."))
    if moderator.is_superuser:
        return
    for thing in filter(None, things):
        if (subject := subject_of(thing)) and subject.is_superuser:
            raise _forbidden(_("Only a superuser can act on a superuser."))
        if stake := _stake(moderator, thing):
            raise _forbidden(stake)


def subject_of(thing: Any) -> User | None:
    match thing:
        case User():
            return thing
        case Message():
            return thing.author
        case Lobby():
            return thing.host
        case Event():
            return thing.organiser
        case Report():
            return thing.person
    return None


def _stake(moderator: User, thing: Any) -> str:
    """Why this is the moderator's own case, or nothing if it is not."""
    match thing:
        case None:
            return ""
        case User() if thing == moderator:
            return _("You cannot act on yourself.")
        case User():
            shared = Game.objects.playing().filter(seats__user=moderator).filter(seats__user=thing)
            message = _("Ask another moderator: you are in a game with this person.")
            return message if shared.exists() else ""
        case Game():
            played = thing.seats.filter(user=moderator).exists()
            return _("Ask another moderator: you played in this game.") if played else ""
        case Message():
            return _stake(moderator, thing.author)
        case Lobby():
            return _stake(moderator, thing.game_in_progress) or _stake(moderator, thing.host)
        case Event():
            is_in = thing.entrants.filter(user=moderator).exists()
            message = _("Ask another moderator: you are in this event.")
            return message if is_in else _stake(moderator, thing.organiser)
        case Report() if thing.person == moderator:
            return _("Ask another moderator: this report is about you.")
        case Report() if thing.reporter == moderator:
            return _("Ask another moderator: you raised this yourself.")
        case Report():
            return _stake(moderator, thing.game) or _stake(moderator, thing.person)
        case Appeal():
            is_own = thing.user_id == moderator.pk
            return _("Ask another moderator: you raised this yourself.") if is_own else ""
    raise TypeError(f"Nothing says whose case a {type(thing).__name__} is")


def _forbidden(message: str) -> Refusal:
    return Refusal("forbidden", message, 403)
