"""Codewords on the site: its word lists, and what a lobby's last round hands to the next."""

import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, islice

import numpy as np
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _
from numpy.typing import NDArray

from accounts.models import User
from dictionary import lists, verdicts
from dictionary.lexicon import languages, word_vectors
from dictionary.lexicon.codewords import card_words
from dictionary.lexicon.list_index import HAS_VECTOR, OFFENSIVE, Entry, word_key
from dictionary.list_versions import StoredWords
from games.bots.codewords.knowledge import Knowledge, hints_in
from games.kinds import undealt
from games.kinds.base import Deal, Kind, Player, list_name
from games.models import Game
from games.rules.codewords import Codewords, CodewordsWithForfeits, series
from games.rules.codewords.model import State
from games.rules.codewords.options import Options
from games.rules.contract import Illegal, Json, Need, gettext_noop
from games.rules.draws import Draws

_MAX_USED_READ = 1000
"""When a list starts again, this many of its used words are enough to draw from."""
_MAX_SIFTED = 2000
"""Outside English, this many of a list's words are searched for ones that may be dealt."""


class CodewordsKind(Kind):
    slug = "codewords"
    title = _("Codewords")
    blurb = _("Two teams, one-word hints. Find your cards, and keep clear of the assassin.")
    versions = [Codewords(), CodewordsWithForfeits()]
    team_names = [_("Red"), _("Blue")]
    rematch_label = _("Next round")
    bot_levels = [
        _("Easy: one card a hint"),
        _("Medium: up to two cards"),
        _("Hard: up to four cards"),
    ]

    def option_choices(self, user: User | None) -> Mapping[str, Sequence[tuple[str, str]]]:
        return {"word_list": [("", str(_("None: the built-in words"))), *lists.choices(user)]}

    def public_options(self, options: Json) -> Json:
        """A list's key opens all of it, so only its name is told."""
        if not options["word_list"]:
            return options | {"word_list_use": None}
        return options | {"word_list": list_name(options["word_list"])}

    def check_options(self, options: Options) -> None:
        series.check_enough(_word_lists(options, ()), options.card_count)

    def check_players(self, options: Options, count: int, has_bots: bool) -> None:
        if has_bots:
            _known_word_lists(options, ())

    def deal(self, deal: Deal) -> Json:
        computers = [seat for seat, player in enumerate(deal.players) if player.bot_level]
        so_far = _series_after(deal.previous) if deal.previous else series.Series()
        return series.deal(
            so_far,
            deal.options,
            (_known_word_lists if computers else _word_lists)(deal.options, so_far.used),
            [str(player.user.pk) if player.user else player.name for player in deal.players],
            [player.team for player in deal.players],
            Draws(secrets.token_hex(16)),
            computers,
        )

    def undealt(self, entries: Sequence[Entry]) -> Iterator[tuple[str, str]]:
        denied = set(map(word_key, verdicts.denied_words()))
        # A list names no language, so its reader's is tried besides English.
        own = languages.closest(get_language()).code
        vectors = word_vectors.built_in(own) if word_vectors.exist_for(own) else None
        for word, _clue, traits in entries:
            if traits & OFFENSIVE:
                yield word, str(undealt.OFFENSIVE)
            elif word_key(word) in denied:
                yield word, str(undealt.RULED_OUT)
            elif not traits & HAS_VECTOR and not (vectors and vectors.knows_plainly(word)):
                yield word, gettext("Only when computer players take part: they don’t know it")

    def fetch(self, need: Need, game: Game, until: float) -> bool:
        if need.name == "may_wait":
            # A team's last player waits for a latecomer only if there can be one, and they care.
            last = game.seats.filter(number=need.params["seat"], bot_level=None)
            return not game.is_rated and last.exists()
        # Whether the guessers understand a hint. People are taken to know every word.
        people = game.seats.filter(number__in=need.params["guessers"], bot_level=None)
        language = game.options["language"]
        return people.exists() or word_vectors.built_in(language).knows(need.params["word"])

    def may_chat(self, state: State, seat: int) -> bool:
        return seat not in state.seen_solution

    def check_bots(self, options: Options) -> None:
        if not word_vectors.exist_for(options.language):
            raise Illegal(
                "bots_need_english",
                gettext_noop("Computer players don’t know that language. Choose another."),
            )

    def check_bot_takeover(self, state: State) -> None:
        self.check_bots(state.options)
        vectors = word_vectors.built_in(state.options.language)
        for index, word in enumerate(state.words):
            if index not in state.turned and not vectors.knows_surely(word):
                raise Illegal(
                    "card_unknown",
                    gettext_noop("The computer cannot play this round: it doesn’t know %(card)s."),
                    card=word.upper(),
                )

    def computer_table(self, person: Player, level: int) -> Sequence[Player]:
        """The level is the rivals'. The partner plays its best, and gives the first hints."""
        partner = Player.bot(len(self.bot_levels), 0, taken=[person.name])
        players = [partner, replace(person, team=0)]
        for _rival in range(2):
            players.append(Player.bot(level, 1, taken=[player.name for player in players]))
        return players

    def bot_knowledge(self, game: Game, seat: int) -> Json:
        moves = game.moves.filter(number__lte=game.version).order_by("number")
        return Knowledge(
            computers=tuple(game.seats.exclude(bot_level=None).values_list("number", flat=True)),
            hints=hints_in(chain.from_iterable(moves.values_list("events", flat=True))),
            denied=frozenset(verdicts.denied_words(game.options["language"])),
        ).model_dump(mode="json")


