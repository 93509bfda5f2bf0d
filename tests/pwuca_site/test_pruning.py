import io
import json
from datetime import timedelta

from allauth.usersessions.models import UserSession
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.utils import timezone

from accounts.models import User
from games.models import Game
from lobbies import chat
from lobbies.models import Message
from tests.support.factories import GuestFactory, UserFactory, act, client_of, make_game, make_lobby


def ago(days):
    return timezone.now() - timedelta(days=days)


def prune():
    call_command("prune", "--json", stdout=(out := io.StringIO()))
    return json.loads(out.getvalue())


def test_only_guests_unseen_for_half_a_year_go_and_their_games_stay_whole(host, settings):
    gone, playing, played, visited, returned = GuestFactory.create_batch(5, date_joined=ago(181))
    new, account = GuestFactory(date_joined=ago(179)), UserFactory(date_joined=ago(900))
    old, slow, recent = (make_game([host, guest]) for guest in (gone, playing, played))
    for game in (old, recent):
        act(game, host, "resign")
    Game.objects.filter(pk__in=[old.pk, slow.pk]).update(seen_at=ago(181))
    make_lobby(host, visited)
    client_of(returned)

    settings.PWUCA_KEEP_GUESTS_DAYS = 0
    assert prune()["guests"] == 0
    settings.PWUCA_KEEP_GUESTS_DAYS = 180
    assert prune()["guests"] == 1
    assert set(User.objects.all()) == {host, playing, played, visited, returned, new, account}
    assert gone.name in client_of(host).get(old.get_absolute_url(), follow=True).text


def test_old_chat_and_expired_sessions_go(host, member, monkeypatch):
    monkeypatch.setattr("pwuca_site.pruning._BATCH", 2)
    lobby = make_lobby(host)
    for days in (89, 91, 92, 93):
        chat.say(lobby, host, str(days), "Hello")
        Message.objects.filter(key=str(days)).update(sent_at=ago(days))
    keys = [client_of(user).session.session_key for user in (host, member)]
    UserSession.objects.all().delete()
    for user, key in zip((host, member), keys, strict=True):
        UserSession.objects.create(user=user, session_key=key, ip="10.0.0.1", created_at=ago(9))
    Session.objects.filter(pk=keys[0]).update(expire_date=ago(1))

    assert prune() == {"guests": 0, "chat": 3, "sessions": 1, "devices": 1}
    assert Message.objects.get().key == "89"
    assert Session.objects.get().pk == UserSession.objects.get().session_key == keys[1]
