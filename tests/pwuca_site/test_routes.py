"""Every URL, API route and socket, as each kind of person. A new route needs a row here."""

from copy import deepcopy
from datetime import timedelta
from types import SimpleNamespace

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.usersessions.models import UserSession
from django.contrib import admin
from django.db import transaction
from django.urls import URLResolver, get_resolver, resolve
from django.utils import timezone
from websockets.exceptions import InvalidStatus

from accounts.guests import private_key
from accounts.models import BarredSignOn
from accounts.tokens import create_token
from dictionary import appeals
from dictionary.models import Lexicon, Lookup
from events import classes, homework
from friends import challenges
from friends.access import personal_path
from games.kinds.crossword.models import BestPlayPuzzle, UploadedRecord
from games.play.alerts import unsubscribe_key
from lobbies import chat, hosting
from moderation import actions
from moderation.models import Report
from pwuca_site import routing
from tests.support.clients import Client, Socket, open_lobby
from tests.support.events import make_event, set_homework
from tests.support.factories import (
    GuestFactory,
    UserFactory,
    act,
    client_of,
    make_game,
    make_list,
    make_lobby,
    make_moderator,
)

ROLES = [
    "visitor",
    "guest",
    "outsider",
    "player",
    "host",
    "moderator",
    "banned",
    "pupil",
    "teacher",
]