def _series_after(game: Game) -> series.Series:
    people = [seat.name if seat.bot_level else str(seat.user_id) for seat in game.seats.all()]
    state = kind.state_of(game)
    # An annulled round is one that nobody won.
    return series.Series.after(
        game.material, state.but(ending=None) if game.is_annulled else state, people
    )


def _known_word_lists(options: Options, used: Sequence[str]) -> list[Sequence[str]]:
    """Without the words that computer players could neither hint at nor keep clear of."""
    vectors = word_vectors.built_in(options.language)
    known: list[Sequence[str]] = [
        [word for word in words if vectors.knows_plainly(word)]
        for words in _word_lists(options, used, for_computers=True)
    ]
    if (have := len(set().union(*known))) < options.card_count:
        raise Illegal(
            "too_few_known",
            gettext_noop(
                "This grid takes %(count)s words, and the computer knows %(have)s on that list."
                " Mix the list in, or choose a smaller grid."
            ),
            count=options.card_count,
            have=have,
        )
    return known


def _word_lists(
    options: Options, used: Sequence[str], for_computers: bool = False
) -> list[Sequence[str]]:
    language = languages.get(options.language)
    denied = verdicts.denied_words(language.code)

    def is_barred(word: str) -> bool:
        return (folded := language.fold(word)) in denied or language.words.is_offensive(folded)

    def is_fit(word: str) -> bool:
        if is_barred(word):
            return False
        return not for_computers or word_vectors.built_in(language.code).knows_plainly(word)

    sources: list[Sequence[str]] = []
    if options.word_list:
        words = lists.words_of(lists.find_list(options.word_list).version_id)
        if language.code == languages.DEFAULT:
            wanted = HAS_VECTOR if for_computers else 0
            fit = words.traits & (wanted | OFFENSIVE) == wanted
            fit[words.places_of(map(word_key, denied))] = False
            sources.append(_sample(words, fit, used, options.card_count))
        else:
            # The index knows English alone: it would take CONO for COÑO. So the words are read.
            every = np.ones(len(words.traits), np.bool_)
            sources.append(_sample(words, every, used, options.card_count, is_fit))
    if not sources or options.word_list_use == "mixed":
        sources.append(list(filter(is_fit, card_words(language.code))))
    return sources


def _sample(
    words: StoredWords,
    fit: NDArray[np.bool_],
    used: Sequence[str],
    count: int,
    sieve: Callable[[str], bool] | None = None,
) -> list[str]:
    """Enough of an own list for one round, at random, from the places that are `fit`."""
    random, fresh = np.random.default_rng(), fit.copy()
    fresh[words.places_of(map(word_key, used))] = False

    def some(among: NDArray[np.bool_], most: int) -> list[str]:
        places = np.flatnonzero(among)
        drawn = random.choice(places, min(_MAX_SIFTED if sieve else most, len(places)), False)
        found = [entry.word for entry in words.read(list(drawn))]
        random.shuffle(found)
        return list(islice(filter(sieve, found), most))

    found = some(fresh, count)
    if len(found) < count:
        found += some(fit & ~fresh, _MAX_USED_READ)
    return found


kind = CodewordsKind()
