"""The three computer players. They differ in the words they know and how far they look ahead."""

from dataclasses import dataclass
from itertools import takewhile
from random import Random

from dictionary.lexicon.languages import DEFAULT
from dictionary.lexicon.word_lists import ListName
from games.bots.contract import Turn
from games.bots.pwuca import tables
from games.bots.pwuca.fragments import Growth
from games.bots.pwuca.risk import risks
from games.bots.pwuca.solution import COMMON, COMMONEST, EVERYDAY, ONLY_OFFENSIVE, RAREST
from games.bots.pwuca.vocabulary import vocabulary_of
from games.rules.contract import Json
from games.rules.pwuca.model import Judge, Variant


@dataclass(frozen=True)
class Level:
    rarest: int
    """Of the words that it knows."""
    plans_from: int | None
    """The length of fragment from which it looks ahead."""
    whim: float = 0
    """The chance of a needless bluff, and again of a needless challenge."""
    sees_rare_endings: bool = True
    """Whether it avoids completing words that it would not use itself."""
    is_vigilant: bool = False
    """Whether it challenges out of turn."""


LEVELS = {
    1: Level(COMMONEST, plans_from=None, whim=0.08, sees_rare_endings=False),
    2: Level(EVERYDAY, plans_from=4),
    3: Level(RAREST, plans_from=0, is_vigilant=True),
}

_WHIMS_FROM = 3
"""On a shorter fragment, a bluff or a challenge would fool nobody."""
_RISK_OF_A_BLUFF = 0.85
_AS_GOOD = 1.15
"""Letters within this factor of the lowest risk are played too, for variety."""
_RISK_OF_AN_OPENING = 0.0005
"""Often only one letter wins an empty board, and every round would begin with it."""

_CHALLENGE = {"type": "challenge"}


def choose(turn: Turn) -> Json | None:
    view = turn.view
    if turn.seat in view["out"]:
        return None
    if view["challenger"] is not None:
        return Mind(turn).answer() if view["last_player"] == turn.seat else None
    if view["turn"] == turn.seat:
        lesson = (view["puzzle"] or {}).get("kind")
        return Mind(turn).teach(lesson) if lesson in ("avoid", "defend") else Mind(turn).play()
    may_challenge = LEVELS[turn.level].is_vigilant and view["last_player"] not in (None, turn.seat)
    return _CHALLENGE if may_challenge and Mind(turn).smells_a_bluff() else None


def action_of(grown: Growth) -> Json:
    action: Json = {"type": "letter", "letter": grown.letter, "side": grown.side}
    return action | {"flip": True} if grown.flip else action


