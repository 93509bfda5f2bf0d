"""Codewords on the site: its word lists, and what a lobby's last round hands to the next."""

import secrets
from collections.abc import Mapping, Sequence

from django.utils.translation import gettext_lazy as _

from accounts.models import User
from dictionary import lists, verdicts
from dictionary.lexicon.codewords import card_words
from dictionary.lexicon.english import is_offensive, offensive_words
from dictionary.models import WordList
from games.kinds.base import Deal, Kind
from games.models import Game
from games.rules.codewords import Codewords, series
from games.rules.codewords.model import State
from games.rules.codewords.options import Options
from games.rules.contract import Json
from games.rules.draws import Draws


class CodewordsKind(Kind):
    slug = "codewords"
    title = _("Codewords")
    blurb = _("Two teams, one-word hints. Find your cards, and keep clear of the assassin.")
    versions = [Codewords()]
    team_names = [_("Red"), _("Blue")]
    rematch_label = _("Next round")

    def option_choices(self, user: User | None) -> Mapping[str, Sequence[tuple[str, str]]]:
        return {"word_list": [("", str(_("None: the built-in words"))), *lists.choices(user)]}

    def public_options(self, options: Json) -> Json:
        """A list's key opens all of it, so only its name is told."""
        if not options["word_list"]:
            return options | {"word_list_use": None}
        names = WordList.objects.filter(key=options["word_list"]).values_list("name", flat=True)
        return options | {"word_list": names.first() or str(_("A deleted list"))}

    def check_options(self, options: Options) -> None:
        series.check_enough(_word_lists(options), options.card_count)

    def deal(self, deal: Deal) -> Json:
        return series.deal(
            _series_after(deal.previous) if deal.previous else series.Series(),
            deal.options,
            _word_lists(deal.options),
            [str(player.user.pk) if player.user else player.name for player in deal.players],
            [player.team for player in deal.players],
            Draws(secrets.token_hex(16)),
        )

    def may_chat(self, state: State, seat: int) -> bool:
        return seat not in state.seen_solution


def _series_after(game: Game) -> series.Series:
    people = [str(seat.user_id) for seat in game.seats.all()]
    return series.Series.after(game.material, State.model_validate(game.state), people)


def _word_lists(options: Options) -> list[Sequence[str]]:
    sources: list[Sequence[str]] = []
    if options.word_list:
        sources.append(list(lists.clues_of(lists.find_list(options.word_list).version_id)))
    if not sources or options.word_list_use == "mixed":
        sources.append(card_words(options.language))
    if options.language != "en":
        # Rulings and the offensive list are English, and would bar innocent foreign words.
        return sources
    barred = verdicts.denied_words() | offensive_words()
    # Only phrases need the slower check, which matters on a list of 300,000.
    return [
        [w for w in words if w not in barred and (w.isalpha() or not is_offensive(w))]
        for words in sources
    ]


kind = CodewordsKind()
