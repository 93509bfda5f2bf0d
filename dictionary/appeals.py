"""Appeals against verdicts, and the rulings that answer them."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from accounts import limits
from accounts.access import check_not_muted
from accounts.models import User
from accounts.notices import notify
from dictionary.definitions import checked_word
from dictionary.models import Appeal, Ruling
from pwuca_core.text import one_line

_ANSWERS = {
    Appeal.Status.ALLOWED: gettext_noop("Your appeal was heard: %(word)s now counts as a word."),
    Appeal.Status.DENIED: gettext_noop("Your appeal was heard: %(word)s does not count as a word."),
    Appeal.Status.DISMISSED: gettext_noop("Your appeal was heard: %(word)s stays as it was."),
}


def appeal(user: User, text: str, should_count: bool, note: str) -> None:
    word = checked_word(text)
    check_not_muted(user)
    limits.spend("appeal", user)
    fields = {"should_count": should_count, "note": one_line(note)}
    Appeal.objects.update_or_create(
        word=word, user=user, status=Appeal.Status.OPEN, defaults=fields
    )


@transaction.atomic
def rule(moderator: User, word: str, is_allowed: bool) -> Ruling:
    """Decide a word for later moves, and answer all who appealed it."""
    fields = {"is_allowed": is_allowed, "decided_by": moderator, "decided_at": timezone.now()}
    _answer(word, Appeal.Status.ALLOWED if is_allowed else Appeal.Status.DENIED)
    return Ruling.objects.update_or_create(word=word, defaults=fields)[0]


@transaction.atomic
def dismiss(word: str) -> None:
    _answer(word, Appeal.Status.DISMISSED)


def _answer(word: str, status: Appeal.Status) -> None:
    waiting = Appeal.objects.filter(word=word, status=Appeal.Status.OPEN)
    for user in User.objects.filter(appeals__in=waiting):
        notify(user, _ANSWERS[status], word=word.upper())
    waiting.update(status=status)
