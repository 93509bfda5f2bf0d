"""A list's words as they are stored: in small parts, with an index. Nothing here is cached."""

import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from functools import cached_property
from itertools import islice

import numpy as np
from django.db import connection
from django.utils.translation import gettext as _
from numpy.typing import NDArray

from dictionary.lexicon.list_index import Entry, Index, Places, pairs_in, parts_of, places_in
from dictionary.models import ListIndex, ListPart, ListVersion
from pwuca_core.refusals import Refusal

_PARTS_A_READ = 8
_PARTS_A_WRITE = 32
_PAUSE_SECONDS = 0.03
"""Between writes: longer than a waiting move sleeps between its tries for SQLite's lock."""


def gone() -> Refusal:
    return Refusal("unknown_list", _("That word list does not exist, or was deleted."), 404)


class StoredWords:
    """See `list_index.Words`. Reading a version that has been dropped is refused."""

    def __init__(self, version: int) -> None:
        self._version = version

    @cached_property
    def traits(self) -> NDArray[np.uint8]:
        return np.frombuffer(self._index("traits"), np.uint8)

    def places_of(self, keys: Iterable[str]) -> Places:
        keys = set(keys)
        return places_in(self._index("digests") if keys else b"", keys)

    def read(self, places: Iterable[int]) -> Iterator[Entry]:
        wanted = np.sort(np.fromiter(places, np.intp))
        starts = self._starts[np.unique(self._starts.searchsorted(wanted, "right") - 1)].tolist()
        for start, part in zip(starts, self._parts(starts), strict=True):
            lines = part.split("\n")[:-1]
            first, end = wanted.searchsorted([start, start + len(lines)])
            for place in wanted[first:end].tolist():
                word, _tab, clue = lines[place - start].partition("\t")
                yield Entry(word, clue, int(self.traits[place]))

    def parts(self) -> Iterator[str]:
        return self._parts(self._starts.tolist())

    def pairs(self) -> Iterator[tuple[str, str]]:
        return (pair for part in self.parts() for pair in pairs_in(part))

    @cached_property
    def _starts(self) -> NDArray[np.uint32]:
        return np.frombuffer(self._index("starts"), "<u4")

    def _index(self, field: str) -> bytes:
        for found in ListIndex.objects.filter(version=self._version).values_list(field, flat=True):
            return bytes(found)
        raise gone()

    def _parts(self, starts: Sequence[int]) -> Iterator[str]:
        rows = ListPart.objects.filter(version=self._version).order_by("start")
        for at in range(0, len(starts), _PARTS_A_READ):
            some = starts[at : at + _PARTS_A_READ]
            found = list(rows.filter(start__in=some).values_list("lines", flat=True))
            if len(found) < len(some):
                raise gone()
            yield from found


def write(version: int, lines: str, index: Index) -> None:
    """Store a version's words in many short transactions, unless the caller has one open."""
    starts = np.frombuffer(index.starts, "<u4").tolist()
    parts = (
        ListPart(version_id=version, start=start, lines=part)
        for start, part in zip(starts, parts_of(lines), strict=True)
    )
    while some := list(islice(parts, _PARTS_A_WRITE)):
        ListPart.objects.bulk_create(some)
        _pause_after(some)
    ListIndex.objects.create(version_id=version, **asdict(index))


def erase(versions: Iterable[int]) -> None:
    """Delete the words of deleted versions, in many short transactions."""
    for version in versions:
        parts = ListPart.objects.filter(version=version)
        while some := list(parts.values_list("pk", flat=True)[:_PARTS_A_WRITE]):
            parts.filter(pk__in=some).delete()
            _pause_after(some)
        ListIndex.objects.filter(version=version).delete()


def erase_leftovers() -> None:
    """Finish the work of a process that died in `erase`."""
    for model in (ListPart, ListIndex):
        orphans = model.objects.exclude(version__in=ListVersion.objects.values("pk"))
        erase(list(orphans.values_list("version", flat=True).distinct()))


def _pause_after(written: Sequence[object]) -> None:
    if len(written) == _PARTS_A_WRITE and not connection.in_atomic_block:
        time.sleep(_PAUSE_SECONDS)
