from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.access import visitor
from dictionary.models import language_choices
from friends.queue import places
from games.kinds import find_kind
from games.tables.languages import asked_language, takes_language
from lobbies import hosting
from lobbies.views.naming import name_form, named_user


@never_cache
def quick_play(request: HttpRequest, slug: str) -> HttpResponse:
    kind, form, user = find_kind(slug), name_form(request), visitor(request)
    held = places.keep(user) if user else None
    is_waiting = held is not None and held.kind == slug and held.game is None
    # Saving a name, or reloading, keeps the place in its language.
    is_kept = is_waiting and "language" not in request.POST
    language = held.language if held and is_kept else asked_language(request)
    if request.method == "POST" and not (form and form.errors):
        # A guest may wait first, and give a name meanwhile.
        user = named_user(request, form if form and form.is_bound else None)
        place = places.join(user, kind, language)
        return redirect(place.game or request.path)
    if form:
        del form.fields["name"].widget.attrs["autofocus"]  # A phone's keyboard would hide the wait.
    context = {
        "kind": kind,
        "form": form,
        "is_waiting": is_waiting,
        "queue_language": language,
        "queue_languages": language_choices() if takes_language(kind) else [],
        "open_lobbies": hosting.joinable(kind, as_guest=form is not None)[:5],
    }
    return render(request, "friends/quick.html", context)
