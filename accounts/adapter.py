"""Fits allauth to guests, our rules for names, and open sockets."""

import logging
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import names
from accounts.access import has_password
from accounts.guests import merge_guest
from accounts.models import User
from accounts.personal_data import note_new_name
from accounts.sign_on import confirming
from accounts.sign_on.people import links
from pwuca_core.addresses import public_url, request_address
from pwuca_core.sockets.hub import recheck_user
from pwuca_core.text import name_key

logger = logging.getLogger(__name__)


def _guest(request: HttpRequest) -> User | None:
    """The browser's guest, whom `GuestMiddleware` has hidden from allauth."""
    return getattr(request, "guest", None)


def has_mail_failed(request: HttpRequest) -> bool:
    return hasattr(request, "mail_error")


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return bool(settings.PWUCA_SIGNUP)

    def clean_username(self, username: str, shallow: bool = False) -> str:
        return names.clean_username(username)

    def validate_unique_email(self, email: str) -> str:
        if EmailAddress.objects.is_verified(email):
            raise self.validation_error("email_taken")
        return email

    def new_user(self, request: HttpRequest) -> User:
        return _guest(request) or User()

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        was_guest = user.is_guest
        user.is_guest, user.guest_name = False, ""
        with names.taking_a_name():
            super().save_user(request, user, form, commit)
        if was_guest:
            note_new_name(user)
        return user

    def authenticate(self, request: HttpRequest, **credentials: Any) -> User | None:
        """Where a name has changed hands, the password tells which account is meant."""
        if not settings.PWUCA_PASSWORDS:
            return None
        typed = credentials.get("username", "")
        for name in names.sign_in_names(typed) or [typed]:
            user: User | None = super().authenticate(request, **credentials | {"username": name})
            if user:
                return user
        return None

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """Failures count against the account, however its name or the site's host is spelt."""
        return name_key(credentials.get("username", ""))

    def login(self, request: HttpRequest, user: User) -> None:
        guest = _guest(request)
        super().login(request, user)
        if guest and guest.pk != user.pk:
            merge_guest(guest, user)

    def post_login(self, request: HttpRequest, user: User, **kwargs: Any) -> Any:
        if "sociallogin" in (kwargs.get("signal_kwargs") or {}):
            confirming.note(request)
        return super().post_login(request, user, **kwargs)

    def get_reauthentication_methods(self, user: Any) -> list[dict[str, str]]:
        unusable = set() if settings.PWUCA_PASSWORDS else {"reauthenticate"}
        if not settings.PWUCA_SENDS_EMAIL:
            unusable.add("reauthenticate_by_code")
        methods = [m for m in super().get_reauthentication_methods(user) if m["id"] not in unusable]
        if settings.PWUCA_OIDC_URL and user.is_authenticated and links(user).exists():
            label = _("Sign in with %(provider)s") % {"provider": settings.PWUCA_OIDC_NAME}
            method = {"id": "sign_on", "description": label, "url": reverse("confirm-sign-on")}
            methods.insert(int(has_password(user)), method)
        return methods

    def is_reauthentication_required(self, *, app: str, **kwargs: Any) -> bool:
        if confirming.is_recent(self.request):
            return False
        user = self.request.user
        # A link or a first password is a lasting way in, and no old password guards either.
        if app == "allauth.socialaccount" or not has_password(user):
            return bool(self.get_reauthentication_methods(user))
        return bool(super().is_reauthentication_required(app=app, **kwargs))

    def set_password(self, user: User, password: str) -> None:
        super().set_password(user, password)
        recheck_user(user.pk)

    def get_client_ip(self, request: HttpRequest) -> str:
        return request_address(request)

    def get_reset_password_from_key_url(self, key: str) -> str:
        return public_url(self.request, urlsplit(super().get_reset_password_from_key_url(key)).path)

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        url = super().get_email_confirmation_url(request, emailconfirmation)
        return public_url(request, urlsplit(url).path)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        site = {"name": settings.PWUCA_SITE_NAME, "domain": public_url(self.request, "/")}
        try:
            super().send_mail(template_prefix, email, context | {"current_site": site})
        except OSError as error:
            # The account is made by now, so an error page would only mislead.
            logger.error("Mail could not be sent: %s", error)
            self.request.mail_error = error
            messages.error(self.request, _("The email could not be sent. Please try again later."))

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str | None = None,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        says_sent = (message_template or "").endswith("_sent.txt")
        if not (says_sent and has_mail_failed(request)):
            super().add_message(request, level, message_template, *args, **kwargs)
