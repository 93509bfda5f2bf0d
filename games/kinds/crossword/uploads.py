"""Keeping an uploaded GCG file for a while, and reviewing it."""

import json
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from typing import TypeVar

from django.db.models import F, QuerySet, Sum, Window
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts import limits
from dictionary import lexicons
from dictionary.lexicon.word_lists import LISTS
from games.computer.reviews import think_over, work_out
from games.kinds.crossword import kind, records, reviewing
from games.kinds.crossword.models import UploadedRecord
from games.rules.contract import Json
from games.rules.crossword.gcg import parts
from pwuca_core.refusals import Refusal
from pwuca_core.uploads import parse_apart

T = TypeVar("T")

KEPT_DAYS = 7
MAX_TOTAL_BYTES = 200_000_000
"""Past this, the oldest uploads go early."""
_LEAST_SIZE = 20_000
"""What the smallest counts for, which bounds their number too."""


def keep(data: bytes, name: str, word_list: str, sender: limits.Who) -> UploadedRecord:
    """With no `word_list`, the file's own is used. The same upload again gets the same address."""
    summary = read(parts.summary, data, sender)
    title = summary.title or name[:200]
    word_list = word_list or _list_named_by(summary)
    signed = json.dumps([title, word_list]).encode() + data
    key = salted_hmac("gcg", signed, algorithm="sha256").hexdigest()[:32]
    size = max(_LEAST_SIZE, len(data))
    upload = UploadedRecord(key=key, size=size, title=title, word_list=word_list, data=data)
    UploadedRecord.objects.bulk_create(
        [upload], update_conflicts=True, update_fields=["uploaded_at"], unique_fields=["key"]
    )
    return upload


def _list_named_by(summary: parts.Summary) -> str:
    if summary.word_list in (*LISTS, "tiles"):
        return summary.word_list
    if (lexicon := lexicons.named(summary.lexicon)) and lexicon.is_offered:
        return lexicon.name
    # Of the built-in lists, the tiles list is the nearest to any club's.
    return "tiles" if summary.lexicon else "full"


def find(key: str) -> UploadedRecord:
    if upload := UploadedRecord.objects.filter(pk=key, uploaded_at__gt=_long_ago()).first():
        return upload
    message = _("This replay is gone. A file is kept for up to %(days)s days, so upload it again.")
    raise Refusal("not_found", message % {"days": KEPT_DAYS}, 404)


def read(part: Callable[[bytes], T], data: bytes | memoryview, reader: limits.Who) -> T:
    with records.refusals():
        return parse_apart(part, bytes(data), owner=limits.name_of(reader))


def review_of(key: str, asker: limits.Who) -> Json | None:
    """An upload's review, or None while it is being worked out: ask again."""
    upload = find(key)
    if upload.review is None and work_out(f"gcg-{key}", asker, partial(_review, upload, asker)):
        upload = find(key)
    review: Json | None = upload.review
    return review


def past_game(upload: UploadedRecord, asker: limits.Who) -> Json:
    return reviewing.of_upload(upload, *read(parts.turns_to_review, upload.data, asker))


def outdated() -> QuerySet[UploadedRecord]:
    uploads = UploadedRecord.objects.all()
    with_newer = Window(Sum("size"), order_by=F("uploaded_at").desc())
    past_room = uploads.alias(with_newer=with_newer).filter(with_newer__gt=MAX_TOTAL_BYTES)
    last = past_room.order_by("-uploaded_at").values_list("uploaded_at", flat=True).first()
    return uploads.filter(uploaded_at__lte=max(last or _long_ago(), _long_ago()))


def _review(upload: UploadedRecord, asker: limits.Who) -> None:
    review = think_over(kind, past_game(upload, asker))
    size = max(_LEAST_SIZE, len(upload.data) + len(json.dumps(review)))
    UploadedRecord.objects.filter(pk=upload.pk).update(review=review, size=size)


def _long_ago() -> datetime:
    return timezone.now() - timedelta(days=KEPT_DAYS)
