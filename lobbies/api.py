from django.http import HttpRequest
from ninja import Router, Schema
from pydantic import Field

from accounts.access import person
from games.kinds import find_kind
from games.rules.contract import Json
from games.tables import options as game_options
from games.views.clock_input import ClockFields
from lobbies import access, bots, equals, hosting, membership, seating
from lobbies.forms import accepted_title
from lobbies.models import Lobby
from pwuca_core.api import answers

router = Router()


class NewLobby(ClockFields):
    game: str
    options: Json = {}
    title: str = ""
    public: bool = False
    rated: bool = False
    chat: bool = True


class LobbyChanges(NewLobby):
    game: str = ""


class LobbyOut(ClockFields):
    code: str
    game: str
    options: Json = Field(description="Those of the next game that every member may see.")
    title: str
    public: bool
    rated: bool
    chat: bool
    game_id: str | None = Field(description="The game in progress, or else the last one.")
    started: bool = Field(description="Whether a game is in progress.")
    seated: bool = Field(description="Whether the caller has a seat in the next game.")
    players: list[str]
    watching: list[str]
    rematch: list[str] = Field([], description="The others who have offered one.")


class NewBot(Schema):
    level: int = 1
    team: int | None = None


class Team(Schema):
    team: int


class Seen(Schema):
    version: int | None = Field(None, ge=0, description="If it is stale, nothing happens.")


class Started(Schema):
    game_id: str


class RematchOut(Schema):
    game_id: str | None = Field(description="Null until the others agree.")


def _describe(request: HttpRequest, code: str) -> LobbyOut:
    lobby: Lobby = access.requested_lobby(request, code)
    member, plan = access.check_member(lobby, person(request)), seating.plan(lobby)
    kind = lobby.kind
    options = game_options.resolved(kind, lobby.options) if kind.is_installed else {}
    return LobbyOut(
        code=lobby.code,
        game=lobby.kind_slug,
        options=kind.public_options(options),
        title=lobby.title,
        public=lobby.is_public,
        rated=lobby.is_rated,
        chat=not lobby.is_chat_off,
        **vars(lobby.clock),
        game_id=lobby.game_id,
        started=lobby.game_in_progress is not None,
        seated=member in plan.seated,
        players=[str(each) for each in plan.seated] + [bot.name for bot in plan.bots],
        watching=[str(each) for each in (*plan.waiting, *plan.sitting_out)],
        rematch=[str(each) for each in equals.rematch_for(lobby, member.user).offered_by],
    )


def _given_setup(body: NewLobby) -> Json:
    """The fields of `hosting.Setup` that the body names."""
    given = body.model_dump(exclude_unset=True, exclude={"game", "options"})
    if "title" in given:
        given["title"] = accepted_title(body.title)
    if "chat" in given:
        given["is_chat_off"] = not given.pop("chat")
    names = {"public": "is_public", "rated": "is_rated"}
    return {names.get(name, name): value for name, value in given.items()}


@router.post("", response=answers(LobbyOut), url_name="lobbies")
def create(request: HttpRequest, body: NewLobby) -> LobbyOut:
    """Open a lobby, with the caller as its host."""
    kind, given = find_kind(body.game), _given_setup(body)
    if given.keys().isdisjoint(ClockFields.model_fields):
        given |= vars(kind.preset_clock(body.options))
    lobby = hosting.open_lobby(person(request), kind, body.options, hosting.Setup(**given))
    return _describe(request, lobby.code)


@router.get("/{code}", response=answers(LobbyOut), url_name="lobby")
def describe(request: HttpRequest, code: str) -> LobbyOut:
    """Who is in a lobby, and its game."""
    return _describe(request, code)


@router.patch("/{code}", response=answers(LobbyOut), url_name="lobby")
def amend(request: HttpRequest, code: str, body: LobbyChanges) -> LobbyOut:
    """For the host: change the next game. Fields and options that are left out stay as they are."""
    lobby, user = access.requested_lobby(request, code), person(request)
    kind = find_kind(body.game) if body.game else None
    hosting.amend(lobby, user, kind, body.options, **_given_setup(body))
    return _describe(request, code)


@router.post("/{code}/join", response=answers(LobbyOut), url_name="join")
def join(request: HttpRequest, code: str) -> LobbyOut:
    """Take a seat, on the smaller team. With no seat free, or a game under way, watch and wait."""
    membership.join(access.requested_lobby(request, code), person(request))
    return _describe(request, code)


@router.post("/{code}/leave", response=answers(Json), url_name="leave")
def leave(request: HttpRequest, code: str) -> Json:
    """Leave a lobby."""
    membership.leave(access.requested_lobby(request, code), person(request))
    return {}


@router.post("/{code}/start", response=answers(Started), url_name="start")
def start(request: HttpRequest, code: str) -> Started:
    """For the host: start the next game."""
    return Started(game_id=hosting.start(access.requested_lobby(request, code), person(request)).pk)


@router.post("/{code}/sit-out", response=answers(LobbyOut), url_name="sit-out")
def sit_out(request: HttpRequest, code: str) -> LobbyOut:
    """Watch the next games."""
    membership.set_sitting_out(access.requested_lobby(request, code), person(request), None, True)
    return _describe(request, code)


@router.post("/{code}/sit-in", response=answers(LobbyOut), url_name="sit-in")
def sit_in(request: HttpRequest, code: str) -> LobbyOut:
    """Be dealt in again."""
    membership.set_sitting_out(access.requested_lobby(request, code), person(request), None, False)
    return _describe(request, code)


@router.post("/{code}/move-on", response=answers(Json), url_name="move-on")
def move_on(request: HttpRequest, code: str, body: Seen | None = None) -> Json:
    """For the host of a race: end the word in play, or call the next."""
    lobby = access.requested_lobby(request, code)
    hosting.move_on(lobby, person(request), body.version if body else None)
    return {}


@router.post("/{code}/rematch", response=answers(RematchOut), url_name="rematch")
def rematch(request: HttpRequest, code: str) -> RematchOut:
    """In a lobby of equals: offer another game, or accept the offer."""
    game = equals.offer_rematch(access.requested_lobby(request, code), person(request))
    return RematchOut(game_id=game.pk if game else None)


@router.post("/{code}/no-rematch", response=answers(Json), url_name="no-rematch")
def no_rematch(request: HttpRequest, code: str) -> Json:
    """Take back an offer of another game, or decline one."""
    equals.call_off_rematch(access.requested_lobby(request, code), person(request))
    return {}


@router.post("/{code}/bots", response=answers(LobbyOut), url_name="bots")
def add_bot(request: HttpRequest, code: str, body: NewBot) -> LobbyOut:
    """For the host: seat a computer player."""
    bots.add(access.requested_lobby(request, code), person(request), body.level, body.team)
    return _describe(request, code)


@router.post("/{code}/team", response=answers(LobbyOut), url_name="team")
def choose_team(request: HttpRequest, code: str, body: Team) -> LobbyOut:
    """For the next game; or, for someone with no seat in it, for the one in progress."""
    lobby, user = access.requested_lobby(request, code), person(request)
    game = lobby.game_in_progress
    if game and not game.seats.filter(user=user).exists():
        membership.join_game(lobby, user, body.team)
    else:
        membership.set_team(lobby, user, None, body.team)
    return _describe(request, code)
