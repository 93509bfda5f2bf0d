"""The pages on which a challenge is made, waited on and answered."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.access import person, visitor
from accounts.models import User
from dictionary.lexicon.languages import installed
from friends import access, challenges, contacts
from friends.forms import TermsForm
from friends.models import Challenge
from games.kinds import find_kind, kinds_for_two
from games.kinds.base import Kind
from games.rules.contract import Json
from games.tables.languages import asked_language, in_language
from games.tables.options import OptionsForm, resolved, summary
from lobbies.forms import own_choices, presets
from lobbies.views.naming import name_form, named_user
from pwuca_core.addresses import public_url
from pwuca_core.forms import done, refusal_shown_in

_FRIENDS_OFFERED = 12


def new(request: HttpRequest) -> HttpResponse:
    user, data, to = visitor(request), request.POST or None, _opponent(request)
    if user and to:
        access.check_may_challenge(user, to)
    kind, last = _kind_and_last(request, user)
    may_be_rated = bool(user and not user.is_guest and not (to and to.is_guest))
    initial = last.lobby_setup if last else {}
    setup = TermsForm(data, kind=kind, initial=initial, may_be_rated=may_be_rated)
    current = last.all_options if last else kind.form_options(False, False)
    current = in_language(kind, current, _language(request, user))
    options, name = OptionsForm(kind, user, data, current), name_form(request)
    if setup.is_valid() and options.is_valid() and (name is None or name.is_valid()):
        terms = setup.setup()
        with refusal_shown_in(setup):
            chosen = own_choices(options, terms)
            return redirect(challenges.make(named_user(request, name), to, kind, chosen, terms))
    friends = (
        [each for each in contacts.contacts_of(user) if each.state == "friend"] if user else []
    )
    context: Json = {"to": to, "kind": kind, "kinds": kinds_for_two(), "form": name}
    context |= {"setup": setup, "options": options, "presets": presets(kind)}
    return render(
        request, "friends/new_challenge.html", context | {"friends": friends[:_FRIENDS_OFFERED]}
    )


@never_cache
def challenge_page(request: HttpRequest, challenge_id: str) -> HttpResponse:
    """A POST accepts."""
    user, form = visitor(request), name_form(request)
    challenge = challenges.find(challenge_id, user)
    if game := challenges.game_for(challenge, user):
        return redirect(game)
    status, kind = challenges.status_for(challenge, user), challenge.kind
    is_waiting = status == Challenge.Status.WAITING
    if request.method == "POST" and is_waiting and (form is None or form.is_valid()):
        return redirect(challenges.accept(challenge_id, named_user(request, form)))
    context = {
        "challenge": challenge,
        "kind": kind,
        "is_mine": challenge.challenger == user,
        "why_closed": "" if is_waiting else challenges.why_closed(status),
        "options": summary(kind, resolved(kind, challenge.all_options)) if is_waiting else [],
        "clock": challenge.setup.clock.description,
        "url": public_url(request, challenge.get_absolute_url()),
        "form": form,
    }
    return render(request, "friends/challenge.html", context)


@require_POST
def decline(request: HttpRequest, challenge_id: str) -> HttpResponse:
    challenges.decline(challenge_id, person(request))
    return done(request, to=reverse("friends"))


@require_POST
def withdraw(request: HttpRequest, challenge_id: str) -> HttpResponse:
    challenges.withdraw(challenge_id, person(request))
    return done(request, to=reverse("friends"))


def _opponent(request: HttpRequest) -> User | None:
    if not (number := request.GET.get("to")):
        return None
    if not number.isdecimal() or len(number) > 18:
        raise Http404
    return access.numbered(visitor(request), int(number))


def _kind_and_last(request: HttpRequest, user: User | None) -> tuple[Kind, Challenge | None]:
    """The game that was asked for or last chosen, and the user's last challenge at it."""
    slugs = [kind.slug for kind in kinds_for_two()]
    asked = request.GET.get("game")
    made = user.challenges_made if user else Challenge.objects.none()
    last = made.filter(kind_slug__in=[asked] if asked else slugs).order_by("created_at").last()
    return find_kind(asked or (last.kind_slug if last else slugs[0])), last


def _language(request: HttpRequest, user: User | None) -> str:
    """That of the user's last challenge, at any game, if it named one."""
    last = user.challenges_made.order_by("created_at").last() if user else None
    code = last.options.get("language") if last and "language" not in request.GET else None
    return str(code) if code in installed() else asked_language(request)
