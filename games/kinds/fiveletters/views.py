"""Playing alone: practice, the daily word and one's record."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import get_language
from django.views.decorators.http import require_POST, require_safe

from accounts.access import person, visitor
from accounts.guests import visitor_or_new_guest
from dictionary.lexicon import languages
from games.kinds.base import Player
from games.kinds.days import today_in
from games.kinds.fiveletters import kind
from games.kinds.fiveletters.daily import daily_game
from games.kinds.fiveletters.records import records_of
from games.models import Game
from games.play.starting import start_game
from games.rules.contract import Json
from games.rules.fiveletters.model import LANGUAGE_NAMES
from games.tables.options import OptionsForm, latest_options, resolved
from pwuca_core.forms import done, valid_data

_REMEMBERED = "fiveletters-options"


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = visitor(request)
    records = records_of(user) if user else {}
    context = {
        "kind": kind,
        "options": OptionsForm(kind, user, None, _last_options(request)),
        "languages": [(code, name, records.get(code)) for code, name in LANGUAGE_NAMES.items()],
        "records": list(records.values()),
    }
    return render(request, "games/fiveletters/home.html", context)


@require_POST
def practice(request: HttpRequest) -> HttpResponse:
    options = _choose_options(request, _last_options(request))
    # Not a list, which may be gone by the next time.
    request.session[_REMEMBERED] = options | {"own_list": ""}
    user = visitor_or_new_guest(request)
    # Words that were dealt and never tried would pile up among the player's games.
    untried = Game.objects.playing().filter(
        seats__user=user, kind=kind.slug, mode=Game.Mode.SOLO, options=options, version=0
    )
    game = (
        untried.exclude(material__has_key="words")
        .filter(word_attempts=None, deadline=None, rules_version=kind.rules.version)
        .first()
    )
    game = game or start_game(kind, options, [Player(user, user.name)], user)
    return done(request, to=game.get_absolute_url())


@require_POST
def daily(request: HttpRequest) -> HttpResponse:
    """In the language that the form names, or else the page's. Only hard mode is remembered."""
    last = _last_options(request)
    options = latest_options(kind, _choose_options(request, last | _page_language()))
    request.session[_REMEMBERED] = last | {"hard_mode": options.hard_mode}
    day = today_in(request.POST.get("zone", ""))
    game = daily_game(visitor_or_new_guest(request), options, day)
    return done(request, to=game.get_absolute_url())


@require_safe
def record(request: HttpRequest, game_id: str) -> HttpResponse:
    """The part of the closing dialog that shows the record which this game went into."""
    user = person(request)
    attempt = get_object_or_404(user.word_attempts, game=game_id, is_finished=True)
    found = records_of(user)[attempt.daily.language if attempt.daily else None]
    context = {"record": found, "latest": attempt.solved_in}
    return render(request, "games/fiveletters/record.html", context)


def _page_language() -> Json:
    return {"language": languages.closest(get_language()).code}


def _last_options(request: HttpRequest) -> Json:
    options: Json = request.session.get(_REMEMBERED, _page_language())
    return options


def _choose_options(request: HttpRequest, options: Json) -> Json:
    """The form's options if it was sent, or else the given ones, so that one tap is enough."""
    if "option-language" in request.POST:
        form = OptionsForm(kind, None, request.POST, options)
        valid_data(form)
        options = form.options
    if "language" in request.POST:
        options = options | {"language": request.POST["language"]}
    return resolved(kind, options)
