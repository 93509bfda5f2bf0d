from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from accounts.guests import visitor_or_new_guest
from games.kinds.days import today_in
from games.kinds.pwuca.puzzles import puzzle_game
from pwuca_core.forms import done


@require_POST
def puzzle(request: HttpRequest) -> HttpResponse:
    game = puzzle_game(visitor_or_new_guest(request), today_in(request.POST.get("zone", "")))
    return done(request, to=game.get_absolute_url())
