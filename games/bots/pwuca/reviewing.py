"""Where each round was lost, and which letters were bluffs."""

from itertools import groupby
from pathlib import Path

from dictionary.lexicon.word_lists import ListName
from games.bots.pwuca import tables
from games.bots.pwuca.fragments import Growth
from games.bots.pwuca.solution import EVERYDAY, NO_WORD, Solution
from games.bots.pwuca.vocabulary import Vocabulary, vocabulary_of
from games.rules.contract import Json
from games.rules.pwuca.model import VariantOptions

_MOST_SUGGESTIONS = 3


def review(record: Json, folder: Path) -> Json:
    """`record` has the options, and a step for each move: the position, and then its events."""
    options = VariantOptions.model_construct(**record["options"])  # Version 1 has fewer.
    judge, min_length = options.dictionary, options.min_length
    # The list that stands in for the API when it gives no answer.
    completing: ListName = "standard" if judge == "api" else judge
    words = vocabulary_of(options.language, record.get("own_words"))
    solution = tables.built_in(folder, completing, min_length, options.variant, words)
    by_round = groupby(record["steps"], key=lambda step: step["round"])
    rounds = [_Round(solution, folder, words, min_length, list(steps)) for _, steps in by_round]
    return {"rounds": [each.told() for each in rounds if each.letters or each.penalty]}


class _Round:
    def __init__(
        self,
        solution: Solution,
        folder: Path,
        words: Vocabulary,
        min_length: int,
        steps: list[Json],
    ) -> None:
        self.solution, self.folder, self.min_length = solution, folder, min_length
        self.words = words
        self.first = steps[0]
        self.steps = [step for step in steps if step["events"][0]["type"] != "resign"]
        self.letters = [step for step in steps if step["events"][0]["type"] == "letter"]
        ending = steps[-1]["events"][-1]
        self.penalty: Json = ending if ending["type"] == "penalty" else {}

    def told(self) -> Json:
        return {
            "round": self.first["round"],
            "players": self.first["players"],
            "letters": [self._letter(step) for step in self.letters],
            "penalty": self.penalty or None,
            "turning_point": self._turning_point(),
            "lists_overruled": self._were_lists_overruled(),
        }

    def _turning_point(self) -> Json | None:
        """The loser's last move that gave up a win, or else their last needless risk.

        What only a rare word could have done counts for less than either.
        """
        own = [step for step in self.steps if step["events"][0]["seat"] == self.penalty.get("seat")]
        slips = [slip for step in own if (slip := self._slip(step))]
        return max(slips, key=lambda s: (s["is_common"], s["was_won"], s["move"]), default=None)

    def _letter(self, step: Json) -> Json:
        event = step["events"][0]
        bluff = None
        if not self._has_completed(step) and not self._is_alive(event["fragment"]):
            later = [each for each in self.steps if each["move"] > step["move"]]
            is_called = later and later[0]["events"][0]["type"] == "challenge"
            bluff = "called" if is_called else "unchallenged"
        told = {name: event[name] for name in ("seat", "letter", "side", "fragment")}
        return told | {"move": step["move"], "bluff": bluff}

    def _slip(self, step: Json) -> Json | None:
        """What its player should have done instead, if this move gave anything away."""
        event, fragment = step["events"][0], step["fragment"]
        slip = {
            "move": step["move"],
            "seat": event["seat"],
            "fragment": fragment,
            "action": event["type"],
            "made": event.get("fragment"),
            "letter": event.get("letter"),
            "was_won": True,
            "is_common": True,
        }
        if step["is_challenged"]:
            word = self.penalty.get("example")
            if not word:
                return None
            is_common = tables.rarity_as_word(self.folder, word, self.words) <= EVERYDAY
            return slip | {"remedy": "defend", "word": word, "is_common": is_common}
        if fragment and not self._is_alive(fragment):
            return None if event["type"] == "challenge" else slip | {"remedy": "challenge"}
        if event["seat"] != step["turn"]:
            return slip | {"remedy": "wait", "was_won": False}
        # A letter that the table's verdict took for a word was no way out, whatever the lists say.
        fatal = slip["made"] if self._has_completed(step) else None
        players = step["players"]
        winning = self.solution.winning_letters(fragment, players)
        for was_won, letters in [(True, winning), (False, self.solution.safe_letters(fragment))]:
            if letters := [grown for grown in letters if grown.fragment != fatal]:
                if slip["made"] in {grown.fragment for grown in letters}:
                    return None
                better = self._suggestions(letters, players if was_won else None)
                slip |= {"was_won": was_won, "is_common": bool(better)}
                return slip | {"remedy": "letter", "better": better}
        return None

    def _suggestions(self, letters: list[Growth], players: int | None) -> list[Json]:
        """Those that lead to everyday words, best known first. `players` is given if they win."""
        ends = {
            grown: self._play_out(grown.fragment, players) if players else grown.fragment
            for grown in letters
            if self.solution.is_sayable(grown.fragment, EVERYDAY)
        }
        best = sorted(ends, key=lambda grown: (self.solution.rarity(ends[grown]), len(ends[grown])))
        at_start = self.solution.fragments.variant == "classic"
        holding = self.words.lists.words_holding
        return [
            grown._asdict()
            | {"word": next(holding(ends[grown], self.min_length, at_start=at_start))}
            for grown in best[:_MOST_SUGGESTIONS]
        ]

    def _play_out(self, fragment: str, players: int) -> str:
        """Go on as far as everyday words do, the fragment's maker keeping to winning letters."""
        solution, first_length = self.solution, len(fragment)
        while True:
            is_makers_turn = (len(fragment) - first_length + 1) % players == 0
            letters = (
                solution.winning_letters(fragment, players)
                if is_makers_turn
                else solution.safe_letters(fragment)
            )
            # Unflipped, so that the word at the end still holds the fragment as it reads.
            made = [
                g.fragment
                for g in letters
                if solution.is_sayable(g.fragment, EVERYDAY) and not g.flip
            ]
            if not made:
                return fragment
            fragment = min(made, key=solution.rarity)

    def _has_completed(self, step: Json) -> bool:
        return bool(step["events"][-1].get("reason") == "completed")

    def _is_alive(self, fragment: str) -> bool:
        """Whether some word holds the fragment, counting words that were accepted at the table."""
        verdict = self.penalty.get("verdict")
        word = verdict["word"] if verdict and verdict["valid"] else ""
        holds = str.startswith if self.solution.fragments.variant == "classic" else str.__contains__
        return self.solution.is_alive(fragment) or (holds(word, fragment) and fragment != word)

    def _were_lists_overruled(self) -> bool:
        """Whether a ruling or the API judged a word of this round otherwise than the lists."""
        for step in self.letters:
            if self._has_completed(step) != self.solution.completes(step["events"][0]["fragment"]):
                return True
        verdict = self.penalty.get("verdict")
        if not verdict or self.penalty["reason"] == "completed":
            return False
        is_listed = tables.rarity_as_word(self.folder, verdict["word"], self.words) != NO_WORD
        return is_listed != bool(verdict["valid"])