# The player, the host and the banned user are in a private lobby, with a game in progress.
# The host organises an event. The teacher has set the pupil homework.
# "in" is a redirect to sign in, and "go" any other redirect.
ROUTES = """
GET  /                                        200 200 200 200 200 200 403 200 200
POST /language                                go  go  go  go  go  go  go  go  go
GET  /manifest.webmanifest                    200 200 200 200 200 200 200 200 200

GET  /accounts/login/                         200 200 go  go  go  go  403 200 go
GET  /accounts/signup/                        200 200 go  go  go  go  403 200 go
GET  /accounts/logout/                        go  go  200 200 200 200 200 go  200
GET  /accounts/inactive/                      200 200 200 200 200 200 403 200 200
GET  /accounts/reauthenticate/                in  in  200 200 200 200 403 in  200
GET  /accounts/reauthenticate/code/           in  in  go  go  go  go  403 in  go
GET  /accounts/reauthenticate/code/confirm/   in  in  go  go  go  go  403 in  go
GET  /accounts/email/                         in  in  200 200 200 200 403 in  200
GET  /accounts/confirm-email/                 200 200 200 200 200 200 403 200 200
GET  /accounts/confirm-email/wrong/           200 200 200 200 200 200 403 200 200
GET  /accounts/login/code/confirm/            in  in  go  go  go  go  403 in  go
GET  /accounts/password/change/               in  in  200 200 200 200 403 in  200
GET  /accounts/password/set/                  in  in  go  go  go  go  403 in  go
GET  /accounts/password/reset/                200 200 200 200 200 200 403 200 200
GET  /accounts/password/reset/done/           200 200 200 200 200 200 403 200 200
GET  /accounts/password/reset/key/1-wrong/    200 200 200 200 200 200 403 200 200
GET  /accounts/password/reset/key/done/       200 200 200 200 200 200 403 200 200
POST /accounts/oidc/sign-in/                  404 404 404 404 404 404 403 404 404
GET  /accounts/oidc/sso/login/callback/       404 404 404 404 404 404 403 404 404
GET  /accounts/oidc/name/                     in  in  in  in  in  in  403 in  in
POST /accounts/oidc/link/                     in  in  404 404 404 404 403 in  404
POST /accounts/oidc/unlink/                   in  in  go  go  go  go  403 in  go
POST /accounts/oidc/confirm/                  in  in  404 404 404 404 403 in  404
GET  /accounts/sessions/                      in  in  200 200 200 200 403 in  200
GET  /accounts/2fa/                           in  in  200 200 200 200 403 in  200
GET  /accounts/2fa/authenticate/              in  in  go  go  go  go  403 in  go
GET  /accounts/2fa/reauthenticate/            in  in  go  go  go  go  403 in  go
GET  /accounts/2fa/totp/activate/             in  in  go  go  go  go  403 in  go
GET  /accounts/2fa/totp/deactivate/           in  in  404 404 404 404 403 in  404
GET  /accounts/2fa/recovery-codes/            in  in  404 404 404 404 403 in  404
GET  /accounts/2fa/recovery-codes/generate/   in  in  go  go  go  go  403 in  go
GET  /accounts/2fa/recovery-codes/download/   in  in  404 404 404 404 403 in  404

GET  /guest/{guest_key}                       200 200 200 200 200 200 403 200 200
GET  /me                                      in  200 200 200 200 200 403 200 200
GET  /me/face                                 in  200 200 200 200 200 403 200 200
POST /me/preferences                          in  in  go  go  go  go  403 in  go
GET  /me/tokens                               in  in  200 200 200 200 403 in  200
POST /me/tokens/1/revoke                      in  in  go  go  go  go  403 in  go
POST /me/blocks/1/lift                        401 go  go  go  go  go  403 go  go
POST /me/notices/1/dismiss                    401 go  go  go  go  go  go  go  go
GET  /me/data.json                            in  200 200 200 200 200 200 200 200
GET  /me/delete                               in  200 200 200 200 200 200 403 200
POST /me/sign-out                             go  go  go  go  go  go  go  go  go

GET  /words                                   200 200 200 200 200 200 403 200 200
GET  /words/look                              200 200 200 200 200 200 403 200 200
POST /words/look/appeal                       401 go  go  go  go  go  403 go  go
GET  /lists                                   in  in  200 200 200 200 403 in  200
GET  /lists/new                               in  in  200 200 200 200 403 in  200
GET  /lists/{list}                            200 200 200 200 200 200 403 200 200
GET  /lists/{list}/edit                       in  in  404 404 200 404 403 in  404
POST /lists/{list}/delete                     in  in  404 404 go  404 403 in  404

GET  /g/{game}                                404 404 404 200 200 404 403 404 404
GET  /g/{game}?key={watch_key}                200 200 200 200 200 200 403 200 200
GET  /g/{game}/replay                         404 404 404 200 200 404 403 404 404
GET  /g/{game}/game.json                      404 404 404 200 200 404 403 404 404
POST /g/{game}/again                          401 404 404 404 404 404 403 404 404
GET  /replay/{share_key}                      404 404 404 200 200 404 403 404 404
GET  /replay/{finished_share_key}             200 200 200 200 200 200 403 200 200
GET  /games/pwuca                             200 200 200 200 200 200 403 200 200
GET  /rules/pwuca                             200 200 200 200 200 200 403 200 200
GET  /keyboard/pwuca                          200 200 200 200 200 200 403 200 200
GET  /computer/nothing                        404 404 404 404 404 404 403 404 404
GET  /history                                 200 200 200 200 200 200 403 200 200
GET  /history.csv                             401 200 200 200 200 200 403 200 200
GET  /players/host                            200 200 200 200 200 200 403 200 200
GET  /leaderboard                             200 200 200 200 200 200 403 200 200
POST /unsubscribe/{unsubscribe_key}           200 200 200 200 200 200 403 200 200
GET  /inbox                                   in  200 200 200 200 200 403 200 200
POST /inbox/clear                             401 go  go  go  go  go  403 go  go
GET  /me/notifications                        in  200 200 200 200 200 403 200 200
POST /me/notifications                        in  go  go  go  go  go  403 go  go
GET  /service-worker.js                       200 200 200 200 200 200 403 200 200
GET  /offline                                 200 200 200 200 200 200 403 200 200
GET  /api/v1/inbox                            401 200 200 200 200 200 403 200 200
POST /api/v1/inbox/read                       401 422 422 422 422 422 403 422 422
GET  /api/v1/inbox/choices                    401 200 200 200 200 200 403 200 200
POST /api/v1/inbox/choices                    401 200 200 200 200 200 403 200 200
GET  /api/v1/push/key                         200 200 200 200 200 200 403 200 200
POST /api/v1/push/subscriptions               401 422 422 422 422 422 403 422 422
POST /api/v1/push/unsubscribe                 401 422 422 422 422 422 403 422 422
POST /api/v1/push/test                        401 409 409 409 409 409 403 409 409
POST /unsubscribe/1:wrong                     404 404 404 404 404 404 403 404 404

POST /pwuca/puzzle                            go  go  go  go  go  go  403 go  go
POST /pwuca/puzzles/next                      go  go  go  go  go  go  403 go  go
POST /pwuca/learn                             go  go  go  go  go  go  403 go  go
POST /pwuca/open                              400 400 400 400 400 400 403 400 400
GET  /pwuca/hint/{game}                       401 404 404 409 409 404 403 404 404
GET  /pwuca/lost-round/{game}                 401 404 404 409 409 404 403 404 404
GET  /pwuca/result/{game}                     401 404 404 404 404 404 403 404 404
GET  /fiveletters/                            200 200 200 200 200 200 403 200 200
POST /fiveletters/practice                    go  go  go  go  go  go  403 go  go
POST /fiveletters/daily                       go  go  go  go  go  go  403 go  go
GET  /fiveletters/record/{game}               401 404 404 404 404 404 403 404 404
POST /wheel/play                              go  go  go  go  go  go  403 go  go
POST /crossword/preview                       200 200 200 200 200 200 403 200 200
GET  /crossword/{game}.gcg                    404 404 404 404 404 404 403 404 404
GET  /wheel/                                  200 200 200 200 200 200 403 200 200
GET  /crossword/gcg                           200 200 200 200 200 200 403 200 200
GET  /crossword/gcg/{upload}                  200 200 200 200 200 200 403 200 200
GET  /crossword/gcg/{upload}/frames           200 200 200 200 200 200 403 200 200
GET  /crossword/gcg/{upload}/try              400 400 400 400 400 400 403 400 400
GET  /crossword/try/{game}                    404 404 404 404 404 404 403 404 404
POST /crossword/daily                         go  go  go  go  go  go  403 go  go
POST /crossword/puzzles/next                  go  go  go  go  go  go  403 go  go
GET  /crossword/puzzles/1                     go  go  go  go  go  go  403 go  go
POST /crossword/puzzles/1/answer              401 404 404 404 404 404 403 404 404
POST /crossword/puzzles/1/give-up             401 404 404 404 404 404 403 404 404
GET  /crossword/gcg/{upload}/review           200 200 200 200 200 200 403 200 200

GET  /join?code={code}                        go  go  go  go  go  go  403 go  go
GET  /lobbies                                 200 200 200 200 200 200 403 200 200
GET  /lobbies/new                             in  in  200 200 200 200 403 in  200
POST /quick/pwuca                             go  go  go  go  go  go  403 403 go
GET  /l/{code}                                200 200 200 200 200 200 403 403 200
GET  /l/{code}/parts                          403 403 403 200 200 403 403 403 403
GET  /l/{code}/settings                       401 403 403 403 200 403 403 403 403
GET  /l/{code}/screen                         200 200 200 200 200 200 403 200 200
POST /l/{code}/do/lock                        401 403 403 403 go  403 403 403 403
POST /l/{code}/do/sit-out                     401 403 403 go  go  403 403 403 403

GET  /friends                                 200 200 200 200 200 200 403 200 200
GET  /friends/today?game=pwuca                401 200 200 200 200 200 403 200 200
POST /friends/privacy                         401 400 400 400 400 400 403 400 400
POST /friends/ask                             401 400 400 400 400 400 403 400 400
GET  {personal_link}                          200 200 200 200 go  200 403 404 200
POST /friends/{host}/ask                      401 go  go  go  400 go  403 403 go
POST /friends/{host}/remove                   401 go  go  go  go  go  403 go  go
POST /friends/{host}/invite/{code}            401 403 403 403 400 403 403 403 403
GET  /challenges/new?to={host}                200 200 200 200 400 200 403 403 200
GET  /challenges/{challenge}                  404 404 404 200 200 404 403 404 404
POST /challenges/{challenge}                  404 404 404 go  403 404 403 404 404
POST /challenges/{challenge}/decline          401 404 404 go  403 404 403 404 404
POST /challenges/{challenge}/withdraw         401 404 404 403 go  404 403 404 404

GET  /events                                  200 200 200 200 200 200 403 200 200
GET  /events/new                              in  in  200 200 200 200 403 in  200
GET  /e/{event}                               200 200 200 200 200 200 403 200 200
POST /e/{event}                               200 200 go  go  go  go  403 403 go
GET  /e/{event}/table                         200 200 200 200 200 200 403 200 200
GET  /e/{event}/screen                        200 200 200 200 200 200 403 200 200
GET  /e/{event}/manage                        403 403 403 403 200 403 403 403 403
GET  /e/{event}/standings.csv                 200 200 200 200 200 200 403 200 200
GET  /e/{event}/event.ics                     200 200 200 200 200 200 403 200 200
POST /e/{event}/do/end                        401 403 403 403 go  403 403 403 403
GET  /e/{homework}                            403 403 403 403 403 403 403 200 200
POST /e/{homework}                            403 403 403 403 403 403 403 go  go
GET  /e/{homework}/results                    in  in  403 403 403 403 403 in  200
GET  /g/{pupils_game}                         403 403 403 403 403 403 403 200 200
GET  /g/{finished}/results                    in  in  403 403 403 403 403 in  403
GET  /classes                                 in  in  200 200 200 200 403 in  200
GET  /classes/{classroom}                     in  in  404 404 404 404 403 in  200
GET  /classes/{classroom}/cards               in  in  404 404 404 404 403 in  200
GET  /classes/{classroom}/event               in  in  404 404 404 404 403 in  200
GET  /classes/{classroom}/lobby               in  in  404 404 404 404 403 in  200
POST /classes/{classroom}/do/chat             in  in  404 404 404 404 403 in  go
GET  /card                                    200 200 200 200 200 200 403 200 200
GET  /card/{card}                             200 200 200 200 200 200 403 200 200
GET  /setup/wrong                             404 404 404 404 404 404 403 404 404

GET  /report/message/{message}                401 404 404 200 200 404 403 404 404
POST /block/{host}                            401 go  go  go  404 go  403 go  go

GET  /api/v1/                                 404 404 404 404 404 404 403 404 404
GET  /api/v1/docs                             200 200 200 200 200 200 403 200 200
GET  /api/v1/openapi.json                     200 200 200 200 200 200 403 200 200
GET  /api/v1/lobbies                          405 405 405 405 405 405 403 405 405
POST /api/v1/lobbies                          401 403 200 200 200 200 403 403 200
GET  /api/v1/lobbies/{code}                   401 403 403 200 200 403 403 403 403
POST /api/v1/lobbies/{code}/join              401 200 200 200 200 200 403 403 200
POST /api/v1/lobbies/{code}/leave             401 403 403 200 200 403 403 403 403
POST /api/v1/lobbies/{code}/start             401 403 403 403 409 403 403 403 403
POST /api/v1/lobbies/{code}/rematch           401 403 403 409 409 403 403 403 403
POST /api/v1/lobbies/{code}/no-rematch        401 403 403 200 200 403 403 403 403
POST /api/v1/lobbies/{code}/sit-out           401 403 403 200 200 403 403 403 403
POST /api/v1/lobbies/{code}/sit-in            401 403 403 200 200 403 403 403 403
POST /api/v1/lobbies/{code}/move-on           401 403 403 403 409 403 403 403 403
POST /api/v1/lobbies/{code}/team              401 422 422 422 422 422 403 422 422
POST /api/v1/lobbies/{code}/bots              401 403 403 403 400 403 403 403 403
GET  /api/v1/queue                            401 200 200 200 200 200 403 200 200
POST /api/v1/queue                            401 200 200 200 200 200 403 403 200
POST /api/v1/queue/leave                      401 200 200 200 200 200 403 200 200
GET  /api/v1/friends                          401 200 200 200 200 200 403 200 200
POST /api/v1/friends/host                     401 200 200 200 400 200 403 403 200
POST /api/v1/friends/host/remove              401 200 200 200 200 200 403 200 200
POST /api/v1/friends/host/invite              401 422 422 422 422 422 403 422 422
GET  /api/v1/privacy                          401 200 200 200 200 200 403 200 200
POST /api/v1/privacy                          401 200 200 200 200 200 403 200 200
GET  /api/v1/today                            401 200 200 200 200 200 403 200 200
GET  /api/v1/challenges                       401 200 200 200 200 200 403 200 200
POST /api/v1/challenges                       401 200 200 200 200 200 403 200 200
GET  /api/v1/challenges/{challenge}           401 404 404 200 200 404 403 404 404
POST /api/v1/challenges/{challenge}/accept    401 404 404 200 403 404 403 404 404
POST /api/v1/challenges/{challenge}/decline   401 404 404 200 403 404 403 404 404
POST /api/v1/challenges/{challenge}/withdraw  401 404 404 403 200 404 403 404 404
GET  /api/v1/events                           200 200 200 200 200 200 403 200 200
POST /api/v1/events                           401 403 200 200 200 200 403 403 200
GET  /api/v1/events/{event}                   200 200 200 200 200 200 403 200 200
POST /api/v1/events/{event}/join              401 200 200 200 200 200 403 403 200
POST /api/v1/events/{event}/leave             401 200 200 200 200 200 403 200 200
POST /api/v1/events/{event}/start             401 403 403 403 409 403 403 403 403
POST /api/v1/events/{event}/withdraw          401 403 403 403 404 403 403 403 403
POST /api/v1/events/{event}/correct           401 403 403 403 404 403 403 403 403
POST /api/v1/events/{event}/announce          401 403 403 403 200 403 403 403 403
POST /api/v1/events/{event}/rounds            401 403 403 403 200 403 403 403 403
POST /api/v1/events/{event}/end               401 403 403 403 200 403 403 403 403
GET  /api/v1/events/{homework}                403 403 403 403 403 403 403 200 200
POST /api/v1/events/{homework}/play           401 403 403 403 403 403 403 200 200
GET  /api/v1/events/{homework}/results        401 403 403 403 403 403 403 403 200
GET  /api/v1/games                            401 200 200 200 200 200 403 200 200
GET  /api/v1/games/kinds                      200 200 200 200 200 200 403 200 200
GET  /api/v1/games/{game}                     404 404 404 200 200 404 403 404 404
POST /api/v1/games/{game}/actions             401 404 404 200 200 404 403 404 404
GET  /api/v1/games/{game}/moves               404 404 404 200 200 404 403 404 404
GET  /api/v1/games/{game}/replay              404 404 404 200 200 404 403 404 404
GET  /api/v1/games/{game}/review              404 404 404 409 409 404 403 404 404
GET  /api/v1/words/look                       200 200 200 200 200 200 403 200 200

GET  /admin/                                  in  in  in  in  in  200 403 in  in
GET  /admin/login/                            in  403 403 403 403 go  403 403 403
POST /admin/logout/                           go  go  go  go  go  200 403 go  go
GET  /admin/password_change/                  go  go  go  go  go  go  403 go  go
GET  /admin/password_change/done/             in  in  in  in  in  200 403 in  in
GET  /admin/autocomplete/                     in  in  in  in  in  403 403 in  in
GET  /admin/jsi18n/                           in  in  in  in  in  200 403 in  in
GET  /admin/r/0/0/                            in  in  in  in  in  404 403 in  in
GET  /admin/games/                            in  in  in  in  in  200 403 in  in
GET  /admin/nothing                           in  in  in  in  in  404 403 in  in
"""

