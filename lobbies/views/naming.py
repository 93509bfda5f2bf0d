"""Asking a guest's name on the way into a lobby, an event or a challenge."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.access import visitor
from accounts.forms import GuestNameForm
from accounts.guests import check_guests_welcome, visitor_or_new_guest
from accounts.models import User
from lobbies import membership
from pwuca_core.refusals import Refusal


def name_form(request: HttpRequest) -> GuestNameForm | None:
    """The form that asks a guest's name, or None for a pupil or someone with an account."""
    user = visitor(request)
    if user and (user.is_pupil or not user.is_guest):
        return None
    data = request.POST if "name" in request.POST else None
    return GuestNameForm(data, initial={"name": user.guest_name if user else ""})


def named_user(request: HttpRequest, form: GuestNameForm | None) -> User:
    user = visitor_or_new_guest(request)
    if form and form.cleaned_data["name"] != user.guest_name:
        membership.rename_guest(user, form.cleaned_data["name"])
    return user


def come_in(
    request: HttpRequest,
    form: GuestNameForm | None,
    check_name: Callable[[str], None],
    enter: Callable[[User], Any],
) -> HttpResponse | None:
    """Answer a POST by going to what `enter` gives. None means that the page is to be shown."""
    if request.method != "POST" or (form and not form.is_valid()):
        return None
    try:
        if form:  # Before a guest is made, so that a refused name leaves nobody behind.
            check_guests_welcome()
            check_name(form.cleaned_data["name"])
        return redirect(enter(named_user(request, form)))
    except Refusal as refusal:
        if refusal.code == "signed_out":
            return redirect_to_login(request.path)
        if form is None:
            raise
        form.add_error("name", refusal.message)
        return None
