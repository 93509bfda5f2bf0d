"""A pupil's way in."""

from django.contrib.auth import login, logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache

from accounts.access import check_standing
from events import classes
from events.forms import CardForm
from pwuca_core.addresses import request_address
from pwuca_core.refusals import Refusal


@never_cache
def card(request: HttpRequest, code: str = "") -> HttpResponse:
    """A card's link asks first, so that a link preview or a planted link signs nobody in."""
    form = CardForm(request.POST or ({"code": code} if code else None))
    pupil = None
    if form.is_valid():
        try:
            pupil = classes.holder_of(form.cleaned_data["code"], request_address(request))
            check_standing(pupil)
        except Refusal as refusal:
            pupil = None
            form.add_error("code", refusal.message)
    if pupil and request.method == "POST":
        logout(request)
        login(request, pupil)
        back = request.GET.get("next", "")
        is_here = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
        return redirect(back if is_here else "front")
    return render(request, "events/card.html", {"form": form, "pupil": pupil})
