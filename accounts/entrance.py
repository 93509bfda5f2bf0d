"""The doors that a site can shut: to passwords, and to everyone who is not signed in."""

from typing import Any

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from accounts.access import View, members_only, visitor
from accounts.sign_on.views import take_up_account
from accounts.tokens import find_token
from pwuca_core.refusals import Refusal, refusal_response, wants_json

_PASSWORD_PAGES = {
    "account_change_password",
    "account_set_password",
    "account_reset_password",
    "account_reauthenticate",
}
# Besides /accounts/: the other ways in, links in emails, and what the sign-in page loads.
_OUTSIDE_THE_DOOR = {
    "card",
    "card-link",
    "first-admin",
    "unsubscribe",
    "sign-out",
    "language",
    "manifest",
    "service-worker",
    "offline",
}


class EntranceMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: View, args: Any, route: dict[str, str]
    ) -> HttpResponse | None:
        name = request.resolver_match.url_name if request.resolver_match else None
        try:
            if request.path.startswith("/accounts/"):
                if not settings.PWUCA_PASSWORDS:
                    return _without_passwords(request, name, route)
            elif settings.PWUCA_MEMBERS_ONLY and name not in _OUTSIDE_THE_DOOR:
                return _for_members(request)
        except Refusal as refusal:
            return refusal_response(request, refusal)
        return None


def _without_passwords(
    request: HttpRequest, name: str | None, route: dict[str, str]
) -> HttpResponse | None:
    if name == "account_reset_password_from_key":
        return take_up_account(request, f"{route['uidb36']}-{route['key']}")
    if name == "account_signup" and request.method == "GET":
        return redirect(f"{reverse('account_login')}?{request.GET.urlencode()}")
    is_sent = name in ("account_login", "account_signup") and request.method not in ("GET", "HEAD")
    if is_sent or name in _PASSWORD_PAGES:
        message = _("This site has no passwords. Sign in with %(provider)s.")
        raise Refusal("signed_out", message % {"provider": settings.PWUCA_OIDC_NAME}, 403)
    return None


def _for_members(request: HttpRequest) -> HttpResponse | None:
    scheme, _space, secret = request.headers.get("Authorization", "").partition(" ")
    is_program = request.path.startswith("/api/") and scheme.lower() == "bearer"
    if visitor(request) or (is_program and find_token(secret)):
        return None
    if request.method == "GET" and not wants_json(request):
        return redirect_to_login(request.get_full_path())
    raise members_only()
