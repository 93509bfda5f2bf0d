"""What a person, or something that they name, may be called."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from accounts.models import FormerName, User
from pwuca_core.refusals import Refusal
from pwuca_core.text import latinised, name_key, normalized, one_line

MAX_NAME_LENGTH = 24
_MAX_FORMER_OWNERS = 3  # Each costs a sign-in one password hash.
_RESERVED = {name_key(name) for name in ("guest", "moderator", "moderators", "deleted player")}


def check_decent(text: str) -> None:
    if import_string(settings.PWUCA_NAME_CHECK)(latinised(text)):
        raise ValidationError(_("That has a word in it that could offend. Please choose another."))


def clean_display_name(raw: str) -> str:
    """A name for a guest, or for a seat at one keyboard."""
    name = one_line(raw)
    if not any(unicodedata.category(char)[0] in "LNS" for char in name):
        raise ValidationError(_("Type a name."))
    if len(name) > MAX_NAME_LENGTH:
        message = _("A name can have at most %(count)s characters.")
        raise ValidationError(message % {"count": MAX_NAME_LENGTH})
    check_decent(name)
    return name


def clean_guest_name(raw: str) -> str:
    name = clean_display_name(raw)
    if _is_taken(name):
        raise ValidationError(_("That name, or one just like it, belongs to an account."))
    return name


def clean_username(raw: str, owner: User | None = None) -> str:
    name = clean_display_name(normalized("NFKC", raw))
    if not re.fullmatch(r"\w[\w.-]*", name):
        raise ValidationError(_("Use letters, digits, dots, dashes and underscores only."))
    if _is_taken(name, owner):
        raise _taken()
    return name


def check_no_namesake(name: str, company: Iterable[User]) -> None:
    """Among the people of one lobby or event."""
    if name_key(name) in (name_key(other.name) for other in company):
        message = _("Someone here already goes by that name. Add an initial, or pick another.")
        raise Refusal("name_taken", message, 409)


def account_named(name: str) -> User | None:
    """The account that has this name, or the one that sign-up would take it for."""
    name, accounts = one_line(name), User.objects.registered()
    # An old account whose key would clash has none, so the exact name comes first.
    return (
        accounts.filter(username=name).first()
        or accounts.filter(name_key=name_key(name)).exclude(name_key="").first()
    )


def sign_in_names(typed: str) -> list[str]:
    """The present names of the accounts that someone who types this name may mean."""
    keyless = User.objects.registered().filter(name_key="", username__iexact=typed)
    former = FormerName.objects.filter(name_key=name_key(typed)).select_related("user")
    former_owners = [each.user for each in former.order_by("-pk")[:_MAX_FORMER_OWNERS]]
    accounts = [account_named(typed), keyless.first(), *former_owners]
    return list(dict.fromkeys(account.username for account in accounts if account))


def keep_for_signing_in(user: User) -> None:
    """Call before a renaming that `user` did not ask for, and may not hear of until signed in."""
    user.former_names.get_or_create(name=user.username, name_key=name_key(user.username))


@contextmanager
def taking_a_name() -> Iterator[None]:
    """Refuses a username that someone else took between its check and the save inside."""
    try:
        with transaction.atomic():
            yield
    except IntegrityError:
        raise _taken() from None


def _taken() -> ValidationError:
    return ValidationError(_("That name, or one that looks just like it, is taken."))


def _is_taken(name: str, owner: User | None = None) -> bool:
    others = User.objects.filter(is_guest=False, name_key=name_key(name)).exclude(name_key="")
    return name_key(name) in _RESERVED or others.exclude(pk=owner.pk if owner else 0).exists()
