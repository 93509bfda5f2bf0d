from typing import Any

from allauth.mfa.admin import AuthenticatorAdmin
from allauth.mfa.models import Authenticator
from allauth.socialaccount import admin as allauth_admin
from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import names
from accounts.access import person
from accounts.models import BarredSignOn, User
from accounts.resetting import link_path
from moderation import actions
from moderation.admin.base import ReadOnlyAdmin, WithActions
from moderation.admin.reports import past_actions
from pwuca_core.addresses import public_url
from pwuca_core.times import in_readers_zone

_STANDING = ["standing", "record"]
_RIGHTS = ["groups", "is_staff", "is_superuser"]


class UserForm(forms.ModelForm[User]):
    def clean_username(self) -> str:
        return names.clean_username(self.cleaned_data["username"])


@admin.register(User)
class UserAdmin(WithActions):
    """No page here has the password's hash. Only a superuser changes anything by hand."""

    form = UserForm
    list_display = ["__str__", "is_guest", "standing", "is_staff", "date_joined"]
    list_filter = ["is_guest", "is_banned", "is_staff"]
    search_fields = ["username", "guest_name"]
    searched_name_key = "name_key"
    actions = ["make_reset_link"]

    def get_fields(self, request: HttpRequest, obj: User | None = None) -> list[Any]:
        if obj is None:
            return ["username"]
        may_have_rights = person(request).is_superuser and not obj.is_guest
        return [
            "name",
            "is_guest",
            "date_joined",
            *_STANDING,
            *(_RIGHTS if may_have_rights else []),
        ]

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        return ["name", "is_guest", "date_joined", *_STANDING] if obj else []

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_change_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return person(request).is_superuser

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        if change:
            # A group's rights are of no use without a way into the admin.
            obj.is_staff |= "groups" in form.changed_data and bool(form.cleaned_data["groups"])
            obj.save(update_fields=["is_staff", "is_superuser"])
            if form.changed_data:
                actions.log(
                    person(request), "rights", obj.name, "", ", ".join(form.changed_data), obj
                )
        else:
            obj.set_unusable_password()
            obj.save()
            self.make_reset_link(request, User.objects.filter(pk=obj.pk))

    @admin.display(description=_("Standing"))
    def standing(self, user: User) -> str:
        if user.is_banned:
            return gettext("Banned")
        if user.suspended_until and user.is_locked_out:
            return gettext("Suspended until %(time)s") % {
                "time": in_readers_zone(user.suspended_until)
            }
        if user.muted_until and user.is_muted:
            return gettext("Muted until %(time)s") % {"time": in_readers_zone(user.muted_until)}
        return gettext("In good standing")

    @admin.display(description=_("Past actions on this person"))
    def record(self, user: User) -> str:
        return past_actions(user)

    @admin.action(description=_("Make a one-time password reset link"), permissions=["change"])
    def make_reset_link(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset.filter(is_guest=False)[:10]:
            url = public_url(request, link_path(user))
            actions.log(person(request), "reset link", user.name, "", person=user)
            text = gettext("Give %(name)s this link. It works once, for a day: %(url)s")
            messages.info(request, text % {"name": user.name, "url": url})


@admin.register(BarredSignOn)
class BarredSignOnAdmin(ReadOnlyAdmin):
    """Deleting one lifts it."""

    list_display = ["name", "until"]
    fields = ["name", "until"]

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return person(request).is_superuser


# The provider is a setting, and a link that could be edited would hand over an account.
admin.site.unregister(
    [allauth_admin.SocialApp, allauth_admin.SocialAccount, allauth_admin.SocialToken]
)
admin.site.unregister(Authenticator)


@admin.register(Authenticator)
class SecondFactorAdmin(ReadOnlyAdmin):
    """In place of allauth's, which shows the secret and deletes with no audit entry."""

    list_display = fields = AuthenticatorAdmin.list_display
