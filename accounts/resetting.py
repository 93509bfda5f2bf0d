from allauth.account import forms
from allauth.account.utils import user_pk_to_url_str
from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.tokens import revoke_all_tokens
from pwuca_core.refusals import Refusal


def link_path(user: User) -> str:
    """It works for a day, until the password changes or its owner signs in."""
    key = forms.default_token_generator.make_token(user)
    return reverse("account_reset_password_from_key", args=[user_pk_to_url_str(user), key])


def owner_of_link(key: str) -> User:
    number, _dash, token = key.partition("-")
    form = forms.UserTokenForm({"uidb36": number, "key": token})
    if not form.is_valid():
        raise Refusal("not_found", _("This link no longer works. Ask an admin for another."), 404)
    owner: User = form.reset_user
    return owner


class NewPasswordForm(forms.ResetPasswordKeyForm):  # type: ignore[misc]
    """Whoever knew the old password may have made a token, so a reset revokes them all."""

    @transaction.atomic
    def save(self) -> None:
        super().save()
        revoke_all_tokens(self.user)
