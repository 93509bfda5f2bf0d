"""Word Wheel's own pages: the topics with a player's bests, and starting a game alone."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from accounts.access import visitor
from accounts.guests import visitor_or_new_guest
from dictionary.lexicon import languages
from games.kinds.base import Player
from games.kinds.wheel import kind, menu
from games.kinds.wheel.models import MissedWord
from games.kinds.wheel.past_games import best_key
from games.play.starting import start_game
from games.tables.languages import asked_language
from games.tables.options import check_playable
from pwuca_core.forms import done
from pwuca_core.refusals import Refusal


@require_safe
def topics(request: HttpRequest) -> HttpResponse:
    user, language = visitor(request), asked_language(request)
    offers = (menu.personal(user) if user else []) + menu.common(language)
    bests = menu.bests_of(user) if user else {}
    context = {
        "kind": kind,
        "topics": [(offer, bests.get(best_key(offer.slug, language))) for offer in offers],
        "played_in": language,
        "played_languages": languages.installed().values(),
        "missed": MissedWord.objects.filter(user=user) if user else [],
    }
    return render(request, "games/wheel/topics.html", context)


@require_POST
def play(request: HttpRequest) -> HttpResponse:
    user = visitor_or_new_guest(request)
    options = {"topic": request.POST.get("topic", "")}
    try:
        check_playable(kind, in_theirs := options | {"language": asked_language(request)})
        options = in_theirs
    except Refusal:  # A list with no clues needs the dictionaries, which are English.
        check_playable(kind, options)
    game = start_game(kind, options, [Player(user, user.name)], user)
    return done(request, to=game.get_absolute_url())
