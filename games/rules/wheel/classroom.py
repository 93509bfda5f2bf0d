"""Version 3 of Word Wheel: races for a class, set words, and languages."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from dictionary.lexicon import languages
from games.rules.contract import Facts, Json, Model, Resign, Step, Viewer
from games.rules.contract import gettext_noop as _
from games.rules.draws import Draws
from games.rules.language import LanguageCode
from games.rules.pace import Pace, hosts_call
from games.rules.wheel import rounds
from games.rules.wheel.model import (
    MAX_SOLO_WORDS,
    Answer,
    ChooseClues,
    ChooseTopic,
    Flip,
    Options,
    Round,
    Spin,
    State,
    StateV2,
    Topic,
    TopicSlug,
)
from games.rules.wheel.rules import WheelV2, round_in_play

Scoring = Literal["classic", "gentle"]
_SCORINGS = {
    "classic": _("Classic: a wrong answer takes the total to zero"),
    "gentle": _("Gentle: a wrong answer keeps the total"),
}


class OptionsV3(Options):
    topic: TopicSlug = Field("", title=_("Topic"))
    language: LanguageCode = "en"
    words: int | None = Field(
        None,
        ge=1,
        le=MAX_SOLO_WORDS,
        title=_("How many words"),
        description=_("Ten if this is empty. With more than the topic has, all are played."),
    )
    scoring: Scoring = Field(
        "classic", title=_("Scoring"), json_schema_extra={"choices": {**_SCORINGS}}
    )
    pace: Pace = "anyone"


class GiveUp(Model):
    type: Literal["give_up"]


ActionV3 = Annotated[
    ChooseTopic | ChooseClues | Spin | Flip | Answer | GiveUp | Resign, Field(discriminator="type")
]


class StateV3(StateV2):
    language: str
    words: int | None
    scoring: Scoring
    is_host_paced: bool
    is_set: bool
    """The words were chosen beforehand, so there is no host."""

    @property
    def most_words(self) -> int:
        return self.words or super().most_words

    def cost_of_wrong(self, seat: int) -> int:
        return 0 if self.scoring == "gentle" else super().cost_of_wrong(seat)

    def is_right(self, current: Round, answer: str) -> bool:
        if self.language == languages.DEFAULT or current.topic in self.lists:
            return super().is_right(current, answer)
        fold = languages.get(self.language).fold
        given, wanted = ([*filter(str.isalnum, fold(each))] for each in (answer, current.card.word))
        return given == wanted

    def list_params(self, topic: Topic) -> Json:
        is_default = self.language == languages.DEFAULT
        return super().list_params(topic) | ({} if is_default else {"language": self.language})


class WheelV3(WheelV2):
    """The material may say that it `is_set`, and that a host `has_host` even with no seat."""

    version = 3
    max_seats = 40
    options_model = OptionsV3
    state_model = StateV3
    actions = TypeAdapter(ActionV3)

    def setup(self, options: Any, teams: Any, material: Json, draws: Draws) -> State:
        first = dict(super().setup(options, teams, material, draws))
        is_set = material.get("is_set", False)
        is_paced = options.pace == "host" and len(teams) > 1 and material.get("has_host", False)
        if is_set or is_paced:
            first["host"] = material["host"]
        chosen = options.model_dump(include={"language", "words", "scoring"})
        return StateV3(**first, **chosen, is_host_paced=is_paced, is_set=is_set)

    def needs(self, state: Any, seat: int, action: Any) -> Any:
        _check_pace(state, seat, action)
        return super().needs(state, seat, action)

    def apply(self, state: Any, seat: int, action: Any, facts: Facts) -> Step[State]:
        _check_pace(state, seat, action)
        if isinstance(action, GiveUp):
            return rounds.settle(state, round_in_play(state, seat), seat, "gave_up")
        step = super().apply(state, seat, action, facts)
        if state.is_host_paced and step.state.host != state.host:
            # The host has resigned, and goes on setting the pace from the lobby.
            return replace(step, state=step.state.but(host=None))
        return step

    def view(self, state: Any, viewer: Viewer) -> Json:
        seen = super().view(state, viewer)
        if state.words:
            seen["rounds"] = state.words_dealt + state.words_to_come
        return seen | {
            "language": state.language,
            "scoring": state.scoring,
            "host_paced": state.is_host_paced,
            "set_words": state.is_set,
        }

    def clock_seconds(self, state: Any, table_seconds: int | None) -> int | None:
        if state.is_host_paced and not state.open_round:
            return None
        return super().clock_seconds(state, table_seconds)


def _check_pace(state: StateV3, seat: int, action: Any) -> None:
    if state.is_host_paced and isinstance(action, Spin) and seat != state.host:
        raise hosts_call()
