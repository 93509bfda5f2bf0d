"""Games that start without a lobby."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.access import person, visitor
from accounts.guests import visitor_or_new_guest
from games.kinds import find_kind
from games.kinds.base import Kind, Player
from games.models import Game
from games.play.starting import start_game
from games.rules.contract import Json
from games.tables import access
from games.tables.languages import asked_language, in_language
from games.tables.options import OptionsForm, check_bot, check_playable
from games.views.forms import LevelForm, NamesForm
from pwuca_core.forms import done, refusal_shown_in, valid_data
from pwuca_core.refusals import Refusal


def one_keyboard(request: HttpRequest, slug: str) -> HttpResponse:
    kind = find_kind(slug)
    if not kind.plays_at_one_keyboard:
        raise Http404
    data = request.POST or None
    names = NamesForm(kind, data)
    current = in_language(kind, kind.form_options(False, False), asked_language(request))
    options = OptionsForm(kind, visitor(request), data, current)
    if names.is_valid() and options.is_valid():
        with refusal_shown_in(names):
            check_playable(kind, options.options, len(names.names))
            user = visitor_or_new_guest(request)
            players = [Player(user, name) for name in names.names]
            return redirect(start_game(kind, options.options, players, user))
    return render(
        request, "games/keyboard.html", {"kind": kind, "names": names, "options": options}
    )


def against_computer(request: HttpRequest, slug: str) -> HttpResponse:
    kind = find_kind(slug)
    if not kind.bot_levels:
        raise Http404
    chosen = _preselected_for_bots(request, kind)
    data = request.POST if "with_options" in request.POST else None
    options = OptionsForm(kind, visitor(request), data, chosen)
    if request.method == "POST" and (data is None or options.is_valid()):
        level = valid_data(LevelForm(request.POST))["level"] or 1
        chosen = options.options if data else chosen
        try:
            check_playable(kind, chosen, has_bots=True)
        except Refusal as refusal:
            if data is None:
                raise
            options.add_error(None, refusal.message)
        else:
            check_bot(kind, chosen, level)
            user = visitor_or_new_guest(request)
            players = kind.computer_table(Player(user, user.name), level)
            return redirect(
                start_game(kind, chosen, players, user, clock=kind.preset_clock(chosen))
            )
    return render(request, "games/computer.html", {"kind": kind, "options": options})


def _preselected_for_bots(request: HttpRequest, kind: Kind) -> Json:
    """In the reader's language, unless the computer cannot play this game in it."""
    defaults = kind.form_options(True, False)
    chosen = in_language(kind, defaults, asked_language(request))
    try:
        check_bot(kind, chosen, 1)
    except Refusal:
        return chosen if "language" in request.POST else defaults
    return chosen


@require_POST
def play_again(request: HttpRequest, game_id: str) -> HttpResponse:
    """Start a game with no lobby again, with the same options and names."""
    user = person(request)
    table = access.watchable(game_id, user)
    access.acting_seat(table, user, None)
    if table.game.mode == Game.Mode.ONLINE and not table.game.is_against_computer:
        raise Http404
    players = [
        Player(None if seat.bot_level else user, seat.name, seat.team, seat.bot_level)
        for seat in table.seats
    ]
    game = start_game(
        table.kind,
        table.game.options,
        players,
        user,
        previous=table.game if table.game.is_against_computer else None,
        clock=table.game.clock,
    )
    return done(request, to=game.get_absolute_url())
