from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.access import visitor
from friends.queue import places
from games.kinds import find_kind
from lobbies import hosting
from lobbies.views.entering import name_form, named_user


@never_cache
def quick_play(request: HttpRequest, slug: str) -> HttpResponse:
    kind, form, user = find_kind(slug), name_form(request), visitor(request)
    if request.method == "POST" and not (form and form.errors):
        # A guest may wait first, and give a name meanwhile.
        place = places.join(named_user(request, form if form and form.is_bound else None), kind)
        return redirect(place.game or request.path)
    if form:
        del form.fields["name"].widget.attrs["autofocus"]  # A phone's keyboard would hide the wait.
    held = places.keep(user) if user else None
    context = {
        "kind": kind,
        "form": form,
        "is_waiting": held and held.kind == slug and held.game is None,
        "open_lobbies": hosting.joinable(kind, as_guest=form is not None)[:5],
    }
    return render(request, "friends/quick.html", context)
