"""Codewords on the site: its word lists, and what a lobby's last round hands to the next."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _
from numpy.typing import NDArray

from accounts.models import User
from dictionary import lists, verdicts
from dictionary.lexicon import languages, word_vectors
from dictionary.lexicon.codewords import card_words
from dictionary.lexicon.list_index import HAS_VECTOR, OFFENSIVE, Entry, word_key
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
"""Outside English, this many of a list's words are searched for ones that computers know."""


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
            if index not in state.turned and not vectors.knows_plainly(word):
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

    sources: list[Sequence[str]] = []
    if options.word_list:
        sources.append(_sample(options, used, denied, for_computers))
    if not sources or options.word_list_use == "mixed":
        sources.append([word for word in card_words(language.code) if not is_barred(word)])
    return sources


def _sample(
    options: Options, used: Sequence[str], denied: set[str], for_computers: bool
) -> list[str]:
    """Enough of an own list for one round, at random."""
    words, random = (
        lists.words_of(lists.find_list(options.word_list).version_id),
        np.random.default_rng(),
    )
    # The index marks what offends in English, which would bar innocent words of other languages.
    # What computers know is likewise marked for English alone.
    barred = OFFENSIVE if options.language == languages.DEFAULT else 0
    wanted = HAS_VECTOR if for_computers and barred else 0
    offensive = () if barred else languages.get(options.language).words.offensive
    fit = words.traits & (wanted | barred) == wanted
    fit[words.places_of(map(word_key, chain(denied, offensive)))] = False
    fresh = fit.copy()
    fresh[words.places_of(map(word_key, used))] = False

    def some(among: NDArray[np.bool_], most: int) -> list[str]:
        places = np.flatnonzero(among)
        must_sift = for_computers and not wanted
        drawn = random.choice(places, min(_MAX_SIFTED if must_sift else most, len(places)), False)
        found = [entry.word for entry in words.read(list(drawn))]
        if must_sift:
            found = list(filter(word_vectors.built_in(options.language).knows_plainly, found))
            random.shuffle(found)
        return found[:most]

    found = some(fresh, options.card_count)
    if len(found) < options.card_count:
        found += some(fit & ~fresh, _MAX_USED_READ)
    return found


kind = CodewordsKind()
