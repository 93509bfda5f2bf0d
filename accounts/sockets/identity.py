"""Who is at the other end of a socket."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.sessions.models import Session
from django.http import HttpRequest
from django.http.cookie import parse_cookie
from django.http.request import split_domain_port, validate_host
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.access import check_standing, members_only
from accounts.models import Token, User
from accounts.sessions import SessionStore
from accounts.tokens import find_token
from pwuca_core.origins import log_refused_origin
from pwuca_core.refusals import Refusal


@dataclass(frozen=True, slots=True)
class Identity:
    user: User | None = None
    session_key: str | None = None
    token: str | None = None
    """Its digest."""


def identify(headers: Mapping[str, str]) -> Identity:
    scheme, _space, secret = headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        token = find_token(secret)
        if token is None:
            raise Refusal("signed_out", _("That token is unknown or has been revoked."), 401)
        check_standing(token.user)
        return Identity(token.user, token=token.digest)

    session_key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME)
    if session_key or "origin" in headers:
        check_origin(headers)
    request = HttpRequest()
    request.session = SessionStore(session_key)
    user = get_user(request)
    if not isinstance(user, User) or (
        user.is_guest and not (settings.PWUCA_GUESTS or user.is_pupil)
    ):
        if settings.PWUCA_MEMBERS_ONLY:
            raise members_only()
        return Identity()
    check_standing(user)
    return Identity(user, session_key=session_key)


def language(headers: Mapping[str, str], of_the_page: str) -> str:
    if of_the_page in dict(settings.LANGUAGES):
        return of_the_page
    request = HttpRequest()
    request.COOKIES = parse_cookie(headers.get("cookie", ""))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get("accept-language", "")
    return translation.get_language_from_request(request)


def lapsed(identities: Sequence[Identity]) -> list[bool]:
    """For each, whether it may have lost its session, token or standing. Two queries at most."""
    keys = {each.session_key for each in identities if each.session_key}
    sessions = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
    tokens = Token.objects.filter(digest__in={each.token for each in identities if each.token})
    alive = {key for (key,) in sessions.values_list("pk").union(tokens.values_list("digest"))}
    users = User.objects.filter(pk__in={each.user.pk for each in identities if each.user})
    in_good_standing = users.filter(is_active=True, is_banned=False).exclude(
        suspended_until__gt=timezone.now()
    )
    passwords = dict(in_good_standing.values_list("pk", "password"))
    return [
        each.user is not None
        and (
            (each.session_key or each.token) not in alive
            or passwords.get(each.user.pk) != each.user.password
        )
        for each in identities
    ]


def check_origin(headers: Mapping[str, str]) -> None:
    """Refuse another origin. Browsers send cookies to any port and scheme, so those count too."""
    host = headers.get("host", "")
    allowed = {settings.PWUCA_URL} - {""}
    if not settings.SESSION_COOKIE_SECURE and validate_host(
        split_domain_port(host)[0], settings.ALLOWED_HOSTS
    ):
        allowed.add(f"http://{host}")
    if headers.get("origin") not in allowed:
        log_refused_origin("socket", headers.get("origin", ""))
        raise Refusal("bad_origin", _("Sockets open only from this site's own pages."), 403)
