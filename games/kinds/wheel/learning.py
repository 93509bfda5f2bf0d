"""Best totals and missed words. They are kept word by word, since a solo game may never end."""

from collections.abc import Sequence

from django.utils import timezone

from accounts.models import User
from games.kinds.wheel import menu
from games.kinds.wheel.models import MissedWord, WheelBest
from games.models import Seat
from games.rules.contract import Json
from games.rules.wheel.model import Card, State

MAX_MISSED_WORDS = 1000


def note_results(state: State, seats: Sequence[Seat], events: Sequence[Json]) -> None:
    """Record results once a word is shown: any sooner, missed words would give it away."""
    current = state.round
    if current is None or not any(event["type"] == "reveal" for event in events):
        return
    for seat, hand, player in zip(seats, current.hands, state.players, strict=True):
        if seat.user_id is None or hand.result == "left":
            continue
        if hand.result != "right":
            _note_miss(seat.user_id, current.card)
            continue
        _note_total(seat.user_id, current.topic, player.total)
        if len(hand.opened) <= current.credit(seat.number):
            MissedWord.objects.filter(user=seat.user_id, word=current.card.word).delete()


def public_bests(user: User) -> list[tuple[str, int]]:
    """(name, total) for the topics that everyone has, best first."""
    bests = menu.bests_of(user)
    if not bests:
        return []
    named = [(topic.label, bests[topic.slug]) for topic in menu.common() if topic.slug in bests]
    return sorted(named, key=lambda best: -best[1])


def merge(guest: User, user: User) -> None:
    for topic, total in menu.bests_of(guest).items():
        _note_total(user.pk, topic, total)
    known = MissedWord.objects.filter(user=user).values("word")
    MissedWord.objects.filter(user=guest).exclude(word__in=known).update(user=user)
    forget(guest)


def export(user: User) -> Json:
    bests = menu.bests_of(user)
    missed = list(MissedWord.objects.filter(user=user).values("word", "clue"))
    return {"best_totals": bests, "missed_words": missed} if bests or missed else {}


def forget(user: User) -> None:
    WheelBest.objects.filter(user=user).delete()
    MissedWord.objects.filter(user=user).delete()


def _note_total(user_id: int, topic: str, total: int) -> None:
    best, _ = WheelBest.objects.get_or_create(
        user_id=user_id, topic=topic, defaults={"total": total}
    )
    WheelBest.objects.filter(pk=best.pk, total__lt=total).update(total=total)


def _note_miss(user_id: int, card: Card) -> None:
    fields = {"clue": card.written_clue, "missed_at": timezone.now()}
    MissedWord.objects.update_or_create(user_id=user_id, word=card.word, defaults=fields)
    oldest = MissedWord.objects.filter(user=user_id).values("pk")[MAX_MISSED_WORDS:]
    MissedWord.objects.filter(pk__in=oldest).delete()
