"""PWUCA on the site: its verdicts come from the dictionary."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from accounts.models import User
from dictionary import verdicts
from dictionary.models import Ruling
from games.kinds.base import Deal, Kind
from games.kinds.days import Daily, DailyResult
from games.kinds.pwuca import records
from games.kinds.pwuca.models import PuzzleTry
from games.models import Game, Move, Seat
from games.rules.contract import Json, Need
from games.rules.pwuca import Pwuca, PwucaWithVariants
from games.rules.pwuca.model import State, VariantOptions
from games.rules.pwuca.records import record_of


class PwucaKind(Kind):
    slug = "pwuca"
    title = "PWUCA"
    blurb = _("Add a letter to either end. Bluff if you must. Never finish a word.")
    versions = [Pwuca(), PwucaWithVariants()]
    plays_at_one_keyboard = True
    takes_bank = True
    urls = "games.kinds.pwuca.urls"
    bot_levels = [
        _("Easy: knows common words"),
        _("Medium: thinks ahead"),
        _("Hard: has solved the game"),
    ]
    review_version = 2
    solver = "games.kinds.pwuca.solver"

    def deal(self, deal: Deal) -> Json:
        """Nothing, except that playing a puzzle again deals the same puzzle."""
        material: Json = deal.previous.material if deal.previous else {}
        return {} if material.get("kind") == "opening" else material

    def may_be_rated(self, options: VariantOptions) -> bool:
        return options.variant == "both"

    def label_of(self, state: State) -> str:
        if state.puzzle is None:
            return ""
        if state.puzzle.day:
            return gettext_noop("Daily puzzle")
        is_lesson = getattr(state.puzzle, "kind", "") in ("avoid", "call", "defend")
        return gettext_noop("Lesson") if is_lesson else gettext_noop("Puzzle")

    def on_step(
        self, game: Game, state: State, seats: Sequence[Seat], events: Sequence[Json]
    ) -> None:
        if not events and state.puzzle and state.puzzle.day and seats[0].user_id:
            fields = state.puzzle.model_dump(include={"day", "fragment"})
            PuzzleTry.objects.create(user_id=seats[0].user_id, game=game, **fields)

    def on_end(self, game: Game, state: State, seats: Sequence[Seat]) -> None:
        if state.puzzle:
            records.note_result(game, seats[0].rank == 1)

    def daily(self, user: User | None, day: date) -> Daily:
        return records.daily_of(user, day)

    def daily_results(self, user_ids: Collection[int], day: date) -> list[DailyResult]:
        return records.daily_results(user_ids, day)

    def profile(self, user: User) -> Json | None:
        rated = user.puzzle_tries.exclude(difficulty=None).exclude(is_solved=None)
        if not rated.exists():
            return None
        return {"rating": records.rating_of(user), "solved": rated.filter(is_solved=True).count()}

    def merge_guest(self, guest: User, user: User) -> None:
        """An account that has a rating keeps it: two ratings' changes would not add up."""
        if user.puzzle_tries.exclude(difficulty=None).exists():
            guest.puzzle_tries.update(rating_change=0)
        guest.puzzle_tries.update(user=user)

    def export(self, user: User) -> Json:
        fields = ("game", "fragment", "day", "is_solved", "rating_change")
        tries = list(user.puzzle_tries.order_by("pk").values(*fields))
        return {"puzzle_rating": records.rating_of(user), "puzzles": tries} if tries else {}

    def forget(self, user: User) -> None:
        user.puzzle_tries.all().delete()

    def fetch(self, need: Need, game: Game, until: float) -> Any:
        judge = need.params["judge"]
        if need.name == "example":
            # Under the API's rule, only an everyday word is sure to have worked.
            source: Any = "everyday" if judge == "api" else "full"
            fragment, min_length = need.params["fragment"], need.params["min_length"]
            at_start = need.params.get("at_start", False)
            return verdicts.word_holding(fragment, min_length, source, at_start)
        word, is_defence = need.params["word"], need.name == "defends"
        if judge == "api":
            verdict = verdicts.by_api(word, "full" if is_defence else "standard", until)
        elif is_defence:
            verdict = verdicts.by_list_or_api(word, is_live=True, until=until)
        else:
            [verdict] = verdicts.by_list([word], judge)
        return verdict.model_dump()

    def bots_to_act(self, state: State, waiting_on: Sequence[int]) -> Sequence[int]:
        """Those who might challenge out of turn come first: the one on turn always acts."""
        if state.last_player is None or state.challenger is not None:
            return waiting_on
        listening = [s for s in state.survivors if s not in (state.last_player, *waiting_on)]
        return [*listening, *waiting_on]

    def reading_seconds(self, state: State) -> float:
        """The end of a round holds the stage until the next one's first letter."""
        return 3 if state.last_round and not state.fragment else 0

    def bot_knowledge(self, game: Game, seat: int) -> Json:
        state = self.state_of(game)
        fragment = state.fragment
        holding = Q(word__contains=fragment)
        if state.variant == "flip":
            holding |= Q(word__contains=fragment[::-1])
        rulings = Ruling.objects.filter(holding).order_by("word")
        return {"rulings": dict(rulings.values_list("word", "is_allowed")) if fragment else {}}

    def review_record(self, game: Game, states: Sequence[State], moves: Sequence[Move]) -> Json:
        return record_of(states, [move.events for move in moves])


kind = PwucaKind()
