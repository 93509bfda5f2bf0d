"""Reading a form and answering it, in a thin view."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme

from pwuca_core.refusals import Refusal, wants_json


def valid_data(form: forms.BaseForm) -> dict[str, Any]:
    """A form's data, or its first error as a refusal."""
    if form.is_valid():
        return form.cleaned_data
    name, errors = next(iter(form.errors.items()))
    is_one_of_several = name in form.fields and len(form.fields) > 1
    raise Refusal(
        "bad_form", f"{form[name].label}: {errors[0]}" if is_one_of_several else str(errors[0])
    )


@contextmanager
def refusal_shown_in(form: forms.BaseForm, field: str | None = None) -> Iterator[None]:
    """A refusal becomes the form's error, so that what was typed is kept."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(field, refusal.message)


def done(request: HttpRequest, message: str = "", to: str | None = None) -> HttpResponse:
    """Answer a form: in place when a script sent it, or else by going `to` a page, or back."""
    if wants_json(request):
        return JsonResponse({"message": message, "to": to})
    if message:
        messages.success(request, message)
    back = request.headers.get("Referer", "")
    return redirect(
        to or (back if url_has_allowed_host_and_scheme(back, request.get_host()) else "/")
    )
