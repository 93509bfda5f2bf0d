"""Crossword Builder on the site."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from dictionary import list_holds, list_versions, lists
from dictionary.lexicon.list_index import Entry
from games.kinds.base import Deal, Kind, list_name
from games.kinds.crossword import reviewing
from games.kinds.crossword.judging import judge, unplayable, vocabulary
from games.models import Game, Move, Seat
from games.rules.contract import Json, Need
from games.rules.crossword import Crossword
from games.rules.crossword.layout import read_layout
from games.rules.crossword.model import State
from games.rules.crossword.options import Options
from games.rules.draws import Draws

REVIEW_TIME = timedelta(days=30)
"""How long a finished game keeps its own list, which working out a review needs."""


class CrosswordKind(Kind):
    slug = "crossword"
    title = _("Crossword Builder")
    blurb = _("Seven tiles, one board, and words that cross. Play it live, or over days.")
    versions = [Crossword()]
    plays_at_one_keyboard = True
    takes_bank = takes_overtime = True
    ties_go_by_spread = True
    urls = "games.kinds.crossword.urls"
    bot_levels = (
        _("Easy: common words, modest scores"),
        _("Medium: always the highest score"),
        _("Hard: plans its rack and the endgame"),
    )
    review_version = 2

    def default_options(self, is_public: bool, is_rated: bool) -> Json:
        return {"dictionary": "checked"} if is_public or is_rated else {}

    def option_choices(self, user: User | None) -> Mapping[str, Sequence[tuple[str, str]]]:
        return {"own_list": [("", gettext("None")), *lists.choices(user)]}

    def public_options(self, options: Json) -> Json:
        shown = dict(options)
        if options.get("seed"):  # Whoever knows it can work out the bag.
            shown["seed"] = gettext("Chosen, so the game is unrated")
        if options.get("own_list"):
            shown.pop("word_list", None)
            shown["own_list"] = list_name(options["own_list"])
        if options.get("layout", "").strip():
            rows = read_layout(options["layout"])
            shown |= {"width": len(rows[0]), "height": len(rows)}
        return shown

    def check_options(self, options: Options) -> None:
        if options.own_list:
            lists.find_list(options.own_list)

    def check_players(self, options: Options, count: int, has_bots: bool) -> None:
        # A trial deal, which refuses if the tiles do not fill the racks.
        self.rules.setup(options, [None] * count, {}, Draws("trial"))

    def may_be_rated(self, options: Options) -> bool:
        return not options.seed

    def deal(self, deal: Deal) -> Json:
        if not deal.options.own_list:
            return {}
        return {"list_version": lists.find_list(deal.options.own_list).version_id}

    def undealt(self, entries: Sequence[Entry]) -> Iterable[tuple[str, str]]:
        return unplayable([entry.word for entry in entries], self.rules.options_model().equipment())

    def scores_so_far(self, state: State) -> Sequence[int]:
        return state.scores

    def on_step(
        self, game: Game, state: State, seats: Sequence[Seat], events: Sequence[Json]
    ) -> None:
        own = state.word_list
        if game.version == 0 and isinstance(own, int) and not list_holds.hold(game.pk, own):
            raise list_versions.gone()

    def on_end(self, game: Game, state: State, seats: Sequence[Seat]) -> None:
        if isinstance(state.word_list, int):
            is_finished = game.status == Game.Status.FINISHED
            list_holds.release(game.pk, after=REVIEW_TIME if is_finished else None)

    def fetch(self, need: Need, game: Game, until: float) -> Any:
        return [verdict.model_dump() for verdict in judge(**need.params)]

    def bot_knowledge(self, game: Game, seat: int) -> Json:
        state = self.state_of(game)
        return vocabulary(state.word_list, state.equipment.tiles.letters)

    def review_record(self, game: Game, states: Sequence[State], moves: Sequence[Move]) -> Json:
        return reviewing.of_game(states, moves)


kind = CrosswordKind()
