"""What ties a game's pure rules to the site. See docs/adding-a-game.md."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import count
from typing import Any, ClassVar

from django.db.models import Q
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.models import User
from dictionary.lexicon.list_index import Entry
from dictionary.models import WordList
from games.clocks import Clock
from games.kinds.days import Daily, DailyResult
from games.kinds.set_words import Answer, SetWords
from games.models import Game, Move, Seat
from games.rules.contract import AnyRules, Json, Need

_BOT_NAMES = ("Wisp", "Imp", "Pooka", "Sprite", "Brownie")


@dataclass(frozen=True)
class Player:
    user: User | None
    """None for a computer player."""
    name: str
    team: int | None = None
    bot_level: int | None = None

    @classmethod
    def bot(cls, level: int, team: int | None = None, taken: Collection[str] = ()) -> "Player":
        """A computer player, with a name that is not among `taken`."""
        base = _BOT_NAMES[level - 1]
        names = (f"{base} {number}" if number > 1 else base for number in count(1))
        return cls(None, next(name for name in names if name not in taken), team, level)


@dataclass(frozen=True)
class Deal:
    """A game that is about to start."""

    options: Any
    players: Sequence[Player]
    """By seat."""
    host: User | None
    previous: Game | None
    """The same lobby's latest game of this kind, perhaps of an older version of the rules."""


def list_name(key: str) -> str:
    """What to call a word list in public, where its key would open all of it."""
    found = WordList.objects.filter(key=key).first() if key.isalnum() else None
    return found.name if found else str(_("A deleted list"))


