"""PWUCA on the site: its verdicts come from the dictionary."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from dictionary import verdicts
from games.kinds.base import Kind
from games.models import Game
from games.rules.contract import Need
from games.rules.pwuca import Pwuca


class PwucaKind(Kind):
    slug = "pwuca"
    title = "PWUCA"
    blurb = _("Add a letter to either end. Bluff if you must. Never finish a word.")
    versions = [Pwuca()]
    plays_at_one_keyboard = True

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


kind = PwucaKind()