class Mind:
    def __init__(self, turn: Turn) -> None:
        view = turn.view
        self.level = LEVELS[turn.level]
        self.random = Random(turn.seed)
        self.folder = turn.folder
        self.fragment: str = view["fragment"]
        self.min_length: int = view["min_length"]
        self.players = len(view["order"]) - len(view["out"])
        self.rulings: dict[str, bool] = turn.knowledge.get("rulings", {})
        # The API knows many rare words, so under its rule none is safe to complete.
        judge: Judge = view["dictionary"]
        completing: ListName = "full" if judge == "api" else judge
        variant: Variant = view.get("variant", "both")
        self.at_start = variant == "classic"
        words = vocabulary_of(view.get("language", DEFAULT), turn.knowledge.get("own_words"))
        self.vocabulary, self.lists = words, words.lists
        self.solution = tables.built_in(turn.folder, completing, self.min_length, variant, words)

    def answer(self) -> Json:
        word = self.defence(self.fragment)
        return {"type": "defend", "word": word} if word else {"type": "concede"}

    def play(self) -> Json:
        if self.smells_a_bluff() or self._has_a_whim():
            return _CHALLENGE
        grown = (None if self._has_a_whim() else self._honest_letter()) or self.bluff()
        return action_of(grown)

    def teach(self, lesson: str) -> Json:
        """In a lesson it walks into a word, or challenges, so that the round shows just that."""
        words = [
            grown
            for grown in self.solution.growths(self.fragment)
            if self._completes(grown.fragment) and not self.lists.is_offensive(grown.fragment)
        ]
        if lesson == "defend":
            return _CHALLENGE
        best = min(words, key=lambda grown: self._rarity(grown.fragment), default=None)
        return action_of(best) if best else self.play()

    def smells_a_bluff(self) -> bool:
        if not self.fragment or self.defence(self.fragment):
            return False
        # People may defend with a word that it would not say.
        is_rude = self.solution.rarity(self.fragment) == ONLY_OFFENSIVE
        return not (is_rude and self.level.rarest == RAREST)

    def _has_a_whim(self) -> bool:
        return len(self.fragment) >= _WHIMS_FROM and self.random.random() < self.level.whim

    def _honest_letter(self) -> Growth | None:
        level = self.level
        honest = [
            grown
            for grown in self.solution.growths(self.fragment)
            if self.seems_safe(grown.fragment)
        ]
        if honest and level.plans_from is not None and len(self.fragment) >= level.plans_from:
            honest = self._least_risky(honest)
        if not honest:
            return None
        # Of equal letters, those of well-known words make the better game.
        weights = [2.0 ** -self.solution.rarity(grown.fragment) for grown in honest]
        return self.random.choices(honest, weights)[0]

    def _least_risky(self, honest: list[Growth]) -> list[Growth]:
        risk = risks(self.solution, self.fragment, self.players, self.level.rarest)
        lowest = min(risk.get(grown, 1) for grown in honest)
        # At a larger table, too many ears are listening to bluff by choice.
        if lowest > _RISK_OF_A_BLUFF and self.players == 2:
            return []
        bearable = max(lowest * _AS_GOOD, 0 if self.fragment else lowest + _RISK_OF_AN_OPENING)
        return [grown for grown in honest if risk.get(grown, 1) <= bearable]

    def seems_safe(self, fragment: str) -> bool:
        if self._completes(fragment) or not self.solution.is_sayable(fragment, self.level.rarest):
            return False
        is_ruled_on = any(fragment in word for word in self.rulings)
        return not is_ruled_on or self.defence(fragment) is not None

    def _completes(self, fragment: str) -> bool:
        if len(fragment) >= self.min_length and self.rulings.get(fragment):
            return True
        return self.solution.completes(fragment) and (
            self.level.sees_rare_endings or self._knows(fragment)
        )

    def _knows(self, word: str) -> bool:
        return self._rarity(word) <= self.level.rarest

    def _rarity(self, word: str) -> int:
        return tables.rarity_as_word(self.folder, word, self.vocabulary)

    def defence(self, fragment: str) -> str | None:
        listed = takewhile(
            self._knows, self.lists.words_holding(fragment, self.min_length, at_start=self.at_start)
        )
        allowed = (
            word
            for word, is_allowed in self.rulings.items()
            if is_allowed and fragment in word and len(word) >= self.min_length
            if word != fragment and word.isalpha() and not self.lists.is_offensive(word)
            if word.startswith(fragment) or not self.at_start
        )
        standing = (word for word in listed if self.rulings.get(word, True))
        return next(standing, None) or next(allowed, None)

    def bluff(self) -> Growth:
        """The letter that looks most like the language where it joins the fragment."""
        decent = [
            grown
            for grown in self.solution.growths(self.fragment)
            if not self.lists.is_offensive(grown.fragment)
            and self.solution.rarity(grown.fragment) != ONLY_OFFENSIVE
        ]
        self.random.shuffle(decent)
        return max(decent, key=self._plausibility)

    def _plausibility(self, grown: Growth) -> int:
        if self._completes(grown.fragment):
            return -1
        whole = grown.fragment
        ends = (whole[:n] if grown.side == "left" else whole[-n:] for n in range(1, len(whole)))
        return sum(self.solution.rarity(end) <= COMMON for end in ends)
