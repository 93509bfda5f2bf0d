"""Who is calling an API route."""

from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja.security import HttpBearer, django_auth

from accounts.access import check_standing
from accounts.models import User
from accounts.tokens import find_token
from pwuca_core.refusals import Refusal


class Bearer(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User:
        found = find_token(token)
        if found is None:
            raise Refusal("signed_out", _("That token is unknown or has been revoked."), 401)
        check_standing(found.user)
        request.user = found.user
        return found.user


def _anyone(request: HttpRequest) -> bool:
    return True


SIGNED_IN: list[Any] = [Bearer(), django_auth]
ANYONE: list[Any] = [*SIGNED_IN, _anyone]
