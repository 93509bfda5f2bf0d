"""Word Wheel on the site: its topics, its definitions, and what each player has learnt."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from dictionary import list_holds, lists
from dictionary.lexicon import topics
from dictionary.lexicon.list_index import Entry
from dictionary.models import WordList
from games.kinds.base import Deal, Kind, list_name
from games.kinds.set_words import Answer, SetWords
from games.kinds.wheel import learning, menu, past_games, playable, word_sets, words
from games.kinds.wheel.models import WheelBest
from games.models import Game, Seat
from games.rules.contract import Json, Need
from games.rules.wheel import Wheel, WheelV2, WheelV3
from games.rules.wheel.classroom import OptionsV3, StateV3
from games.rules.wheel.model import State
from games.rules.wheel.rules import next_word_need
from pwuca_core.locks import in_batches


class WheelKind(Kind):
    slug = "wheel"
    title = _("Word Wheel")
    blurb = _("Spin for a definition, then name the word. Every letter you peek at costs a point.")
    versions = [Wheel(), WheelV2(), WheelV3()]
    is_race = True
    urls = "games.kinds.wheel.urls"

    def topic_names(self) -> dict[str, str]:
        """For the board, since a view is the same in every language."""
        return menu.translated_names()

    def option_choices(self, user: User | None) -> Mapping[str, Sequence[tuple[str, str]]]:
        return {"topic": menu.choices(user)}

    def public_options(self, options: Json) -> Json:
        # A list's key would let a rival read the answers.
        topic = options["topic"]
        is_public = topic == menu.MISSED or topic in dict(menu.choices(None))
        return options if is_public else options | {"topic": list_name(topic)}

    def check_options(self, options: OptionsV3) -> None:
        if options.topic not in ("", menu.MISSED, *topics.NAMES):
            word_list = lists.find_list(options.topic)
            playable.check_list(word_list, options.written_only, options.language)

    def may_be_rated(self, options: OptionsV3) -> bool:
        return menu.own_list(options.topic) is None and options.pace != "host"

    def deal(self, deal: Deal) -> Json:
        return menu.material(deal)

    def list_options(self, key: str) -> Json:
        return {"topic": key}

    def deal_set_words(
        self,
        options: OptionsV3,
        words: Sequence[tuple[str, str]] | None = None,
        whole: bool = False,
    ) -> SetWords:
        return word_sets.deal(options, words, whole)

    def answers(self, game: Game) -> list[list[Answer]]:
        return word_sets.answers(game)

    def scores_so_far(self, state: State) -> Sequence[int]:
        return [player.total for player in state.players]

    def is_host_paced(self, state: State) -> bool:
        return isinstance(state, StateV3) and state.is_host_paced

    def undealt(self, entries: Sequence[Entry]) -> Iterable[tuple[str, str]]:
        return words.left_out(entries)

    def fetch(self, need: Need, game: Game, until: float) -> Any:
        return words.next_word(game, until, **need.params)

    def on_step(
        self, game: Game, state: State, seats: Sequence[Seat], events: Sequence[Json]
    ) -> None:
        types = {event["type"] for event in events}
        learning.note_results(state, seats, events)
        need = next_word_need(state)
        if need and (game.version == 0 or "topic" in types):
            words.hold_list(game, need.params["source"])
        if need and (game.version == 0 or types & {"topic", "clues", "spin", "skipped"}):
            transaction.on_commit(lambda: words.fetch_ahead(game, **need.params), robust=True)

    def on_end(self, game: Game, state: State, seats: Sequence[Seat]) -> None:
        list_holds.release(game.pk)

    def on_annul(self, game: Game) -> None:
        past_games.take_back_bests(game, WheelBest.objects, Seat.objects)

    def profile(self, user: User) -> Json | None:
        bests = learning.public_bests(user)
        return {"bests": bests} if bests else None

    def merge_guest(self, guest: User, user: User) -> None:
        learning.merge(guest, user)

    def export(self, user: User) -> Json:
        return learning.export(user)

    def forget_in_games(self, user: User) -> None:
        games = set(user.seats.filter(kind=self.slug).values_list("game", flat=True))
        if keys := list(user.word_lists.values_list("key", flat=True)):
            on_their_lists = Game.objects.filter(kind=self.slug, options__topic__in=keys)
            games.update(on_their_lists.values_list("pk", flat=True))
        for batch in in_batches(sorted(games), 1):
            with transaction.atomic():
                for game in Game.objects.select_for_update(no_key=True).filter(pk__in=batch):
                    past_games.unname_lists(game, WordList.objects.exclude(owner=user))

    def forget(self, user: User) -> None:
        learning.forget(user)


kind = WheelKind()
