"""Appeals against verdicts, and the rulings that answer them."""

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts import limits
from accounts.access import check_not_muted
from accounts.locks import lock_person
from accounts.models import User
from accounts.notices import notify
from dictionary.definitions import checked_word
from dictionary.lexicon.languages import DEFAULT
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
_WITHDRAWN = gettext_noop("The ruling on %(word)s was withdrawn, so the word lists decide again.")


def appeal(user: User, text: str, should_count: bool, note: str, language: str = DEFAULT) -> None:
    """A second appeal of a word joins the one that waits, and adds to its note."""
    word = checked_word(text, language)
    check_not_muted(user)
    limits.spend("appeal", user)
    with transaction.atomic():
        lock_person(user)
        filed = waiting_appeal(user, word, language) or Appeal(
            word=word, language=language, user=user
        )
        filed.should_count, filed.note = should_count, _joined(filed.note, one_line(note))
        filed.save(update_fields=["should_count", "note"] if filed.pk else None)


def waiting_appeal(user: User, word: str, language: str = DEFAULT) -> Appeal | None:
    return user.appeals.filter(word=word, language=language, status=Appeal.Status.OPEN).first()


@transaction.atomic
def rule(moderator: User, word: str, is_allowed: bool, language: str = DEFAULT) -> Ruling:
    """Decide a word for later moves, and tell all who appealed it and last heard otherwise."""
    fields = {"is_allowed": is_allowed, "decided_by": moderator, "decided_at": timezone.now()}
    status = Appeal.Status.ALLOWED if is_allowed else Appeal.Status.DENIED
    _answer(word, language, ~Q(status=status), status, _ANSWERS[status])
    return Ruling.objects.update_or_create(word=word, language=language, defaults=fields)[0]


@transaction.atomic
def dismiss(word: str, language: str = DEFAULT) -> None:
    status = Appeal.Status.DISMISSED
    _answer(word, language, Q(status=Appeal.Status.OPEN), status, _ANSWERS[status])


@transaction.atomic
def withdraw(ruling: Ruling) -> None:
    ruled = Q(status__in=[Appeal.Status.ALLOWED, Appeal.Status.DENIED])
    _answer(ruling.word, ruling.language, ruled, Appeal.Status.DISMISSED, _WITHDRAWN)
    ruling.delete()


def _joined(earlier: str, note: str) -> str:
    if not note or note in (earlier, *earlier.split(_BETWEEN_NOTES)):
        return earlier
    joined = earlier + _BETWEEN_NOTES + note if earlier else note
    if len(joined) > _MAX_NOTE_LENGTH:
        message = _("Together, your notes on a word may have %(count)s characters.")
        raise Refusal("note_too_long", message % {"count": _MAX_NOTE_LENGTH})
    return joined


def labelled(word: str, language: str) -> str:
    """For a notice or the audit log, which are stored untranslated: PAN (es) is not PAN."""
    return word if language == DEFAULT else f"{word} ({language})"


def _answer(word: str, language: str, which: Q, status: Appeal.Status, message: str) -> None:
    answered = Appeal.objects.filter(which, word=word, language=language)
    shown = labelled(word.upper(), language)
    earlier_answers = Q(message__in=[*_ANSWERS.values(), _WITHDRAWN], params__word=shown)
    for user in User.objects.filter(appeals__in=answered).distinct():
        user.notices.filter(earlier_answers).delete()
        notify(user, message, word=shown)
    answered.update(status=status)
