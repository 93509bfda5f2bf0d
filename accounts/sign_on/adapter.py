"""What happens once the provider has answered: signing in, signing up, linking or confirming."""

import logging
from functools import partial
from typing import Any, NoReturn

from allauth.account.models import EmailAddress
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.providers.base import AuthError, AuthProcess
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from accounts import names
from accounts.access import visitor
from accounts.models import User
from accounts.resetting import owner_of_link
from accounts.sign_on import confirming, people
from pwuca_core.refusals import Refusal
from pwuca_core.workers.pool import OUTSIDE

logger = logging.getLogger(__name__)


def failure(cause: object) -> Refusal:
    text = " ".join(str(cause).replace(settings.PWUCA_OIDC_SECRET, "…").split())
    logger.warning("Single sign-on failed: %.300s. Check the PWUCA_OIDC_ settings.", text)
    message = _("Signing in with %(provider)s did not work. Try again, or tell the site’s admin.")
    return Refusal("signed_out", message % {"provider": settings.PWUCA_OIDC_NAME}, 502)


class Adapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def get_requests_session(self) -> Any:
        session = super().get_requests_session()
        send = session.request
        session.request = lambda *args, **kwargs: OUTSIDE.call(partial(send, *args, **kwargs))
        return session

    def new_user(self, request: HttpRequest, sociallogin: Any) -> User:
        """Never the browser's guest, whom signing in merges into the account."""
        return User()

    def pre_social_login(self, request: HttpRequest, sociallogin: Any) -> None:
        if not sociallogin.is_existing:
            people.check_not_barred(sociallogin.account.uid)
        if sociallogin.state["process"] == AuthProcess.REDIRECT:
            if not sociallogin.is_existing or sociallogin.user != visitor(request):
                raise Refusal("forbidden", _("That is not the sign-in of this account."), 403)
            confirming.note(request)
        elif key := sociallogin.state.get("data"):
            owner = owner_of_link(key)
            if not sociallogin.is_existing:
                sociallogin.connect(request, owner)
            elif sociallogin.user != owner:
                raise Refusal("forbidden", _("That sign-in belongs to another account here."), 403)
            # This spends the link, even if a second factor is yet to come.
            owner.set_unusable_password()
            owner.save(update_fields=["password"])
            sociallogin.user = owner

    def is_auto_signup_allowed(self, request: HttpRequest, sociallogin: Any) -> bool:
        """Someone whose name or address is known here may rather link the account they have."""
        try:
            sociallogin.user.username = names.clean_username(sociallogin.user.username)
        except ValidationError:
            return False
        addresses = [each.email.lower() for each in sociallogin.email_addresses]
        return not EmailAddress.objects.filter(email__in=addresses).exists()

    def get_signup_form_initial_data(self, sociallogin: Any) -> dict[str, str]:
        guest = getattr(self.request, "guest", None)
        name = sociallogin.user.username.partition("@")[0] or (guest.guest_name if guest else "")
        return {"username": "_".join(name.split())}

    def save_user(self, request: HttpRequest, sociallogin: Any, form: Any = None) -> User:
        user: User = sociallogin.user
        if form:
            user.username = form.cleaned_data["username"]
        # An address can reset a password, so only one that the provider vouches for is kept.
        user.email = ""
        sociallogin.email_addresses = [
            each for each in sociallogin.email_addresses if each.verified
        ]
        with names.taking_a_name():
            sociallogin.save(request)
        return user

    def get_connect_redirect_url(self, request: HttpRequest, socialaccount: Any) -> str:
        return reverse("me")

    def on_authentication_error(
        self,
        request: HttpRequest,
        provider: Any,
        error: str | None = None,
        exception: Exception | None = None,
        extra_context: Any = None,
    ) -> NoReturn:
        state = extra_context.get("state", {})
        if state and error != AuthError.CANCELLED:
            raise failure(exception or request.GET.get("error"))
        # They said no, or the answer is an old one, as after Back or a long sleep.
        if visitor(request):
            raise ImmediateHttpResponse(redirect("me"))
        messages.info(request, _("You are not signed in yet. Please try again."))
        query = urlencode({"next": state.get("next", "/")})
        raise ImmediateHttpResponse(redirect(f"{reverse('account_login')}?{query}"))
