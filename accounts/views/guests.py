from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.guests import guest_with_key


@never_cache
def guest_link(request: HttpRequest, key: str) -> HttpResponse:
    """Asks first, so that a link preview or a planted link signs nobody in."""
    guest = guest_with_key(key)
    if request.method == "POST":
        login(request, guest)
        return redirect("front")
    return render(request, "accounts/guest_link.html", {"guest": guest})
