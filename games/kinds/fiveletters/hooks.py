from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date
from functools import cache
from typing import Any

from django.db.models import F, Q
from django.urls import reverse
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from dictionary import lists, verdicts
from dictionary.lexicon import five_letters, languages
from games.kinds.base import Deal, Kind, list_name
from games.kinds.days import Daily, DailyResult, is_over_everywhere
from games.kinds.fiveletters import dealing, word_sets
from games.kinds.fiveletters.models import DailyWord, WordAttempt
from games.kinds.fiveletters.records import Record, add_practice, dailies_of, records_of
from games.kinds.set_words import Answer, SetWords
from games.models import Game, Move, Seat
from games.play.interventions import abort
from games.rules.contract import Json, Need
from games.rules.fiveletters import FiveLetters
from games.rules.fiveletters.model import State
from games.rules.fiveletters.series import (
    MAX_WORDS,
    FiveLettersSeries,
    SeriesOptions,
    SeriesState,
)
from pwuca_core.refusals import Refusal


class FiveLettersKind(Kind):
    slug = "fiveletters"
    title = _("Five Letters")
    blurb = _("Find the hidden word in six tries. Play the daily word, practise, or race.")
    versions = [FiveLetters(), FiveLettersSeries()]
    is_race = True
    urls = "games.kinds.fiveletters.urls"
    review_version = 1
    solver = "games.kinds.fiveletters.solving"

    def option_choices(self, user: User | None) -> Mapping[str, Sequence[tuple[str, str]]]:
        return {"own_list": [("", gettext("None")), *lists.choices(user)]}

    def public_options(self, options: Json) -> Json:
        key = options.get("own_list")
        return options | {"own_list": list_name(key)} if key else options

    def check_options(self, options: SeriesOptions) -> None:
        if options.own_list:
            word_sets.on_list(options)

    def may_be_rated(self, options: SeriesOptions) -> bool:
        return not options.own_list and options.pace != "host"

    def deal(self, deal: Deal) -> Json:
        options = deal.options
        if not options.own_list and (options.words or 1) == 1:
            return dealing.material(
                *dealing.random_word(options.language, own_letters=options.own_letters)
            )
        seats = [seat for seat, player in enumerate(deal.players) if player.user == deal.host]
        host = {"has_host": deal.host is not None, "host": seats[0] if seats else None}
        return word_sets.material(word_sets.draw(options), options.language) | host

    def list_options(self, key: str) -> Json:
        return {"own_list": key}

    def deal_set_words(
        self,
        options: SeriesOptions,
        words: Sequence[tuple[str, str]] | None = None,
        whole: bool = False,
    ) -> SetWords:
        language = options.language
        chosen = word_sets.draw(options) if words is None else word_sets.fitting(words, language)
        chosen = list(chosen[:MAX_WORDS])
        unkeyed = options.but(own_list="", words=len(chosen), pace="anyone")
        material = word_sets.material(chosen, language) | {"is_set": True}
        return SetWords(unkeyed.model_dump(mode="json"), material, chosen)

    def answers(self, game: Game) -> list[list[Answer]]:
        return word_sets.answers(game)

    def scores_so_far(self, state: State) -> Sequence[int]:
        if isinstance(state, SeriesState):
            return [total.solved for total in state.totals]
        return [int(player.status == "solved") for player in state.players]

    def is_host_paced(self, state: State) -> bool:
        return isinstance(state, SeriesState) and state.is_host_paced

    def fetch(self, need: Need, game: Game, until: float) -> Any:
        word, language = need.params["word"], need.params["language"]
        [verdict] = verdicts.by_list([word], "full", language)
        if verdict.source == "ruling":
            return verdict.valid
        return word in five_letters.guesses(language)

    def on_end(self, game: Game, state: State, seats: Sequence[Seat]) -> None:
        # A record is of single words, which came with no clue.
        is_other = isinstance(state, SeriesState) and (state.words[1:] or state.words[0].clue)
        if game.status != Game.Status.FINISHED or is_other:
            return
        for seat, player in zip(seats, state.players, strict=True):
            solved_in = len(player.guesses) if player.status == "solved" else None
            result = {"is_finished": True, "solved_in": solved_in}
            if state.material.day:
                game.word_attempts.update(**result)
            elif seat.user_id:
                game.word_attempts.create(user_id=seat.user_id, **result)

    def on_annul(self, game: Game) -> None:
        game.word_attempts.all().delete()

    def check_viewer(self, game: Game, user: User | None) -> None:
        """While a daily word is still on, its games open only to those who know it already."""
        state = self.state_of(game)
        day = state.material.day
        if day is None or is_over_everywhere(day):
            return
        word = DailyWord.objects.filter(language=state.options.language, day=day)
        if not (user and user.word_attempts.filter(daily__in=word, is_finished=True).exists()):
            message = gettext(
                "No peeking: this is a daily word. The game opens once you have played that word "
                "yourself, or when its day is over all round the world."
            )
            raise Refusal("daily_secret", message, 403)

    def review_record(self, game: Game, states: Sequence[State], moves: Sequence[Move]) -> Json:
        last = states[-1]
        guesses: list[list[Json]] = [[] for _player in last.players]
        for move, state in zip(moves, states[1:], strict=True):
            for made, player in zip(guesses, state.players, strict=True):
                if not player.guesses:  # Of several words, the last is reviewed.
                    made.clear()
                if len(player.guesses) > len(made):
                    made.append({"word": player.guesses[-1], "version": move.number})
        return {
            "options": last.options.model_dump(exclude={"own_list"}),
            "answer": last.material.answer,
            "guesses": guesses,
            "denied": sorted(verdicts.denied_words(last.options.language)),
        }

    def daily(self, user: User | None, day: date) -> Daily:
        title, url = _("Daily word"), reverse("fiveletters-daily")
        if user is None:
            return Daily(title, url)
        language = languages.closest(get_language()).code
        tried = list(
            dailies_of(user)
            .filter(daily__language=language)
            .values_list("daily__day", "is_finished", "solved_in")
        )
        solved = {when for when, _is_finished, solved_in in tried if when and solved_in}
        today = next((is_finished for when, is_finished, _solved_in in tried if when == day), None)
        return Daily.of(title, url, day, solved, today)

    def daily_results(self, user_ids: Collection[int], day: date) -> Iterator[DailyResult]:
        finished = WordAttempt.objects.filter(user__in=user_ids, daily__day=day, is_finished=True)
        title_of = cache(lambda language: Record(language).title)
        for language, user_id, tries in finished.values_list(
            "daily__language", "user", "solved_in"
        ):
            yield DailyResult(title_of(language), user_id, tries)

    def add_up(self, sums: Mapping[int, Json], games: Q) -> None:
        add_practice(sums, games)

    def profile(self, user: User) -> Json | None:
        records = list(records_of(user).values())
        return {"records": records} if records else None

    def merge_guest(self, guest: User, user: User) -> None:
        """Where both have a daily word, the account's attempt counts, unless it is untouched."""
        own = WordAttempt.objects.filter(user=user)
        for theirs in guest.word_attempts.filter(daily__attempts__user=user):
            ours = own.get(daily=theirs.daily)
            _discard(theirs if ours.game.version else ours)
        guest.word_attempts.exclude(game__in=own.values("game")).update(user=user)

    def export(self, user: User) -> Json:
        attempts = user.word_attempts.order_by("pk").values(
            "game", "is_finished", "solved_in", day=F("daily__day"), language=F("daily__language")
        )
        return {"attempts": list(attempts)} if attempts else {}

    def forget(self, user: User) -> None:
        user.word_attempts.all().delete()


def _discard(attempt: WordAttempt) -> None:
    """Its game stays in the history, but cannot be played on and counts for no record."""
    abort(attempt.game_id, "merged")
    attempt.game.seats.update(result="")
    attempt.delete()
