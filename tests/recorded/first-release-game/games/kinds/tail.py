from django.utils.translation import gettext_lazy as _
from games.rules.tail import Tail

from dictionary import verdicts
from games.kinds.base import Kind
from games.models import Game
from games.rules.contract import Need


class TailKind(Kind):
    slug = "tail"
    title = _("Tail")
    blurb = _("Each word starts where the last one ended.")
    versions = [Tail()]

    def fetch(self, need: Need, game: Game, until: float) -> bool:
        [verdict] = verdicts.by_list([need.params["word"]], "standard")
        return verdict.valid


kind = TailKind()
