"""What games put into inboxes."""

from datetime import timedelta

from django.utils import timezone

from accounts.inbox import items, pages
from accounts.models import Delivery, Notice, PushSubscription
from games.models import Game
from games.play import alerts, endings
from pwuca_core import presence
from tests.support.factories import act, client_of, make_game, not_to_move, to_move


def kinds(*users):
    return [list(user.notices.values_list("kind", flat=True)) for user in users]


def test_a_slow_game_has_one_item_from_turn_to_result(host, member):
    game = make_game([host, member], turn_seconds=86400)
    first, second = to_move(game), not_to_move(game)
    alerts.tick()
    item = first.notices.get()
    alerts.tick()
    alerts.sweep()
    assert Notice.objects.get() == item and item.sender == second
    assert client_of(first).get("/api/v1/inbox").json()["waiting"] == 1

    act(game, first, "letter", letter="x")
    alerts.tick()
    assert kinds(first, second) == [[], ["turn"]]

    now = timezone.now()
    Game.objects.update(deadline=now + timedelta(hours=2), seen_at=now - timedelta(hours=22))
    alerts.sweep()
    assert kinds(first, second) == [[], ["deadline"]]

    act(game, second, "resign")
    endings.tell_listeners()
    texts = [str(user.notices.get()) for user in (first, second)]
    assert texts == ["You won at PWUCA", "You lost at PWUCA"]


def test_a_live_game_tells_only_who_is_not_watching(host, member, django_assert_num_queries):
    game = make_game([host, member])
    first = to_move(game)
    game.seats.update(seen_at=timezone.now())
    presence.stamp(seat.presence_key for seat in game.seats.all())
    with django_assert_num_queries(2):
        alerts.tick()
    PushSubscription.objects.create(user=first, endpoint="unused")
    pages.stamp({first.pk: True})
    alerts.tick()
    assert not Notice.objects.exists()

    pages.look_away(first.pk)
    alerts.tick()
    assert Delivery.objects.get().notice.user == first
    pages.stamp({first.pk: True})
    act(game, first, "letter", letter="x")
    alerts.tick()
    act(game, first, "resign")
    endings.tell_listeners()
    assert not Notice.objects.exists()


def test_a_turn_told_before_there_were_inboxes_is_listed_but_not_sent_again(host, member):
    game = make_game([host, member], turn_seconds=86400)
    PushSubscription.objects.create(user=to_move(game), endpoint="unused")
    Game.objects.update(alerted_at=game.turn_started_at)
    alerts.sweep()
    assert kinds(to_move(game)) == [["turn"]] and not Delivery.objects.exists()


def test_old_news_makes_room_but_a_turn_stays(host, member, monkeypatch):
    monkeypatch.setattr(items, "MAX_ITEMS", 2)
    host.blocks.create(blocked=member)
    for kind in ("turn", "notice", "friend", "result", "match"):
        items.post(host, kind, "Look")
    items.post(host, "challenge", "Look", sender=member)
    assert kinds(host) == [["turn", "notice", "result", "match"]]