class Kind:
    slug: ClassVar[str]
    title: ClassVar[StrOrPromise]
    blurb: ClassVar[StrOrPromise]
    versions: ClassVar[Sequence[AnyRules]]
    """Every version of the rules that a stored game may use. New games get the last."""
    team_names: ClassVar[Sequence[StrOrPromise]] = ()
    rematch_label: ClassVar[StrOrPromise] = _("Rematch")
    plays_at_one_keyboard: ClassVar[bool] = False
    takes_bank: ClassVar[bool] = False
    """Whether a clock may have a bank. The rules must wait on one seat at a time."""
    takes_overtime: ClassVar[bool] = False
    """Whether a bank may be overdrawn, which the rules' `charge_overtime` makes players pay for."""
    is_race: ClassVar[bool] = False
    """Whether all seats get the same secret words, which a round of a tournament then shares."""
    ties_go_by_spread: ClassVar[bool] = False
    """Whether scores break ties in an event."""
    urls: ClassVar[str | None] = None
    """The dotted name of a URL module, which is mounted at /SLUG/."""
    bot_levels: ClassVar[Sequence[StrOrPromise]] = ()
    """A label for each level of computer player, from level 1. At most five."""
    bot_order: ClassVar[Sequence[int]] = ()
    """The levels, weakest first, if a later release put some between the others."""
    preselected_options: ClassVar[Json] = {}
    """What new forms start from. A program that names no options gets the rules' defaults."""
    bot_module: ClassVar[str | None] = None
    """The dotted name of the module with `choose` and `review`. By default, games.bots.SLUG."""
    review_version: ClassVar[int] = 0
    """0: no reviews. Raising it has stored reviews worked out again."""
    solver: ClassVar[str | None] = None
    """The dotted name of the module behind `pwuca solve SLUG`."""
    is_installed: ClassVar[bool] = True

    @property
    def rules(self) -> AnyRules:
        return self.versions[-1]

    @property
    def plays_alone(self) -> bool:
        return self.rules.min_seats == 1

    @property
    def bot_choices(self) -> list[tuple[int, StrOrPromise]]:
        """Weakest first."""
        order = self.bot_order or range(1, len(self.bot_levels) + 1)
        return [(level, self.bot_levels[level - 1]) for level in order]

    def rules_of(self, version: int) -> AnyRules:
        return next(rules for rules in self.versions if rules.version == version)

    def state_of(self, game: Game) -> Any:
        """A stored game's state, read by the version of the rules that it is played under."""
        return self.rules_of(game.rules_version).state_model.model_validate(game.state)

    def upgrade_options(self, options: Json) -> Json:
        """Some or all options of any version, for the latest. Extend it to rename or convert."""
        known = {name for rules in self.versions for name in rules.options_model.model_fields}
        retired = known - set(self.rules.options_model.model_fields)
        return {name: value for name, value in options.items() if name not in retired}

    def default_options(self, is_public: bool, is_rated: bool) -> Json:
        """What a lobby preselects, where that differs from the options' own defaults.

        A table with a computer player counts as public: it is not among friends.
        """
        return {}

    def form_options(self, is_public: bool, is_rated: bool) -> Json:
        return self.preselected_options | self.default_options(is_public, is_rated)

    def preset_clock(self, options: Json) -> Clock:
        """The clock that these options bring with them, where none is asked for."""
        return Clock()

    def option_choices(self, user: User | None) -> Mapping[str, Sequence[tuple[str, str]]]:
        """Menus for options whose choices are not fixed, such as a player's word lists."""
        return {}

    def public_options(self, options: Json) -> Json:
        """The options that everyone in a lobby, and whoever reads an export, may see."""
        return options

    def check_options(self, options: Any) -> None:
        """Refuse, as a lobby saves them, options that could not be dealt: a short list, say."""

    def check_players(self, options: Any, count: int, has_bots: bool) -> None:
        """Refuse options that could not be dealt to these players: too few tiles, say."""

    def may_be_rated(self, options: Any) -> bool:
        return True

    def deal(self, deal: Deal) -> Json:
        """The material for the rules' `setup`. It may raise a `Refusal`, and must not be slow."""
        return {}

    def list_options(self, key: str) -> Json:
        """The options that play a word list, where `deal_set_words` can."""
        return {}

    def deal_set_words(
        self, options: Any, words: Sequence[tuple[str, str]] | None = None, whole: bool = False
    ) -> SetWords | None:
        """Choose words now, for games that start later. None if the game asks for no words.

        `words`, each with its clue, replace those that the options name. With `whole`, options
        that name no count take all of their list.
        """
        return None

    def answers(self, game: Game) -> list[list[Answer]]:
        """By seat, for each word that has been shown. A seat that had left has none for it."""
        return []

    def scores_so_far(self, state: Any) -> Sequence[int] | None:
        """By seat, more being better, for an event's game that overruns. None is a draw."""
        return None

    def is_host_paced(self, state: Any) -> bool | None:
        """Whether only the host moves on to the next word. None if the game has no next word.

        Unless it is None, a host who sits out can time out everyone who is waited on.
        """
        return None

    def undealt(self, entries: Sequence[Entry]) -> Iterable[tuple[str, str]]:
        """Those of a list's words that this game would leave out, each with a translated reason."""
        return ()

    def fetch(self, need: Need, game: Game, until: float) -> Any:
        """The JSON answer to a need, by `until` on the monotonic clock. No transaction is open."""
        raise NotImplementedError(need.name)

    def on_start(self, game: Game, state: Any, seats: Sequence[Seat]) -> None:
        """Runs in the transaction that starts the game."""

    def on_step(
        self, game: Game, state: Any, seats: Sequence[Seat], events: Sequence[Json]
    ) -> None:
        """Runs in the transaction that starts the game, and in each that the rules move it in.

        Moves cost less in a Kind that does without it.
        """

    def on_end(self, game: Game, state: Any, seats: Sequence[Seat]) -> None:
        """Runs once, in the transaction that ends the game, however it ends."""

    def on_annul(self, game: Game) -> None:
        """Take a result that a moderator has annulled out of this game's own records."""

    def check_viewer(self, game: Game, user: User | None) -> None:
        """Raise a `Refusal` to keep a game from someone who holds no seat, even with its link."""

    def may_chat(self, state: Any, seat: int) -> bool:
        return True

    def check_bots(self, options: Any) -> None:
        """Refuse options that computer players cannot play."""

    def check_bot_takeover(self, state: Any) -> None:
        """Refuse a game in progress that a computer player could not carry on."""

    def computer_table(self, person: Player, level: int) -> Sequence[Player]:
        """Who sits down for "Play the computer"."""
        return [person, Player.bot(level, taken=[person.name])]

    def bots_to_act(self, state: Any, waiting_on: Sequence[int]) -> Sequence[int]:
        """Seats that a computer player might act in. Each is asked in turn until one does."""
        return waiting_on

    def reading_seconds(self, state: Any) -> float:
        """How much longer a computer player waits, since its move would hide what just happened."""
        return 0

    def bot_knowledge(self, game: Game, seat: int) -> Json:
        """What a bot is told besides its view. Nothing here may be hidden from that seat."""
        return {}

    def review_record(self, game: Game, states: Sequence[Any], moves: Sequence[Move]) -> Json:
        """The input of a review. `states` has the first state, and the one after each move."""
        raise NotImplementedError

    def daily(self, user: User | None, day: date) -> Daily | None:
        """The game's puzzle of that day for the front page, if it has one. It must be quick."""
        return None

    def daily_results(self, user_ids: Collection[int], day: date) -> Iterable[DailyResult]:
        """Of those people who have finished that day's puzzle, in one query."""
        return ()

    def label_of(self, state: Any) -> str:
        """Untranslated, for a new game that is no match: "Puzzle", say. It stays out of records."""
        return ""

    def add_up(self, sums: Mapping[int, Json], games: Q) -> None:
        """Add what this game's own models hold of some ended games to each user's running sums.

        `games` filters any model that has a `game`. Each game comes once, after those that ended
        before it. `games.archive.totals.tally_of(user, slug).own` reads the sums.
        """

    def profile(self, user: User) -> Json | None:
        """The context for games/SLUG/profile.html, or None for no such section."""
        return None

    def merge_guest(self, guest: User, user: User) -> None:
        """Move what this game's own models hold of a guest who has signed in."""

    def export(self, user: User) -> Json:
        """What this game's own models hold of a person."""
        return {}

    def forget_in_games(self, user: User) -> None:
        """Erase what games copied from a person, while their seats are still theirs.

        No transaction is open. If deleting is cut short, this runs again.
        """

    def forget(self, user: User) -> None:
        """Erase what this game's own models hold of a person."""
