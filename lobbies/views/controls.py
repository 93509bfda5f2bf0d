"""The lobby's buttons. Each names one service, which checks who may press it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.access import person
from games.kinds import find_kind
from lobbies import access, bots, equals, hosting, membership
from lobbies.forms import ControlForm
from pwuca_core.forms import done, valid_data


@require_POST
def control(request: HttpRequest, code: str, name: str) -> HttpResponse:
    lobby, user = access.requested_lobby(request, code), person(request)
    data = valid_data(ControlForm(request.POST))
    member, number = data["member"], data["number"]
    to = None
    match name:
        case "leave" | "leave-to-bot":
            if name == "leave-to-bot":
                bots.take_own_seat(lobby, user)
            membership.leave(lobby, user)
            to = reverse("front")
        case "sit-out" | "sit-in":
            membership.set_sitting_out(lobby, user, member, name == "sit-out")
        case "team":
            membership.set_team(lobby, user, member, number)
        case "join-game":
            membership.join_game(lobby, user, number)
        case "start":
            # Each page, the host's too, follows the push to the new game.
            hosting.start(lobby, user)
        case "start-without-absent":
            hosting.start_without_absent(lobby, user)
        case "rematch":
            equals.offer_rematch(lobby, user)
        case "no-rematch":
            equals.call_off_rematch(lobby, user)
        case "switch":
            hosting.switch_game(lobby, user, find_kind(data["game"]))
        case "up" | "down":
            hosting.move_member(lobby, user, member, -1 if name == "up" else 1)
        case "shuffle" | "balance":
            hosting.rearrange(lobby, user, "shuffle" if name == "shuffle" else "balance")
        case "remove":
            hosting.remove(lobby, user, member)
        case "readmit":
            hosting.readmit(lobby, user, member)
        case "lock" | "unlock":
            hosting.set_locked(lobby, user, name == "lock")
        case "new-link":
            hosting.change_link(lobby, user)
        case "hand-over":
            hosting.hand_over(lobby, user, member)
        case "give-seat":
            hosting.give_seat(lobby, user, member, number or 0)
        case "add-bot":
            bots.add(lobby, user, data["level"] or 1, number)
        case "remove-bot":
            bots.remove(lobby, user, number)
        case "bot-seat":
            bots.take_over(lobby, user, number or 0)
        case "pause" | "resume":
            hosting.set_paused(lobby, user, name == "pause")
        case "chat-off" | "chat-on":
            hosting.set_chat_off(lobby, user, name == "chat-off")
        case "move-on":
            hosting.move_on(lobby, user, data["version"])
        case "end-game":
            hosting.end_game(lobby, user)
        case _:
            raise Http404
    return done(request, to=to)
