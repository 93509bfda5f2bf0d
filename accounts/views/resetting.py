from typing import Any

from allauth.account import views
from django.shortcuts import redirect

from accounts.adapter import has_mail_failed


class AskForLinkView(views.PasswordResetView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> Any:
        response = super().form_valid(form)
        return redirect(self.request.get_full_path()) if has_mail_failed(self.request) else response
