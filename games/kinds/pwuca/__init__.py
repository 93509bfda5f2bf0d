"""PWUCA on the site: its verdicts come from the dictionary."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext_lazy as _

from dictionary import verdicts
from dictionary.models import Ruling
from games.kinds.base import Deal, Kind
from games.models import Game, Move
from games.rules.contract import Json, Need
from games.rules.pwuca import Pwuca
from games.rules.pwuca.model import State
from games.rules.pwuca.records import record_of


class PwucaKind(Kind):
    slug = "pwuca"
    title = "PWUCA"
    blurb = _("Add a letter to either end. Bluff if you must. Never finish a word.")
    versions = [Pwuca()]
    plays_at_one_keyboard = True
    urls = "games.kinds.pwuca.urls"
    bot_levels = [
        _("Easy: knows common words"),
        _("Medium: thinks ahead"),
        _("Hard: has solved the game"),
    ]
    review_version = 1
    solver = "games.kinds.pwuca.solver"

    def deal(self, deal: Deal) -> Json:
        """Nothing, except that playing a puzzle again deals the same puzzle."""
        material: Json = deal.previous.material if deal.previous else {}
        return material

    def fetch(self, need: Need, game: Game, until: float) -> Any:
        judge = need.params["judge"]
        if need.name == "example":
            # Under the API's rule, only an everyday word is sure to have worked.
            source: Any = "everyday" if judge == "api" else "full"
            return verdicts.word_holding(need.params["fragment"], need.params["min_length"], source)
        word, is_defence = need.params["word"], need.name == "defends"
        if judge == "api":
            verdict = verdicts.by_api(word, "full" if is_defence else "standard", until)
        elif is_defence:
            verdict = verdicts.by_list_or_api(word, is_live=True, until=until)
        else:
            [verdict] = verdicts.by_list([word], judge)
        return verdict.model_dump()

    def bots_to_act(self, state: State, waiting_on: Sequence[int]) -> Sequence[int]:
        """Those who might challenge out of turn come first: the one on turn always acts."""
        if state.last_player is None or state.challenger is not None:
            return waiting_on
        listening = [s for s in state.survivors if s not in (state.last_player, *waiting_on)]
        return [*listening, *waiting_on]

    def bot_knowledge(self, game: Game, seat: int) -> Json:
        fragment = self.state_of(game).fragment
        rulings = Ruling.objects.filter(word__contains=fragment).order_by("word")
        return {"rulings": dict(rulings.values_list("word", "is_allowed")) if fragment else {}}

    def review_record(self, game: Game, states: Sequence[State], moves: Sequence[Move]) -> Json:
        return record_of(states, [move.events for move in moves])


kind = PwucaKind()
