"""Who is asking, and whether they are in good standing."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _

from accounts.models import User
from pwuca_core.prepared import Query
from pwuca_core.refusals import Refusal
from pwuca_core.times import in_readers_zone

_USER = Query(lambda pk: User.objects.filter(pk=pk))

View = Callable[..., HttpResponseBase]


def visitor(request: HttpRequest) -> User | None:
    """The guest or account behind a request, if any."""
    return request.user if isinstance(request.user, User) else None


def person(request: HttpRequest) -> User:
    if user := visitor(request):
        return user
    raise Refusal("signed_out", _("Sign in first."), 401)


def has_password(user: User) -> bool:
    """One that this site would take."""
    return settings.PWUCA_PASSWORDS and user.has_usable_password()


def members_only() -> Refusal:
    return Refusal("signed_out", _("This site is for its members only."), 401)


def account_required(view: View) -> View:
    """Like `login_required`, but guests are sent to sign in too."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        user = visitor(request)
        if user is None or user.is_guest:
            return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")
        return view(request, *args, **kwargs)

    return guarded


def check_standing(user: User) -> None:
    if not user.is_active:
        raise Refusal("signed_out", _("You have been signed out."), 401)
    if user.is_banned:
        message = _("You are banned from this site. The reason: %(reason)s")
        raise Refusal("banned", message % {"reason": user.lockout_reason}, 403)
    if user.suspended_until and user.is_locked_out:
        message = _("You are suspended until %(time)s. The reason: %(reason)s")
        params = {"time": in_readers_zone(user.suspended_until), "reason": user.lockout_reason}
        raise Refusal("suspended", message % params, 403)


def check_standing_now(user: User) -> User:
    """Read the user again, for one who was loaded a while ago."""
    if (fresh := _USER.first(pk=user.pk)) is None:
        raise Refusal("signed_out", _("Sign in first."), 401)
    check_standing(fresh)
    return fresh


def check_not_muted(user: User) -> None:
    if user.muted_until and user.is_muted:
        message = _("You are muted until %(time)s. The reason: %(reason)s")
        params = {"time": in_readers_zone(user.muted_until), "reason": user.mute_reason}
        raise Refusal("muted", message % params, 403)
