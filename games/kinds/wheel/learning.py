"""Best totals and missed words. They are kept word by word, since a solo game may never end."""

from collections.abc import Sequence

from django.db.models import Case, Count, When
from django.utils.translation import gettext

from accounts.models import User
from dictionary.lexicon import languages
from games.kinds.wheel import menu
from games.kinds.wheel.models import MissedWord, WheelBest
from games.kinds.wheel.past_games import best_key
from games.models import Seat
from games.rules.contract import Json
from games.rules.wheel.classroom import StateV3
from games.rules.wheel.model import Card, State

MAX_MISSED_WORDS = 1000


def note_results(state: State, seats: Sequence[Seat], events: Sequence[Json]) -> None:
    """Record results once a word is shown: any sooner, missed words would give it away."""
    current = state.round
    if current is None or not any(event["type"] == "reveal" for event in events):
        return
    missed, learnt, totals = [], [], {}
    for seat, hand, player in zip(seats, current.hands, state.players, strict=True):
        if seat.user_id is None or hand.result == "left":
            continue
        if hand.result != "right":
            missed.append(seat.user_id)
            continue
        totals[seat.user_id] = player.total
        if len(hand.opened) <= current.credit(seat.number):
            learnt.append(seat.user_id)
    # A few statements for any number of players, since all of them wait for this move.
    if missed:
        _note_misses(missed, current.card)
    if learnt:
        MissedWord.objects.filter(user__in=learnt, word=current.card.word).delete()
    if totals and (key := _best_key(state, current.topic)):
        _note_totals(key, totals)


def public_bests(user: User) -> list[tuple[str, int]]:
    """(name, total) for the topics that everyone has, best first."""
    bests = menu.bests_of(user)
    if not bests:
        return []
    named = [
        (topic.label if key == topic.slug else f"{topic.label} ({gettext(each.name)})", bests[key])
        for each in languages.installed().values()
        for topic in (menu.common() if each.code == languages.DEFAULT else menu.built_in(each.code))
        if (key := best_key(topic.slug, each.code)) in bests
    ]
    return sorted(named, key=lambda best: -best[1])


def merge(guest: User, user: User) -> None:
    for topic, total in menu.bests_of(guest).items():
        _note_totals(topic, {user.pk: total})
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


def _best_key(state: State, slug: str) -> str | None:
    """None where a total is not comparable with others on that topic."""
    if not isinstance(state, StateV3):
        return slug
    return None if state.is_set or state.scoring == "gentle" else best_key(slug, state.language)


def _note_totals(topic: str, totals: dict[int, int]) -> None:
    """By user."""
    ordered = sorted(totals.items())
    new = [WheelBest(user_id=user, topic=topic, total=total) for user, total in ordered]
    WheelBest.objects.bulk_create(new, ignore_conflicts=True)
    reached = Case(*(When(user=user, then=total) for user, total in ordered))
    WheelBest.objects.filter(user__in=totals, topic=topic, total__lt=reached).update(total=reached)


def _note_misses(users: list[int], card: Card) -> None:
    MissedWord.objects.bulk_create(
        [
            MissedWord(user_id=user, word=card.word, clue=card.written_clue)
            for user in sorted(users)
        ],
        update_conflicts=True,
        unique_fields=["user", "word"],
        update_fields=["clue", "missed_at"],
    )
    theirs = MissedWord.objects.filter(user__in=users).order_by().values_list("user")
    for user, _count in theirs.annotate(count=Count("pk")).filter(count__gt=MAX_MISSED_WORDS):
        oldest = MissedWord.objects.filter(user=user).values("pk")[MAX_MISSED_WORDS:]
        MissedWord.objects.filter(pk__in=oldest).delete()
