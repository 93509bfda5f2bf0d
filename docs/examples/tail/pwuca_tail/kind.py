from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext_lazy as _

from accounts.models import User
from dictionary import verdicts
from games.kinds.base import Kind
from games.models import Game, Seat
from games.rules.contract import Json, Need

from .models import SaidWord
from .rules import Tail


class TailKind(Kind):
    slug = "tail"
    title = _("Tail")
    blurb = _("Each word starts where the last one ended.")
    versions = [Tail()]
    bot_levels = [_("Short words"), _("Longer words")]
    bot_module = "pwuca_tail.bot"

    def fetch(self, need: Need, game: Game, until: float) -> bool:
        [verdict] = verdicts.by_list([need.params["word"]], "standard")
        return verdict.valid

    def bot_knowledge(self, game: Game, seat: int) -> Json:
        return {"denied": list(verdicts.denied_words())}

    def on_step(
        self, game: Game, state: Any, seats: Sequence[Seat], events: Sequence[Json]
    ) -> None:
        for event in events:
            if event["type"] == "said" and (user_id := seats[event["seat"]].user_id):
                SaidWord.objects.get_or_create(user_id=user_id, word=event["word"])

    def profile(self, user: User) -> Json | None:
        count = SaidWord.objects.filter(user=user).count()
        return {"words": count} if count else None

    def merge_guest(self, guest: User, user: User) -> None:
        known = SaidWord.objects.filter(user=user).values("word")
        SaidWord.objects.filter(user=guest).exclude(word__in=known).update(user=user)
        self.forget(guest)

    def export(self, user: User) -> Json:
        words = sorted(SaidWord.objects.filter(user=user).values_list("word", flat=True))
        return {"words": words} if words else {}

    def forget(self, user: User) -> None:
        SaidWord.objects.filter(user=user).delete()


kind = TailKind()
