"""The "Find the best play" puzzles: one a day in each language, and a series to practise on."""

from collections.abc import Collection, Iterator
from datetime import date

from django.db import transaction
from django.db.models import Max
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from accounts import limits
from accounts.models import User
from dictionary.lexicon import languages
from games.computer.workers import tables_folder, think
from games.kinds.crossword import reviewing, trying
from games.kinds.crossword.judging import vocabulary
from games.kinds.crossword.models import BestPlayPuzzle, BestPlayTry
from games.kinds.days import Daily, DailyResult
from games.rules.crossword.board import Equipment
from games.rules.crossword.model import Play
from games.rules.crossword.presets import preset
from pwuca_core.refusals import Refusal

TITLE = _("Find the best play")
MAX_PLAYS = 3
WORD_LIST = "tiles"


def with_tiles(code: str) -> str:
    """That language, or English if it has no tiles."""
    return code if languages.get(code).games.get("crossword") else languages.DEFAULT


def daily_try(user: User, language: str, day: date) -> BestPlayTry:
    return user.best_play_tries.get_or_create(puzzle=_puzzle(user, language, day, None))[0]


def next_try(user: User, language: str) -> BestPlayTry:
    """Their unfinished puzzle of the series, or else the next."""
    series = user.best_play_tries.filter(puzzle__language=language, puzzle__day=None)
    if begun := series.filter(is_solved=None).first():
        return begun
    number = series.aggregate(last=Max("puzzle__number", default=0))["last"] + 1
    return user.best_play_tries.get_or_create(puzzle=_puzzle(user, language, None, number))[0]


def answer(attempt: BestPlayTry, play: Play) -> None:
    """A play that is not allowed costs no try, and nor does one that was tried before."""
    if attempt.is_solved is not None:
        return
    puzzle = attempt.puzzle
    equipment = Equipment.model_validate(puzzle.data["equipment"])
    past_game = reviewing.past_game(equipment, WORD_LIST, puzzle.language, [])
    judged = trying.judge(past_game, puzzle.data["position"] | {"version": 0, "seat": 0}, play)
    played = judged["played"]
    # The answer stays right even if a later ruling takes its word away.
    is_answer = played["tiles"] == puzzle.data["best"][0]["tiles"]
    if not (is_answer or judged["is_listed"]):
        raise Refusal("not_a_word", gettext("That play makes a word that is not in the list."))
    with transaction.atomic():
        for now in BestPlayTry.objects.filter(pk=attempt.pk, is_solved=None).select_for_update():
            if all(earlier["tiles"] != played["tiles"] for earlier in now.plays):
                now.plays.append(played)
            if is_answer or played["rank"] == 1:
                now.is_solved = True
            elif len(now.plays) >= MAX_PLAYS:
                now.is_solved = False
            now.save(update_fields=["plays", "is_solved"])


def give_up(attempt: BestPlayTry) -> None:
    BestPlayTry.objects.filter(pk=attempt.pk, is_solved=None).update(is_solved=False)


def daily_of(user: User | None, day: date, language: str | None = None) -> Daily:
    url = reverse("crossword-daily")
    if user is None:
        return Daily(TITLE, url)
    language = language or with_tiles(languages.closest(get_language()).code)
    tries = user.best_play_tries.filter(puzzle__language=language).exclude(puzzle__day=None)
    results = dict(tries.values_list("puzzle__day", "is_solved"))
    solved = {when for when, is_solved in results.items() if when and is_solved}
    return Daily.of(TITLE, url, day, solved, results[day] is not None if day in results else None)


def daily_results(user_ids: Collection[int], day: date) -> Iterator[DailyResult]:
    ended = BestPlayTry.objects.filter(user__in=user_ids, puzzle__day=day).exclude(is_solved=None)
    rows = ended.values_list("puzzle__language", "user", "is_solved", "plays")
    for code, user_id, is_solved, plays in rows:
        if language := languages.installed().get(code):
            title = gettext("Best play: %(language)s") % {"language": gettext(language.name)}
            yield DailyResult(title, user_id, len(plays) if is_solved else None)


def merge_guest(guest: User, user: User) -> None:
    """Where both have begun a puzzle, the account's try counts, unless it is untouched."""
    own = user.best_play_tries
    own.filter(is_solved=None, plays=[], puzzle__tries__user=guest).delete()
    guest.best_play_tries.exclude(puzzle__in=own.values("puzzle")).update(user=user)


def _puzzle(asker: User, language: str, day: date | None, number: int | None) -> BestPlayPuzzle:
    which = {"language": language, "day": day, "number": number}
    if made := BestPlayPuzzle.objects.filter(**which).first():
        return made
    limits.spend("game", asker)
    equipment = preset("tournament", language)
    words = vocabulary(WORD_LIST, equipment.tiles.letters, language)
    # Signed, so that nobody can work out tomorrow's from the source.
    seed = salted_hmac("best-play", f"{language} {day} {number}", algorithm="sha256").hexdigest()
    data = think("crossword", "puzzle", equipment.model_dump(), words, seed, tables_folder())
    if data is None:
        raise Refusal("no_puzzle", gettext("No puzzle could be made in this language."), 409)
    data["equipment"] = equipment.model_dump()
    return BestPlayPuzzle.objects.get_or_create(defaults={"data": data}, **which)[0]
