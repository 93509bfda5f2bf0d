"""Choosing the hidden word."""

import secrets
from collections.abc import Iterable
from datetime import date

from django.utils import timezone
from django.utils.translation import gettext as _

from dictionary import verdicts
from dictionary.lexicon import five_letters
from dictionary.lexicon.alphabets import Language
from games.kinds.fiveletters.models import DailyWord
from games.rules.contract import Json
from games.rules.fiveletters.model import Material
from pwuca_core.refusals import Refusal

DAYS_WITHOUT_REPEAT = 700


def random_word(
    language: Language, *, own_letters: bool = False, avoid: Iterable[str] = ()
) -> tuple[str, str]:
    """A random answer's tiles and spelling."""
    spellings = five_letters.answers(language, own_letters=own_letters)
    allowed = set(five_letters.without_denied(spellings, verdicts.denied_words(language)))
    if not allowed:
        raise Refusal("no_words", _("This game has no words in that language."), 409)
    answer = secrets.choice(list(allowed.difference(avoid) or allowed))
    return answer, spellings[answer]


def daily_word(language: Language, day: date) -> DailyWord:
    """The day's word. It is drawn once and stored, so nobody can foretell or change it."""
    words = DailyWord.objects.filter(language=language)
    if known := words.filter(day=day).first():
        return known
    recent = words.order_by("-day").values_list("answer", flat=True)[:DAYS_WITHOUT_REPEAT]
    answer, spelling = random_word(language, avoid=recent)
    drawn = {"answer": answer, "spelling": spelling}
    return DailyWord.objects.get_or_create(language=language, day=day, defaults=drawn)[0]


def material(answer: str, spelling: str, day: date | None = None) -> Json:
    now = timezone.now().timestamp()
    return Material(answer=answer, spelling=spelling, dealt_at=now, day=day).model_dump(mode="json")
