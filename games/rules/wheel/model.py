"""Word Wheel's options, actions and state."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StrictBool, StrictInt

from games.rules.contract import Json, Model, Resign
from games.rules.contract import gettext_noop as _
from games.rules.wheel.letters import accented_key, answer_key, letter_count

RACE_WORDS = 10
MAX_SOLO_WORDS = 2000
MAX_ANSWER_LENGTH = 200

Result = Literal["right", "wrong", "opened", "timeout", "left", "gave_up"]
TopicSlug = Annotated[str, Field(max_length=100, pattern=r"^[\w:-]*$")]
MISSED = "missed"
LIST_PREFIX = "list-"
"""With its id, the slug of a player's list."""


class Options(Model):
    topic: TopicSlug = Field(
        "", title=_("Topic"), description=_("A race is ten words from one topic.")
    )
    written_only: bool = Field(
        False,
        title=_("Written clues only"),
        description=_("Use the topic's own clues, and never a dictionary's definitions."),
    )


def _printable(text: str) -> str:
    return "".join(char for char in " ".join(text.split()) if char.isprintable())


class ChooseTopic(Model):
    type: Literal["topic"]
    topic: TopicSlug


class ChooseClues(Model):
    type: Literal["clues"]
    written_only: StrictBool


class Spin(Model):
    type: Literal["spin"]


class Flip(Model):
    type: Literal["flip"]
    index: StrictInt


class Answer(Model):
    type: Literal["answer"]
    word: Annotated[str, Field(max_length=MAX_ANSWER_LENGTH), AfterValidator(_printable)]


Action = Annotated[
    ChooseTopic | ChooseClues | Spin | Flip | Answer | Resign, Field(discriminator="type")
]


class Topic(Model):
    slug: str
    name: str
    source: str
    """Where the server finds the words. Players never see it."""
    size: int
    left: int
    best: int = 0
    """In a solo game, the highest total that the player has ever reached on it."""


class Card(Model):
    """A dealt word."""

    word: str
    clue: str
    """What players see in the round: the definition, masked and shortened."""
    definition: str
    written_clue: str = ""
    credit: Json | None = None
    """The `name`, `licence`, `licence_url` and `urls` of a dictionary's definition."""


class Hand(Model):
    """One seat's play on one word."""

    opened: tuple[int, ...] = ()
    result: Result | None = None
    answer: str | None = None
    change: int = 0


class Round(Model):
    number: int
    topic: str
    card: Card
    hands: tuple[Hand, ...]

    @property
    def is_open(self) -> bool:
        return None in [hand.result for hand in self.hands]

    def credit(self, seat: int) -> int:
        return letter_count(self.card.word) - len(self.hands[seat].opened)


class Player(Model):
    total: int = 0
    peak: int = 0
    right: int = 0


class State(Model):
    seed: str
    written_only: bool
    topics: tuple[Topic, ...]
    topic: str | None
    just_exhausted: str | None = None
    """The name of the topic that ran out, until another is chosen."""
    host: int | None
    """The seat that chooses the topic."""
    players: tuple[Player, ...]
    resigned: tuple[int, ...] = ()
    round: Round | None = None
    """The word in play, or the last one."""
    used: tuple[str, ...] = ()
    """The `used_key` of each word that was dealt or skipped."""

    @property
    def is_race(self) -> bool:
        return len(self.players) > 1

    @property
    def active(self) -> list[int]:
        return [seat for seat in range(len(self.players)) if seat not in self.resigned]

    @property
    def open_round(self) -> Round | None:
        return self.round if self.round and self.round.is_open else None

    @property
    def words_dealt(self) -> int:
        return self.round.number if self.round else 0

    @property
    def most_words(self) -> int:
        return RACE_WORDS if self.is_race else MAX_SOLO_WORDS

    @property
    def words_to_come(self) -> int:
        topics = [topic for topic in self.topics if not self.is_race or topic.slug == self.topic]
        return min(self.most_words - self.words_dealt, sum(topic.left for topic in topics))

    @property
    def is_over(self) -> bool:
        if len(self.active) < (2 if self.is_race else 1):
            return True
        return not self.open_round and not self.words_to_come

    def find_topic(self, slug: str | None) -> Topic | None:
        return next((topic for topic in self.topics if topic.slug == slug), None)

    def cost_of_wrong(self, seat: int) -> int:
        return self.players[seat].total

    def used_key(self, word: str) -> str:
        return answer_key(word)

    def is_right(self, current: Round, answer: str) -> bool:
        return answer_key(answer) == answer_key(current.card.word)

    def list_params(self, topic: Topic) -> Json:
        """What the dealer is told of a topic that is a word list."""
        return {}


class StateV2(State):
    lists: tuple[str, ...] = ()
    """The topics that are word lists, which keep their authors' accents and clues."""
    own_lists: tuple[str, ...] = ()
    """Those of them that are a player's, and not the site's."""

    def used_key(self, word: str) -> str:
        return word

    def is_right(self, current: Round, answer: str) -> bool:
        key = accented_key if current.topic in self.lists else answer_key
        return key(answer) == key(current.card.word)

    def list_params(self, topic: Topic) -> Json:
        is_list = topic.slug in self.lists
        return {"as_written": True, "is_own": topic.slug in self.own_lists} if is_list else {}