# What a moderator gets for: the list, add, view, delete, history, and an action.
ADMIN = """
account/emailaddress      403 403 403 403 403
accounts/barredsignon     403 403 403 403 403
accounts/classroom        200 403 200 403 200
accounts/user             200 403 200 403 200 go
auth/group                403 403 403 403 403
dictionary/appeal         200 403 200 403 200
dictionary/lexicon        403 403 403 403 403
dictionary/lookup         403 403 403 403 403
dictionary/ruling         200 200 200 200 200
dictionary/topic          403 403 403 403 403
events/event              200 403 200 403 200 go
games/game                200 403 200 403 200 go
games/move                200 403 200 403 200
lobbies/lobby             200 403 200 403 200 go
lobbies/message           200 403 200 403 200 go
mfa/authenticator         403 403 403 403 403
moderation/auditentry     200 403 200 403 200
moderation/report         200 403 200 403 200 go
usersessions/usersession  403 403 403 403 403
"""

SOCKETS = """
/ws/games/{game}                  no  no  no  yes yes no  no  no  no
/ws/games/{game}?key={watch_key}  yes yes yes yes yes yes no  yes yes
/ws/lobbies/{code}                no  no  no  yes yes no  no  no  no
/ws/lobbies/{code}?screen=1       yes yes yes yes yes yes no  yes yes
/ws/lobbies                       yes yes yes yes yes yes no  yes yes
/ws/events/{event}                yes yes yes yes yes yes no  yes yes
/ws/events/{homework}             no  no  no  no  no  no  no  yes yes
/ws/doctor                        no  no  no  no  no  no  no  no  no
/ws/me                            no  yes yes yes yes yes no  yes yes
/ws/nothing                       no  no  no  no  no  no  no  no  no
"""

