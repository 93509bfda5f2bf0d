"""Keeping players' lists and admins' topics, and dealing from them."""

import csv
import io
from collections.abc import Iterable, Sequence

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import check_decent
from accounts.refusals import Refusal
from accounts.text import one_line
from dictionary.models import ListVersion, WordList
from dictionary.reader import Reading
from dictionary.reader.table import WORD_HEADINGS
from dictionary.version_caches import cached_by_version

MAX_LISTS = 100
MAX_NAME_LENGTH = 60


def clean_name(raw: str) -> str:
    name = one_line(raw)
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        message = _("Give the list a name of at most %(count)s characters.")
        raise ValidationError(message % {"count": MAX_NAME_LENGTH})
    check_decent(name)
    return name


def save_list(word_list: WordList, reading: Reading) -> None:
    save_lines(word_list, "".join(f"{word}\t{clue}\n" for word, clue in reading.clues.items()))


@transaction.atomic
def save_lines(word_list: WordList, lines: str) -> None:
    """Store a new version, from a word, a tab and a clue on each line.

    Games that have started keep the version that they were dealt.
    """
    entries = [line.split("\t") for line in lines.split("\n")[:-1]]
    owner = word_list.owner
    if owner and not word_list.pk and owner.word_lists.count() >= MAX_LISTS:
        message = _("You can keep at most %(count)s lists. Delete one first.")
        raise Refusal("too_many_lists", message % {"count": MAX_LISTS})
    word_list.version = ListVersion.objects.create(entries=entries)
    word_list.size = len(entries)
    word_list.save()
    _drop_unused_versions()


@transaction.atomic
def delete_lists(doomed: Iterable[WordList]) -> None:
    for word_list in doomed:
        word_list.delete()
    _drop_unused_versions()


def find_list(key: str) -> WordList:
    """Whoever has the key may read and play the list."""
    found = WordList.objects.filter(key=key).first() if key.isalnum() else None
    if found is None:
        raise Refusal("unknown_list", _("That word list does not exist, or was deleted."), 404)
    return found


def choices(user: User | None) -> list[tuple[str, str]]:
    """(key, label) for a menu of the topics and the user's own lists."""
    available = WordList.objects.filter(Q(owner=None) | Q(owner=user))
    return [(each.key, f"{each.name} ({each.size})") for each in available]


def deal(word_list: WordList) -> int:
    """The number of the list's present version, which is now kept for good."""
    ListVersion.objects.filter(pk=word_list.version_id).update(was_dealt=True)
    return word_list.version_id


@cached_by_version(16)
def clues_of(version: int) -> dict[str, str]:
    """A version's words in order, each with its clue or "". Shared: do not change it."""
    return dict(ListVersion.objects.get(pk=version).entries)


def lines_of(version: int) -> str:
    """A version as `save_lines` takes it."""
    return "".join(f"{word}\t{clue}\n" for word, clue in clues_of(version).items())


def as_text(entries: Sequence[Sequence[str]]) -> str:
    """Text that the reader turns back into the same entries."""
    if not any(clue or word in WORD_HEADINGS for word, clue in entries):
        return "".join(f"{word}\n" for word, _clue in entries)
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([("word", "clue"), *entries])
    return text.getvalue()


def _drop_unused_versions() -> None:
    ListVersion.objects.filter(was_dealt=False, wordlist=None).only("pk").delete()
