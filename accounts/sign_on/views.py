"""The way to the provider, and back."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from allauth.account.utils import get_next_redirect_url
from allauth.socialaccount import views
from allauth.socialaccount.adapter import get_adapter
from allauth.socialaccount.providers.base import AuthProcess
from allauth.socialaccount.providers.openid_connect import views as provider_views
from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from requests import RequestException

from accounts import names
from accounts.access import account_required, has_password, person
from accounts.models import User
from accounts.resetting import owner_of_link
from accounts.sign_on import people
from accounts.sign_on.adapter import failure
from accounts.sign_on.provider import ID
from accounts.signup import NameRule
from accounts.views.signup import NameMayBeTaken
from pwuca_core.forms import done
from pwuca_core.refusals import Refusal


@contextmanager
def _asking_the_provider() -> Iterator[None]:
    if not settings.PWUCA_OIDC_URL:
        raise Http404
    try:
        yield
    except (RequestException, KeyError, ValidationError) as error:
        raise failure(repr(error)) from None


def _leave(request: HttpRequest, process: str, **options: Any) -> HttpResponse:
    with _asking_the_provider():
        provider = get_adapter().get_provider(request, ID)
        url = provider.redirect(request, process, get_next_redirect_url(request), **options).url
    # Not a redirect: browsers hold a form's redirects to the policy's `form-action`.
    response = render(request, "account/leaving.html", {"url": url})
    response["Refresh"] = f"0; url={url}"
    return response


@require_POST
def sign_in(request: HttpRequest) -> HttpResponse:
    return _leave(request, AuthProcess.LOGIN)


@require_POST
@account_required
def link(request: HttpRequest) -> HttpResponse:
    return _leave(request, AuthProcess.CONNECT)


@require_POST
@account_required
def unlink(request: HttpRequest) -> HttpResponse:
    if not has_password(person(request)):
        raise Refusal("last_way_in", _("That is your only way to sign in, so it stays."), 409)
    people.links(person(request)).delete()
    return done(request, _("Unlinked. Sign in with your password from now on."), reverse("me"))


@account_required
def confirm(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _leave(request, AuthProcess.REDIRECT, auth_params={"max_age": 60})
    return render(request, "account/confirm_sign_on.html")


@never_cache
def take_up_account(request: HttpRequest, key: str) -> HttpResponse:
    """What a reset link does on a site with no passwords: it links whoever opens it."""
    owner = owner_of_link(key)
    if request.method == "POST":
        return _leave(request, AuthProcess.LOGIN, data=key)
    return render(request, "account/take_up.html", {"owner": owner})


@require_safe
@never_cache
def callback(request: HttpRequest, provider_id: str) -> HttpResponse:
    with _asking_the_provider():
        response: HttpResponse = provider_views.callback(request, provider_id)
    return response


class NameForm(NameRule):
    """In place of allauth's, which needs a field for an email address."""

    username = forms.CharField(label=gettext_lazy("Your name"), max_length=100)

    def __init__(self, sociallogin: Any, **kwargs: Any) -> None:
        initial = get_adapter().get_signup_form_initial_data(sociallogin)
        super().__init__(**kwargs | {"initial": initial})
        self.sociallogin = sociallogin

    def clean_username(self) -> str:
        return names.clean_username(self.cleaned_data["username"])

    def try_save(self, request: HttpRequest) -> tuple[User, None]:
        return get_adapter().save_user(request, self.sociallogin, self), None


class ChooseNameView(NameMayBeTaken, views.SignupView):  # type: ignore[misc]
    form_class = NameForm
    template_name = "account/choose_name.html"

    def get_authenticated_redirect_url(self) -> str:
        return reverse("front")
