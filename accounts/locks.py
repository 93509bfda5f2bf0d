"""Locking people, who come first in the order of locks."""

from django.utils.translation import gettext as _

from accounts.models import User
from pwuca_core.locks import lock
from pwuca_core.refusals import Refusal


def lock_person(user: User, *others: User) -> None:
    """Call before creating a row of theirs, which a deletion or merge under way would miss."""
    keys = {each.pk for each in (user, *others)}
    found = lock(User.objects.filter(pk__in=keys).exclude(pk=user.pk, is_active=False))
    if user.pk not in found:
        raise Refusal("signed_out", _("You have been signed out."), 401)
    if len(found) < len(keys):
        raise Refusal("not_found", _("That person has left the site."), 404)
