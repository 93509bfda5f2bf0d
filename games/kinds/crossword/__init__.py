"""Crossword Builder on the site."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date, timedelta
from typing import Any

from django.db.models import F
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from dictionary import lexicons, list_holds, list_versions, lists
from dictionary.lexicon.list_index import Entry
from dictionary.models import Lexicon
from games.clocks import MINUTE, Clock
from games.kinds.base import Deal, Kind, list_name
from games.kinds.crossword import puzzles, reviewing
from games.kinds.crossword.judging import judge, unplayable, vocabulary
from games.kinds.days import Daily, DailyResult
from games.models import Game, Move, Seat
from games.rules.contract import Json, Need
from games.rules.crossword import Crossword
from games.rules.crossword.layout import read_layout
from games.rules.crossword.model import State
from games.rules.crossword.options import CLUB, WORD_LISTS, Options
from games.rules.draws import Draws
from pwuca_core.refusals import Refusal

REVIEW_TIME = timedelta(days=30)
"""How long a finished game keeps its own list, which working out a review needs."""


CLUB_CLOCK = Clock(bank_seconds=25 * MINUTE, overtime_seconds=10 * MINUTE)


def word_list_choices() -> list[tuple[str, str]]:
    """The built-in lists, and then the site's lexicons."""
    offered = Lexicon.objects.filter(is_offered=True)
    built_in = [(name, gettext(label)) for name, label in WORD_LISTS.items()]
    return built_in + [(each.name, _lexicon_label(each.name)) for each in offered]


def _lexicon_label(name: str) -> str:
    return gettext("%(name)s: a lexicon of this site") % {"name": name}


def _lexicon_of(options: Options) -> Lexicon | None:
    if options.own_list or options.word_list in WORD_LISTS:
        return None
    lexicon = lexicons.named(options.word_list)
    if not (lexicon and lexicon.is_offered):
        message = gettext("There is no such word list. Choose from: %(names)s.")
        raise Refusal("bad_options", message % {"names": ", ".join(dict(word_list_choices()))}, 422)
    if lexicon.language != options.language:
        message = gettext("The lexicon %(name)s is in another language.")
        raise Refusal("bad_options", message % {"name": lexicon.name}, 422)
    return lexicon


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
        _("Medium: the highest score in everyday words"),
        _("Hard: every word, and plans its rack and the endgame"),
        _("Casual: common words, and tries a little"),
        _("Steady: common words, good scores"),
    )
    bot_order = (1, 4, 5, 2, 3)
    preselected_options = {"word_list": "tiles"}
    review_version = 3

    def upgrade_options(self, options: Json) -> Json:
        # Spelled out here too, so that the preset wins over what a rated lobby preselects.
        return super().upgrade_options(
            CLUB | options if options.get("preset") == "club" else options
        )

    def preset_clock(self, options: Json) -> Clock:
        return CLUB_CLOCK if options.get("preset") == "club" else Clock()

    def default_options(self, is_public: bool, is_rated: bool) -> Json:
        return {"dictionary": "checked"} if is_public or is_rated else {}

    def option_choices(self, user: User | None) -> Mapping[str, Sequence[tuple[str, str]]]:
        own_lists = [("", gettext("None")), *lists.choices(user)]
        return {"word_list": word_list_choices(), "own_list": own_lists}

    def public_options(self, options: Json) -> Json:
        shown = dict(options)
        if options.get("seed"):  # Whoever knows it can work out the bag.
            shown["seed"] = gettext("Chosen, so the game is unrated")
        if options.get("dictionary") != "challenge":
            shown.pop("challenge_rule", None)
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
        _lexicon_of(options)

    def check_players(self, options: Options, count: int, has_bots: bool) -> None:
        # A trial deal, which refuses if the tiles do not fill the racks.
        self.rules.setup(options, [None] * count, {}, Draws("trial"))

    def may_be_rated(self, options: Options) -> bool:
        return not options.seed

    def deal(self, deal: Deal) -> Json:
        options = deal.options
        material: Json = {"equipment": options.equipment().model_dump(mode="json")}
        if options.own_list:
            material["list_version"] = lists.find_list(options.own_list).version_id
        elif lexicon := _lexicon_of(options):
            material |= {"list_version": lexicon.version_id, "lexicon": lexicon.name}
        return material

    def undealt(self, entries: Sequence[Entry]) -> Iterable[tuple[str, str]]:
        return unplayable([entry.word for entry in entries], self.rules.options_model().equipment())

    def scores_so_far(self, state: State) -> Sequence[int]:
        return state.scores

    def on_start(self, game: Game, state: State, seats: Sequence[Seat]) -> None:
        own = state.word_list
        if isinstance(own, int) and not list_holds.hold(game.pk, own):
            raise list_versions.gone()

    def on_end(self, game: Game, state: State, seats: Sequence[Seat]) -> None:
        if isinstance(state.word_list, int):
            is_finished = game.status == Game.Status.FINISHED
            list_holds.release(game.pk, after=REVIEW_TIME if is_finished else None)

    def fetch(self, need: Need, game: Game, until: float) -> Any:
        return [verdict.model_dump() for verdict in judge(**need.params)]

    def bot_knowledge(self, game: Game, seat: int) -> Json:
        state = self.state_of(game)
        letters = state.equipment.tiles.letters
        return vocabulary(state.word_list, letters, state.language, bool(state.lexicon))

    def review_record(self, game: Game, states: Sequence[State], moves: Sequence[Move]) -> Json:
        return reviewing.of_game(states, moves)

    def daily(self, user: User | None, day: date) -> Daily:
        return puzzles.daily_of(user, day)

    def daily_results(self, user_ids: Collection[int], day: date) -> Iterable[DailyResult]:
        return puzzles.daily_results(user_ids, day)

    def merge_guest(self, guest: User, user: User) -> None:
        puzzles.merge_guest(guest, user)

    def export(self, user: User) -> Json:
        puzzle = {name: F(f"puzzle__{name}") for name in ("language", "day", "number")}
        tries = user.best_play_tries.order_by("pk").values("plays", "is_solved", **puzzle)
        return {"puzzles": list(tries)} if tries else {}

    def forget(self, user: User) -> None:
        user.best_play_tries.all().delete()


kind = CrosswordKind()
