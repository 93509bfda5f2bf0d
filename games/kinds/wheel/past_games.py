"""Correcting what stored games left behind.

Migration 0013 calls this with the models of its day, so use no later field, and no model's method.
"""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext_noop

from dictionary.lexicon import languages, topics
from games.rules.wheel.model import LIST_PREFIX

DELETED_LIST = gettext_noop("A deleted list")


def best_key(slug: str, language: str) -> str:
    """What a best is stored under. A built-in topic has other words in each language."""
    return f"{slug}:{language}" if slug in topics.NAMES and language != languages.DEFAULT else slug


def _language_of(game: Any) -> str:
    return str(game.options.get("language", languages.DEFAULT))


def take_back_bests(game: Any, bests: Any, seats: Any) -> None:
    """Lower each best that an annulled race set, to the best of that player's other games."""
    if not game.state["round"]:
        return
    topic = game.state["round"]["topic"]
    key = best_key(topic, _language_of(game))
    for seat in game.seats.exclude(user=None):
        peak = game.state["players"][seat.number]["peak"]
        if best := bests.filter(user=seat.user_id, topic=key, total__lte=peak).first():
            others = seats.filter(user=seat.user_id, kind=game.kind, game__is_annulled=False)
            totals = [
                total
                for other in others.select_related("game").iterator(chunk_size=20)
                if best_key(topic, _language_of(other.game)) == key
                and other.game.options.get("scoring") != "gentle"
                for total in _totals(other, topic)
            ]
            if totals:
                bests.filter(pk=best.pk).update(total=max(totals))
            else:
                best.delete()


def unname_lists(game: Any, lists: Any) -> None:
    """Erase the names of those players' lists in `game` that are not among `lists`.

    Its material, state and events change alike, so that it still replays to what is stored.
    """
    slugs = [topic["slug"] for topic in game.material["topics"]]
    ids = {slug: slug.removeprefix(LIST_PREFIX) for slug in slugs if slug.startswith(LIST_PREFIX)}
    kept = set(lists.filter(pk__in=ids.values()).values_list("pk", flat=True))
    gone = {slug for slug, pk in ids.items() if int(pk) not in kept}
    if not gone:
        return
    for move, topic in list(_moves_by_topic(game)):
        named = [event for event in move.events if "topic" in event and topic in gone]
        for event in named:
            event["topic"] = DELETED_LIST
        if named:
            move.save(update_fields=["events"])
        if move.number == game.version:
            game.last_move["events"] = move.events
    for topic in [*game.material["topics"], *game.state["topics"]]:
        if topic["slug"] in gone:
            if game.state["just_exhausted"] == topic["name"]:
                game.state["just_exhausted"] = DELETED_LIST
            topic["name"] = DELETED_LIST
    game.revision += 1
    game.save(update_fields=["material", "state", "last_move", "revision"])


def _totals(seat: Any, topic: str) -> Iterator[int]:
    """The seat's total after each word of that topic that it got right."""
    dealt_from = None
    for move, chosen in _moves_by_topic(seat.game):
        for event in move.events:
            if event["type"] == "spin":
                dealt_from = chosen
            is_right = event["type"] == "result" and event["result"] == "right"
            if is_right and event["seat"] == seat.number and dealt_from == topic:
                yield event["total"]


def _moves_by_topic(game: Any) -> Iterator[tuple[Any, str | None]]:
    """Each move, with the slug of the topic that was last chosen. Events hold only its name."""
    # A race that nobody chose a topic for drew one, and kept it.
    last_round = game.state["round"]
    topic = game.material["topic"] or (last_round and last_round["topic"])
    for move in game.moves.order_by("number").defer("facts"):
        if move.action["type"] == "topic":
            topic = move.action["topic"]
        yield move, topic