BODY = {"game": "pwuca", "level": 9, "key": "k", "version": 0, "action": {"type": "resign"}}
BODY |= {"format": "swiss", "id": 0, "outcome": "draw", "text": "Hello", "round": 0}


def rows(table):
    return [line.split() for line in table.splitlines() if line]


@pytest.fixture
def world(host, member, outsider):
    guest, banned, moderator = GuestFactory(), UserFactory(), make_moderator()
    lobby = make_lobby(host, member, banned)
    game, finished = hosting.start(lobby, host), make_game([host, member])
    act(finished, host, "resign")
    chat.say(lobby, host, "key", "hello")
    type(banned).objects.filter(pk=banned.pk).update(is_banned=True)

    # One of everything that the admin lists.
    someone = UserFactory()
    create_token(someone, "a token")
    appeals.appeal(someone, "yeet", True, "")
    appeals.rule(moderator, "owl", True)
    actions.perform(moderator, "warn", someone, actions.Order("Careful"))
    Lexicon.objects.create(name="Club", version=make_list(None, "owl").version, size=1)
    BarredSignOn.objects.create(digest="a", name="troll")
    Lookup.objects.create(word="dusk", found=False)
    Report.objects.create(about="person", person=someone)
    EmailAddress.objects.create(user=someone, email="a@b.example")
    Authenticator.objects.create(user=someone, type="totp", data={})
    UserSession.objects.create(user=someone, session_key="key", ip="127.0.0.1")

    # Made beforehand, or every role would wait for a search.
    for which in ({"day": timezone.now().date()}, {"number": 1}):
        BestPlayPuzzle.objects.create(language="en", data={}, **which)
    upload = UploadedRecord.objects.create(
        key="a", size=0, word_list="full", data=b">A: - +0 0", review={"turns": []}
    )

    teacher = UserFactory()
    classroom = classes.create(teacher, "Owls", "Ana")
    pupil = classroom.pupils.get()
    schoolwork = set_homework(
        teacher, make_list(teacher, "word,clue\nowl,It hoots"), classroom=classroom
    )

    names = {
        "event": make_event(host, [member], ends_at=timezone.now() + timedelta(days=1))[0].code,
        "homework": schoolwork.code,
        "pupils_game": homework.play(schoolwork, pupil).pk,
        "classroom": classroom.pk,
        "card": pupil.card.code,
        "game": game.pk,
        "watch_key": game.watch_key,
        "share_key": game.share_key,
        "finished": finished.pk,
        "finished_share_key": finished.share_key,
        "code": lobby.code,
        "host": host.pk,
        "personal_link": personal_path(host),
        "challenge": challenges.make(host, member, lobby.kind, {}, hosting.Setup()).pk,
        "message": lobby.messages.get().pk,
        "list": make_list(host, "owl").key,
        "upload": upload.key,
        "guest_key": private_key(GuestFactory()),
        "unsubscribe_key": unsubscribe_key(host),
    }
    return SimpleNamespace(
        users=[None, guest, outsider, member, host, moderator, banned, pupil, teacher], names=names
    )


