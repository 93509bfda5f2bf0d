"""API tokens."""

import hashlib
import secrets

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.locks import lock_person
from accounts.models import Token, User
from pwuca_core.refusals import Refusal
from pwuca_core.sockets.hub import recheck_user
from pwuca_core.text import one_line

MAX_TOKENS = 50


def digest(secret: str) -> str:
    # The secrets are long and random, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


@transaction.atomic
def create_token(user: User, label: str) -> str:
    """The new token's secret, which cannot be had again."""
    lock_person(user)
    if user.tokens.count() >= MAX_TOKENS:
        message = _("You can have at most %(count)s tokens. Revoke one first.")
        raise Refusal("too_many_tokens", message % {"count": MAX_TOKENS})
    secret = "pwuca_" + secrets.token_urlsafe(32)
    Token.objects.create(user=user, label=one_line(label), digest=digest(secret))
    return secret


def find_token(secret: str) -> Token | None:
    tokens = Token.objects.select_related("user").filter(user__is_active=True)
    return tokens.filter(digest=digest(secret)).first()


def revoke_token(user: User, token_id: int) -> None:
    user.tokens.filter(pk=token_id).delete()
    recheck_user(user.pk)


def revoke_all_tokens(user: User) -> None:
    user.tokens.all().delete()
    recheck_user(user.pk)
