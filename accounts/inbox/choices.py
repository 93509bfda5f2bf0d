"""Which kinds of item a person wants pushed and emailed, and trying it out."""

from collections.abc import Mapping

from django.utils import timezone
from django.utils.translation import gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from accounts import limits
from accounts.inbox import items
from accounts.models import Delivery, Notice, User
from pwuca_core.refusals import Refusal

SWITCHES = {
    "turn": _("It is my turn"),
    "deadline": _("My time in a slow game is running out"),
    "challenge": _("Someone challenges me"),
    "invitation": _("Someone invites me"),
    "friend": _("Someone wants to be friends"),
    "match": _("A game is ready for me"),
    "event": _("There is news of my tournament, league or class"),
    "result": _("A game ends while I am away"),
}


def chosen(user: User) -> dict[str, bool]:
    return {kind: kind not in user.muted_kinds for kind in SWITCHES}


def choose(user: User, changes: Mapping[str, bool]) -> None:
    wanted = chosen(user) | dict(changes)
    user.muted_kinds = [kind for kind in SWITCHES if not wanted[kind]]
    user.save(update_fields=["muted_kinds"])


def send_test(user: User) -> None:
    limits.spend("test_push", user)
    if not user.push_subscriptions.exists():
        raise Refusal("no_subscription", gettext("Turn notifications on first."), 409)
    message = gettext_noop("Boo! Notifications work.")
    items.post(
        user, Notice.Kind.TEST, message, link="/me/notifications", key="test", is_urgent=True
    )
    Delivery.objects.filter(notice__user=user, notice__key="test").update(due_at=timezone.now())