def walk(world):
    """(method, URL, the answer for each role) for every row."""
    for method, url, *answers in rows(ROUTES):
        yield method, url.format(**world.names), answers
    models = {f"{m._meta.app_label}/{m._meta.model_name}": m for m in admin.site._registry}
    for name, *answers in rows(ADMIN):
        pk = models[name].objects.order_by("pk").first().pk
        pages = ["", "add/", f"{pk}/change/", f"{pk}/delete/", f"{pk}/history/", f"{pk}/act/"]
        for page, answer in [*zip(pages, answers, strict=False), (f"{pk}/", "go")]:
            method = "POST" if page.endswith("act/") else "GET"
            yield method, f"/admin/{name}/{page}", [*["in"] * 5, answer, "403", "in", "in"]


def answer(client, cookies, method, url):
    client.cookies = deepcopy(cookies)
    with transaction.atomic():
        if method == "GET":
            response = client.get(url)
        elif url.startswith("/api/"):
            response = client.post(url, BODY, content_type="application/json")
        else:
            response = client.post(url)
        transaction.set_rollback(True)
    if response.status_code == 302:
        return "in" if "/login/" in response.url.split("?")[0] else "go"
    if url.startswith("/api/") and response.status_code >= 400:
        assert set(response.json()["error"]) == {"code", "message"}
    return str(response.status_code)


