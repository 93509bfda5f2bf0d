"""PWUCA on the site: its verdicts come from the dictionary."""

from collections.abc import Collection, Mapping, Sequence
from datetime import date, timedelta
from typing import Any

from django.db.models import Q
from django.utils.translation import get_language, gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from dictionary import list_holds, list_versions, lists, verdicts
from dictionary.lexicon import languages
from dictionary.models import Ruling
from games.archive import totals
from games.kinds.base import Deal, Kind, list_name
from games.kinds.days import Daily, DailyResult
from games.kinds.pwuca import own_lists, records
from games.kinds.pwuca.models import PuzzleTry
from games.models import Game, Move, Seat
from games.rules.contract import Json, Need
from games.rules.pwuca import Pwuca, PwucaWithVariants
from games.rules.pwuca.model import State, VariantOptions
from games.rules.pwuca.records import record_of

_REVIEW_TIME = timedelta(days=30)
"""How long a finished game keeps its own list, which working out a review needs."""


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

    def option_choices(self, user: User | None) -> Mapping[str, Sequence[tuple[str, str]]]:
        return {"own_list": [("", gettext("None")), *lists.choices(user)]}

    def public_options(self, options: Json) -> Json:
        """A list's key opens all of it, so only its name is told."""
        if not options.get("own_list"):
            return options
        shown = {name: value for name, value in options.items() if name != "dictionary"}
        return shown | {"own_list": list_name(options["own_list"])}

    def check_options(self, options: VariantOptions) -> None:
        self._own_list(options)

    def deal(self, deal: Deal) -> Json:
        """An own list's version. Playing a puzzle again deals the same puzzle."""
        material: Json = deal.previous.material if deal.previous else {}
        is_puzzle = "fragment" in material and material.get("kind") != "opening"
        return material if is_puzzle else self._own_list(deal.options)

    def _own_list(self, options: VariantOptions) -> Json:
        if not options.own_list:
            return {}
        version = own_lists.playable_version(options.own_list, options.language, options.min_length)
        return {"list_version": version}

    def may_be_rated(self, options: VariantOptions) -> bool:
        return options.variant == "both" and not options.own_list

    def scores_so_far(self, state: State) -> Sequence[int]:
        return [-count for count in state.penalties]

    def label_of(self, state: State) -> str:
        if state.puzzle is None:
            return ""
        if state.puzzle.day:
            return gettext_noop("Daily puzzle")
        is_lesson = getattr(state.puzzle, "kind", "") in ("avoid", "call", "defend")
        return gettext_noop("Lesson") if is_lesson else gettext_noop("Puzzle")

    def on_start(self, game: Game, state: State, seats: Sequence[Seat]) -> None:
        own = state.list_version
        if own is not None and not list_holds.hold(game.pk, own):
            raise list_versions.gone()
        if state.puzzle and state.puzzle.day and seats[0].user_id:
            fields = state.puzzle.model_dump(include={"day", "fragment"})
            fields["language"] = state.language.code
            PuzzleTry.objects.create(user_id=seats[0].user_id, game=game, **fields)

    def on_end(self, game: Game, state: State, seats: Sequence[Seat]) -> None:
        if state.puzzle:
            records.note_result(game, seats[0].rank == 1)
        if state.list_version is not None:
            is_finished = game.status == Game.Status.FINISHED
            list_holds.release(game.pk, after=_REVIEW_TIME if is_finished else None)

    def daily(self, user: User | None, day: date) -> Daily:
        return records.daily_of(user, day, languages.closest(get_language()).code)

    def daily_results(self, user_ids: Collection[int], day: date) -> list[DailyResult]:
        return records.daily_results(user_ids, day)

    def add_up(self, sums: Mapping[int, Json], games: Q) -> None:
        records.add_up(sums, games)

    def profile(self, user: User) -> Json | None:
        return totals.tally_of(user, self.slug).own or None

    def merge_guest(self, guest: User, user: User) -> None:
        """An account that has a rating keeps it: two ratings' changes would not add up."""
        if user.puzzle_tries.exclude(difficulty=None).exists():
            guest.puzzle_tries.update(rating_change=0)
        guest.puzzle_tries.update(user=user)

    def export(self, user: User) -> Json:
        fields = ("game", "language", "fragment", "day", "is_solved", "rating_change")
        tries = list(user.puzzle_tries.order_by("pk").values(*fields))
        return {"puzzle_rating": records.rating_of(user), "puzzles": tries} if tries else {}

    def forget(self, user: User) -> None:
        user.puzzle_tries.all().delete()

    def fetch(self, need: Need, game: Game, until: float) -> Any:
        judge, own = need.params["judge"], game.material.get("list_version")
        language = game.options.get("language", languages.DEFAULT)
        if need.name == "example":
            fragment, min_length = need.params["fragment"], need.params["min_length"]
            at_start = need.params.get("at_start", False)
            if own is not None:
                return own_lists.word_holding(fragment, min_length, at_start, own, language)
            # Under the API's rule, only an everyday word is sure to have worked.
            source: Any = "everyday" if judge == "api" else "full"
            return verdicts.word_holding(fragment, min_length, source, at_start, language)
        word, is_defence = need.params["word"], need.name == "defends"
        if own is not None:
            verdict = own_lists.verdict_on(word, own, language)
        elif judge == "api":
            verdict = verdicts.by_api(word, "full" if is_defence else "standard", until)
        elif is_defence:
            verdict = verdicts.by_list_or_api(word, is_live=True, until=until, language=language)
        else:
            [verdict] = verdicts.by_list([word], judge, language)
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
        if state.list_version is not None:
            return _own_words(state)
        fragment = state.fragment
        holding = Q(word__contains=fragment)
        if state.variant == "flip":
            holding |= Q(word__contains=fragment[::-1])
        rulings = Ruling.objects.filter(holding, language=state.language.code).order_by("word")
        return {"rulings": dict(rulings.values_list("word", "is_allowed")) if fragment else {}}

    def review_record(self, game: Game, states: Sequence[State], moves: Sequence[Move]) -> Json:
        return record_of(states, [move.events for move in moves]) | _own_words(states[0])


def _own_words(state: State) -> Json:
    version = state.list_version
    return (
        {} if version is None else {"own_words": own_lists.lines_of(version, state.language.code)}
    )


kind = PwucaKind()
