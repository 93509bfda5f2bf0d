"""The one-time link that `serve` prints while a site has no admin."""

from allauth.account.forms import PasswordField
from django import forms
from django.conf import settings
from django.contrib.auth import login
from django.contrib.auth.models import Group
from django.contrib.auth.password_validation import validate_password
from django.core import signing
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from accounts import names
from accounts.access import visitor
from accounts.guests import merge_guest
from accounts.models import User
from accounts.resetting import link_path
from accounts.signup import NameRule
from moderation import actions
from moderation.models import AuditEntry
from pwuca_core.locks import lock
from pwuca_core.refusals import Refusal

_ACTION = "first admin"
_SECONDS = 24 * 3600


def _signer() -> signing.TimestampSigner:
    """Each use changes the salt, so a link in an old log stays dead if its admin leaves."""
    uses = AuditEntry.objects.filter(action=_ACTION).count()
    return signing.TimestampSigner(salt=f"{_ACTION} {uses}", sep=".")


def _has_admin() -> bool:
    return User.objects.registered().filter(is_superuser=True).exists()


def new_path() -> str | None:
    return None if _has_admin() else reverse("first-admin", args=[_signer().sign("admin")])


def _check(key: str) -> None:
    try:
        if not _has_admin() and _signer().unsign(key, max_age=_SECONDS):
            return
    except signing.BadSignature:
        pass
    message = _(
        "This link is used up, or over a day old. If there is no admin yet, restart the server "
        "for a new one."
    )
    raise Refusal("not_found", message, 404)


@transaction.atomic
def make_admin(key: str, user: User) -> None:
    lock(User.objects.filter(pk=user.pk))
    lock(Group.objects.all())  # Rows that every site has, so that two senders take turns.
    _check(key)
    user.is_staff = user.is_superuser = True
    with names.taking_a_name():
        user.save(update_fields=["is_staff", "is_superuser"] if user.pk else None)
    actions.log(user, _ACTION, user.name, "", person=user)


class NewAdminForm(NameRule):
    username = forms.CharField(label=gettext_lazy("Your name"), max_length=100)
    password = PasswordField(
        label=gettext_lazy("Your password"),
        autocomplete="new-password",
        validators=[validate_password],
    )

    def clean_username(self) -> str:
        return names.clean_username(self.cleaned_data["username"])


@never_cache
def page(request: HttpRequest, key: str) -> HttpResponse:
    _check(key)
    user, form = visitor(request), NewAdminForm(request.POST or None)
    if user and not user.is_guest:
        if request.method != "POST":
            return render(request, "site/first_admin.html")
        make_admin(key, user)
        return redirect("admin:index")
    if not settings.PWUCA_PASSWORDS:
        del form.fields["password"]
    if form.is_valid():
        admin = User(username=form.cleaned_data["username"])
        admin.set_password(form.cleaned_data.get("password"))
        try:
            make_admin(key, admin)
        except ValidationError as error:
            form.add_error("username", error)
        else:
            if not settings.PWUCA_PASSWORDS:
                return redirect(f"{link_path(admin)}?next={reverse('admin:index')}")
            login(request, admin)
            if user and not user.is_pupil:
                merge_guest(user, admin)
            return redirect("admin:index")
    return render(request, "site/first_admin.html", {"form": form})
