"""Version 2 of Five Letters: a game may have several words, which may come from a list."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from games.rules.contract import Facts, Illegal, Json, Model, Need, Outcome, Resign, Step, Viewer
from games.rules.contract import gettext_noop as _
from games.rules.draws import Draws
from games.rules.fiveletters.model import Guess, Material, Options, Player, State
from games.rules.fiveletters.rules import FiveLetters
from games.rules.pace import Pace, hosts_call

MAX_WORDS = 200


class SeriesOptions(Options):
    own_list: str = Field(
        "",
        max_length=100,
        pattern=r"^[\w:-]*$",
        title=_("Word list"),
        description=_("Its words of five letters are played, with their clues."),
    )
    words: int | None = Field(
        None,
        ge=1,
        le=MAX_WORDS,
        title=_("How many words"),
        description=_("If this is empty: one, or all of a list."),
    )
    pace: Pace = "anyone"


class GiveUp(Model):
    """This word, and not the game."""

    type: Literal["give_up"]


class Next(Model):
    type: Literal["next"]


class Word(Model):
    answer: str
    spelling: str
    clue: str = ""


class Total(Model):
    """Of the words that a seat has solved."""

    solved: int = 0
    guesses: int = 0
    seconds: float = 0

    def with_word(self, player: Player) -> "Total":
        if player.status != "solved":
            return self
        return Total(
            solved=self.solved + 1,
            guesses=self.guesses + len(player.guesses),
            seconds=round(self.seconds + (player.seconds or 0), 3),
        )


class SeriesState(State):
    """`material` and `players` are those of the word in play, or of the last one."""

    options: SeriesOptions
    words: tuple[Word, ...]
    number: int = 1
    earlier: tuple[Total, ...]
    left: tuple[int, ...] = ()
    host: int | None = None
    is_host_paced: bool = False
    is_set: bool = False

    @property
    def totals(self) -> list[Total]:
        return [total.with_word(now) for total, now in zip(self.earlier, self.players, strict=True)]

    @property
    def staying(self) -> list[int]:
        return [seat for seat in range(len(self.players)) if seat not in self.left]

    @property
    def has_more(self) -> bool:
        return self.number < len(self.words) and len(self.staying) >= min(2, len(self.players))


class FiveLettersSeries(FiveLetters):
    """The material is that of one word, or else `words` and `dealt_at`.

    It may say that it `is_set`, that it `has_host`, and which seat is the `host`.
    """

    version = 2
    max_seats = 40
    options_model = SeriesOptions
    state_model = SeriesState
    actions = TypeAdapter(Annotated[Guess | GiveUp | Next | Resign, Field(discriminator="type")])

    def setup(self, options: Any, teams: Any, material: Json, draws: Draws) -> State:
        dealt = material.get("words") or [{name: material[name] for name in ("answer", "spelling")}]
        words = tuple(Word(**word) for word in draws.shuffled(dealt))
        has_pace = len(teams) > 1 and len(words) > 1 and material.get("has_host", False)
        return SeriesState(
            options=options,
            material=_material(words[0], material["dealt_at"], material.get("day")),
            players=(Player(),) * len(teams),
            words=words,
            earlier=(Total(),) * len(teams),
            host=material.get("host"),
            is_host_paced=has_pace and options.pace == "host",
            is_set=material.get("is_set", False),
        )

    def needs(self, state: Any, seat: int, action: Any) -> Sequence[Need]:
        return super().needs(state, seat, action) if isinstance(action, Guess) else []

    def apply(self, state: Any, seat: int, action: Any, facts: Facts) -> Step[State]:
        if isinstance(action, Next) or (action.type == "timeout" and not state.still_playing):
            return _next_word(state, seat, action, facts)
        if isinstance(action, Resign) and len(state.words) > 1 and seat not in state.left:
            state = state.but(left=(*state.left, seat))
            if seat not in state.still_playing:
                event = {"type": "resign", "seat": seat, "round": state.number}
                return Step(state, [event], changes_position=False, restarts_clock=False)
        step = super().apply(state, seat, action, facts)
        after = step.state
        if isinstance(action, GiveUp):
            after = after.with_player(seat, after.players[seat].but(status="failed"))
        if len(state.words) == 1:
            return replace(step, state=after)
        events = [event | {"round": state.number} for event in step.events]
        is_shown = not after.still_playing
        return Step(after, events, changes_position=is_shown, restarts_clock=is_shown)

    def view(self, state: Any, viewer: Viewer) -> Json:
        seen = super().view(state, viewer)
        del seen["own_list"]  # The key would open the list.
        for seat, (player, total) in enumerate(zip(seen["players"], state.totals, strict=True)):
            player |= {"solved": total.solved, "guesses": total.guesses, "left": seat in state.left}
        return seen | {
            "round": state.number,
            "rounds": len(state.words),
            "clue": state.words[state.number - 1].clue,
            "host": state.host,
            "host_paced": state.is_host_paced,
            "set_words": state.is_set,
        }

    def view_event(self, state: Any, event: Json, viewer: Viewer) -> Json:
        is_past = event.get("round", state.number) < state.number
        return event if is_past else super().view_event(state, event, viewer)

    def waiting_on(self, state: Any) -> Sequence[int]:
        seats: list[int] = state.still_playing or (state.staying if state.has_more else [])
        return seats

    def outcome(self, state: Any) -> Outcome | None:
        if len(state.words) == 1:
            return super().outcome(state)
        if self.waiting_on(state):
            return None
        return Outcome(_ranks(state), tuple(total.solved for total in state.totals))

    def clock_seconds(self, state: Any, table_seconds: int | None) -> int | None:
        if state.still_playing:
            return super().clock_seconds(state, table_seconds)
        return None if state.is_host_paced else table_seconds


def _ranks(state: SeriesState) -> tuple[int, ...]:
    """Most words, then fewest guesses, then time. A later leaver beats an earlier one."""
    standings = [
        (0, state.left.index(seat))
        if seat in state.left
        else (1, total.solved, -total.guesses, -total.seconds)
        for seat, total in enumerate(state.totals)
    ]
    # Solving nothing is never a win, unless all the others have left.
    is_walkover = len(standings) > 1 and len(state.staying) == 1
    has_winner = max(standings)[:2] > (1, 0) or is_walkover
    best = 1 if has_winner else 2
    return tuple(max(best, 1 + sum(other > own for other in standings)) for own in standings)


def _material(word: Word, dealt_at: float, day: Any = None) -> Material:
    return Material(answer=word.answer, spelling=word.spelling, dealt_at=dealt_at, day=day)


def _next_word(state: SeriesState, seat: int, action: Any, facts: Facts) -> Step[State]:
    if seat in state.left:
        raise Illegal("out", _("You are out of this game, but you can stay and watch."))
    if isinstance(action, Next) and state.is_host_paced and seat != state.host:
        raise hosts_call()
    if state.still_playing:
        raise Illegal("round_open", _("The next word waits until this one is over."))
    after = state.but(
        number=state.number + 1,
        material=_material(state.words[state.number], facts.time),
        earlier=tuple(state.totals),
        players=tuple(
            Player(status="resigned" if other in state.left else "playing")
            for other in range(len(state.players))
        ),
    )
    return Step(after, [{"type": "next", "seat": seat, "round": after.number}])
