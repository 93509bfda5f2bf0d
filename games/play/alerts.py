"""Emails that say it is your turn in a slow game."""

import logging

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.db.models import F
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from accounts.models import User
from games.kinds import KINDS
from games.models import SLOW_SECONDS, Game
from pwuca_core.moved import released_name
from pwuca_core.refusals import Refusal
from pwuca_core.workers.pool import OUTSIDE

logger = logging.getLogger(released_name(__name__))

_SALT = "turn-emails"


def send_turn_emails() -> None:
    if not settings.PWUCA_SENDS_EMAIL:
        return
    slow = Game.objects.playing().filter(turn_seconds__gte=SLOW_SECONDS, paused_at=None)
    untold = slow.filter(kind__in=KINDS).exclude(alerted_at__gte=F("turn_started_at"))
    for game in untold.only("kind", "waiting_on", "turn_started_at")[:200]:
        # The update is the claim, so only one process writes.
        if not untold.filter(pk=game.pk).update(alerted_at=game.turn_started_at):
            continue
        away = [
            s.user_id for s in game.seats.filter(number__in=game.waiting_on) if not s.is_present
        ]
        addresses = EmailAddress.objects.filter(
            user__in=away, user__wants_turn_emails=True, verified=True, primary=True
        )
        try:
            for address in addresses.select_related("user"):
                with translation.override(address.user.language):
                    email = _email(game, address.user, address.email)
                OUTSIDE.call(email.send)
        except OSError as error:
            logger.error("A turn email could not be sent: %s", error)


def unsubscribe_key(user: User) -> str:
    return signing.Signer(salt=_SALT).sign(str(user.pk))


def subscriber(key: str) -> int:
    try:
        return int(signing.Signer(salt=_SALT).unsign(key))
    except signing.BadSignature:
        raise Refusal("not_found", _("This link is not complete. Copy all of it."), 404) from None


def unsubscribe(key: str) -> None:
    User.objects.filter(pk=subscriber(key)).update(wants_turn_emails=False)


def _email(game: Game, user: User, address: str) -> EmailMessage:
    site = settings.PWUCA_URL or settings.PWUCA_LOCAL_URL
    title = KINDS[game.kind].title
    leave_url = site + reverse("unsubscribe", args=[unsubscribe_key(user)])
    context = {
        "name": user.name,
        "title": title,
        "players": ", ".join(str(seat) for seat in game.seats.all()),
        "game_url": site + game.get_absolute_url(),
        "unsubscribe_url": leave_url,
    }
    return EmailMessage(
        _("Your turn in %(game)s") % {"game": title},
        render_to_string("games/turn_email.txt", context),
        to=[address],
        headers={
            "List-Unsubscribe": f"<{leave_url}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )
