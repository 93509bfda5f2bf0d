from typing import Any

from allauth.account import views
from django.core.exceptions import ValidationError
from django.views.generic import FormView


class NameMayBeTaken(FormView[Any]):
    def form_valid(self, form: Any) -> Any:
        try:
            return super().form_valid(form)
        except ValidationError as error:  # Someone took the name after the form had checked it.
            form.add_error("username", error)
            return self.form_invalid(form)


class SignupView(NameMayBeTaken, views.SignupView):  # type: ignore[misc]
    pass
