"""Keeping players' lists and admins' topics, and dealing from them."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import check_decent
from dictionary import list_holds, list_versions
from dictionary.lexicon.list_index import Index, as_lines, index_of, parts_of
from dictionary.list_versions import StoredWords
from dictionary.models import ListVersion, WordList
from dictionary.reader import Reading, writing
from pwuca_core.refusals import Refusal
from pwuca_core.text import one_line
from pwuca_core.uploads import parse_apart

MAX_LISTS = 100
MAX_NAME_LENGTH = 60
MAX_STORED_BYTES = 50 * 2**20
"""The total size of one person's words and clues, with the old versions that games hold."""
_INDEXED_HERE = 10_000
"""Characters. A longer list is indexed in another process."""
_TIME_TO_WRITE = timedelta(minutes=30)


def clean_name(raw: str) -> str:
    name = one_line(raw)
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        message = _("Give the list a name of at most %(count)s characters.")
        raise ValidationError(message % {"count": MAX_NAME_LENGTH})
    check_decent(name)
    return name


def save_list(word_list: WordList, reading: Reading) -> None:
    save_lines(word_list, as_lines(reading.clues.items()))


def save_lines(word_list: WordList, lines: str) -> None:
    """Store a new version, from a word, a tab and a clue on each line.

    Games that have started keep the version that they were dealt. A long list takes seconds, so
    call this with no transaction open.
    """
    byte_count = sum(len(part.encode()) for part in parts_of(lines))
    _check_room(word_list, byte_count)
    index = _index(word_list, lines)
    with transaction.atomic():
        _lock_owner(word_list)
        _check_room(word_list, byte_count)
        version = ListVersion.objects.create(owner=word_list.owner, byte_count=byte_count)
        version.holds.create(holder="writing", until=timezone.now() + _TIME_TO_WRITE)
    try:
        list_versions.write(version.pk, lines, index)
        _switch(word_list, version, len(index.traits))
    except Exception:
        if not transaction.get_connection().needs_rollback:
            version.holds.all().delete()
            list_holds.drop_unused([version.pk])
        raise


@transaction.atomic
def delete_lists(doomed: Iterable[WordList]) -> None:
    doomed = list(doomed)
    versions = _lock_lists(doomed)
    for word_list in doomed:
        word_list.delete()
    list_holds.drop_unused(versions)


def stored_bytes(user: User) -> int:
    return user.list_versions.aggregate(total=Sum("byte_count"))["total"] or 0


def find_list(key: str) -> WordList:
    """The list with this key. Whoever has the key may read and play it."""
    found = WordList.objects.filter(key=key).first() if key.isalnum() else None
    if found is None:
        raise list_versions.gone()
    return found


def choices(user: User | None) -> list[tuple[str, str]]:
    """(key, label) for a menu of the topics and the user's own lists."""
    available = WordList.objects.filter(Q(owner=None) | Q(owner=user))
    return [(each.key, f"{each.name} ({each.size})") for each in available]


def deal(word_list: WordList) -> int:
    """The number of the list's present version, which is now kept for good.

    `list_holds.hold` keeps one only while a game needs it.
    """
    ListVersion.objects.filter(pk=word_list.version_id).update(was_dealt=True)
    return word_list.version_id


def words_of(version: int) -> StoredWords:
    """A version's words, read only as they are asked for, so that any size is quick."""
    return StoredWords(version)


def clues_of(version: int) -> dict[str, str]:
    """All of a version's words in order, each with its clue or "". Slow on a long list."""
    return dict(StoredWords(version).pairs())


def lines_of(version: int) -> str:
    """A version as `save_lines` takes it."""
    return "".join(StoredWords(version).parts())


def as_text(entries: Sequence[Sequence[str]]) -> str:
    """Text that the reader turns back into the same entries."""
    return writing.as_text(as_lines(entries))


def _index(word_list: WordList, lines: str) -> Index:
    if len(lines) <= _INDEXED_HERE:
        return index_of(lines)
    index: Index = parse_apart(index_of, lines, owner=str(word_list.owner_id))
    return index


def _check_room(word_list: WordList, byte_count: int) -> None:
    """Refuse a change that passes the owner's limit, unless it takes no more room than before."""
    if word_list.owner is None:
        return
    _check_count(word_list)
    replaced = list_holds.unheld().filter(wordlist=word_list.pk) if word_list.pk else []
    growth = byte_count - sum(version.byte_count for version in replaced)
    if growth > 0 and (total := stored_bytes(word_list.owner) + growth) > MAX_STORED_BYTES:
        message = _(
            "Your lists can take up %(most)s MB, and this would make it %(total)s MB. That counts "
            "old versions that games still use. Delete or shorten a list, or end those games."
        )
        sizes = {"most": MAX_STORED_BYTES // 2**20, "total": -(-total // 2**20)}
        raise Refusal("lists_too_big", message % sizes)


def _check_count(word_list: WordList) -> None:
    owner = word_list.owner
    if owner and not word_list.pk and owner.word_lists.count() >= MAX_LISTS:
        message = _("You can keep at most %(count)s lists. Delete one first.")
        raise Refusal("too_many_lists", message % {"count": MAX_LISTS})


@transaction.atomic
def _switch(word_list: WordList, version: ListVersion, size: int) -> None:
    _lock_owner(word_list)
    _check_count(word_list)
    old = _lock_lists([word_list])
    if word_list.pk and not old:
        raise list_versions.gone()
    word_list.version, word_list.size = version, size
    word_list.save()
    version.holds.all().delete()
    list_holds.drop_unused(old)


def _lock_owner(word_list: WordList) -> None:
    """Lock the list's owner, so that two saves cannot both take the last of the room."""
    owners = User.objects.filter(pk=word_list.owner_id or 0).select_for_update(no_key=True)
    if word_list.owner_id and not owners.values_list("pk"):
        raise list_versions.gone()


def _lock_lists(word_lists: Sequence[WordList]) -> list[int]:
    """Lock lists and give their present versions, which may have changed since loading."""
    rows = WordList.objects.filter(pk__in=[each.pk for each in word_lists]).order_by("pk")
    return list(rows.select_for_update().values_list("version", flat=True))
