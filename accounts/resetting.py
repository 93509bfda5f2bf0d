from allauth.account import forms
from django.db import transaction

from accounts.tokens import revoke_all_tokens


class NewPasswordForm(forms.ResetPasswordKeyForm):  # type: ignore[misc]
    """Whoever knew the old password may have made a token, so a reset revokes them all."""

    @transaction.atomic
    def save(self) -> None:
        super().save()
        revoke_all_tokens(self.user)