def all_routes(patterns, prefix=""):
    for each in patterns:
        route = prefix + str(each.pattern).removeprefix("^")
        yield from (
            all_routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]
        )


@pytest.mark.parametrize("role", ROLES)
def test_each_route_answers_as_its_row_says(world, role):
    column = ROLES.index(role)
    client = client_of(world.users[column])
    cookies = client.cookies
    wrong = [
        f"{method} {url}: {got}, not {answers[column]}"
        for method, url, answers in walk(world)
        if (got := answer(client, cookies, method, url)) != answers[column]
    ]
    assert not wrong, "\n".join(wrong)


def test_every_route_and_socket_has_a_row(world):
    walked = {resolve(url.split("?")[0]).route for _, url, _ in walk(world)}
    assert set(all_routes(get_resolver().url_patterns)) - walked == set()
    paths = [row[0].format(**world.names).split("?")[0][1:] for row in rows(SOCKETS)]
    assert [r for r in routing.routes if not any(r.pattern.match(path) for path in paths)] == []


def test_each_socket_opens_as_its_row_says(server):
    guest, outsider = Client(server, is_guest=True), Client(server)
    player, host, banned = Client(server), Client(server), Client(server)
    moderator = Client(server, is_staff=True)
    code = open_lobby([host, player, banned])
    game = host.post(f"/lobbies/{code}/start")["game_id"]
    pupil, teacher = Client(server, is_guest=True), Client(server)
    event = host.post("/events", {"format": "swiss", "game": "pwuca"})["code"]
    watch_key, schoolwork = server.run(f"""
        from games.models import Game
        from tests.support.factories import Group, User
        User.objects.filter(pk={banned.id}).update(is_banned=True)
        Group.objects.get().user_set.add({moderator.id})
        from tests.support.events import make_event
        teacher = User.objects.get(pk={teacher.id})
        owls = teacher.classrooms.create(name="Owls")
        User.objects.filter(pk={pupil.id}).update(classroom=owls)
        schoolwork = make_event(teacher, format="homework", game="wheel", classroom=owls)[0]
        result = Game.objects.get(pk={game!r}).watch_key, schoolwork.code
    """)

    def opens(client, path):
        try:
            with client.cookie_socket(path) if client else Socket(server, path):
                return "yes"
        except InvalidStatus:
            return "no"

    for path, *answers in rows(SOCKETS):
        path = path.format(
            game=game, code=code, watch_key=watch_key, event=event, homework=schoolwork
        )
        clients = [None, guest, outsider, player, host, moderator, banned, pupil, teacher]
        assert [opens(client, path) for client in clients] == answers, path
