"""Appeals against verdicts, and the rulings that answer them."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import limits
from accounts.access import check_not_muted
from accounts.locks import lock_person
from accounts.models import User
from accounts.notices import notify
from dictionary.definitions import checked_word
from dictionary.models import Appeal, Ruling
from pwuca_core.refusals import Refusal
from pwuca_core.text import one_line

_MAX_NOTE_LENGTH = 300
_BETWEEN_NOTES = " · "
_ANSWERS = {
    Appeal.Status.ALLOWED: gettext_noop("Your appeal was heard: %(word)s now counts as a word."),
    Appeal.Status.DENIED: gettext_noop("Your appeal was heard: %(word)s does not count as a word."),
    Appeal.Status.DISMISSED: gettext_noop("Your appeal was heard: %(word)s stays as it was."),
}


def appeal(user: User, text: str, should_count: bool, note: str) -> None:
    """A second appeal of a word joins the one that waits, and adds to its note."""
    word = checked_word(text)
    check_not_muted(user)
    limits.spend("appeal", user)
    with transaction.atomic():
        lock_person(user)
        filed = waiting_appeal(user, word) or Appeal(word=word, user=user)
        filed.should_count, filed.note = should_count, _joined(filed.note, one_line(note))
        filed.save(update_fields=["should_count", "note"] if filed.pk else None)


def waiting_appeal(user: User, word: str) -> Appeal | None:
    return Appeal.objects.filter(word=word, user=user, status=Appeal.Status.OPEN).first()


@transaction.atomic
def rule(moderator: User, word: str, is_allowed: bool) -> Ruling:
    """Decide a word for later moves, and answer all who appealed it."""
    fields = {"is_allowed": is_allowed, "decided_by": moderator, "decided_at": timezone.now()}
    _answer(word, Appeal.Status.ALLOWED if is_allowed else Appeal.Status.DENIED)
    return Ruling.objects.update_or_create(word=word, defaults=fields)[0]


@transaction.atomic
def dismiss(word: str) -> None:
    _answer(word, Appeal.Status.DISMISSED)


def _joined(earlier: str, note: str) -> str:
    if not note or note in (earlier, *earlier.split(_BETWEEN_NOTES)):
        return earlier
    joined = earlier + _BETWEEN_NOTES + note if earlier else note
    if len(joined) > _MAX_NOTE_LENGTH:
        message = _("Together, your notes on a word may have %(count)s characters.")
        raise Refusal("note_too_long", message % {"count": _MAX_NOTE_LENGTH})
    return joined


def _answer(word: str, status: Appeal.Status) -> None:
    waiting = Appeal.objects.filter(word=word, status=Appeal.Status.OPEN)
    for user in User.objects.filter(appeals__in=waiting):
        notify(user, _ANSWERS[status], word=word.upper())
    waiting.update(status=status)
