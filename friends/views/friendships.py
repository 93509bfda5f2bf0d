"""The friends page and its buttons."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.access import person, visitor
from accounts.models import User
from friends import access, challenges, contacts, friendships, today
from friends.forms import NameForm, PrivacyForm
from friends.models import Privacy
from games.kinds import KINDS, find_kind
from games.rules.contract import Json
from lobbies.access import requested_lobby
from lobbies.views.naming import name_form, named_user
from pwuca_core.addresses import public_url
from pwuca_core.forms import done, valid_data


@require_safe
@never_cache
def friends_page(request: HttpRequest) -> HttpResponse:
    user = visitor(request)
    if user is None:
        return render(request, "friends/signed_out.html")
    listed, recent = contacts.with_records(user)
    context: Json = {
        state: [each for each in listed if each.state == state]
        for state in ("friend", "asked", "asking")
    }
    context |= {"recent": recent, "challenges": challenges.waiting_for(user)}
    if "parts" in request.GET:
        return render(request, "friends/lists.html", context)
    context |= {
        "personal_url": public_url(request, access.personal_path(user)),
        "privacy": PrivacyForm(instance=Privacy.of(user)),
        "dailies": today.among_friends(
            user, KINDS.values(), timezone.localdate(), contacts.friends_among(listed)
        ),
    }
    return render(request, "friends/friends.html", context)


@require_safe
@never_cache
def today_part(request: HttpRequest) -> HttpResponse:
    """For a table, when its game ends."""
    kinds = [find_kind(request.GET.get("game", ""))]
    dailies = today.among_friends(person(request), kinds, timezone.localdate())
    return render(request, "friends/today.html", {"dailies": dailies})


@require_POST
def privacy(request: HttpRequest) -> HttpResponse:
    friendships.set_privacy(person(request), **valid_data(PrivacyForm(request.POST)))
    return done(request, _("Saved."))


@require_POST
def ask(request: HttpRequest, number: int) -> HttpResponse:
    user = person(request)
    return done(request, _ask(user, access.numbered(user, number)))


@require_POST
def ask_by_name(request: HttpRequest) -> HttpResponse:
    user = person(request)
    return done(request, _ask(user, access.named(user, valid_data(NameForm(request.POST))["name"])))


@never_cache
def personal_link(request: HttpRequest, key: str) -> HttpResponse:
    owner, form = access.with_key(key, visitor(request)), name_form(request)
    if owner == visitor(request):
        return done(request, _("That is your own link. Send it to a friend."), reverse("friends"))
    if request.method == "POST" and (form is None or form.is_valid()):
        return done(request, _ask(named_user(request, form), owner), reverse("friends"))
    return render(request, "friends/personal_link.html", {"owner": owner, "form": form})


@require_POST
def remove(request: HttpRequest, number: int) -> HttpResponse:
    friendships.part(person(request), access.numbered(person(request), number))
    return done(request)


@require_POST
def invite(request: HttpRequest, number: int, code: str) -> HttpResponse:
    user = person(request)
    friend = access.numbered(user, number)
    friendships.invite(user, friend, requested_lobby(request, code))
    return done(request, _("%(name)s is invited.") % {"name": friend.name})


def _ask(user: User, other: User) -> str:
    if friendships.ask(user, other) == "friend":
        return _("You and %(name)s are friends.") % {"name": other.name}
    return _("Your request is on its way to %(name)s.") % {"name": other.name}
