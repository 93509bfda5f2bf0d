"""Answers of any length, made and sent a piece at a time."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from itertools import chain, islice
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import connection
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.http import content_disposition_header

from pwuca_core.workers.pool import Pool

_PIECE_CHARACTERS = 128 * 1024
_ITEMS_AT_ONCE = 50

# One thread, however many are downloading: each busy thread slows every move.
_writer = Pool("downloads", 1)


class _Stream(StreamingHttpResponse):
    owner = ""

    async def __aiter__(self) -> AsyncIterator[bytes]:
        # Django would read a plain iterator to its end first, and gzips an async one wrongly.
        pieces = iter(self)
        while True:
            piece = await asyncio.wrap_future(_writer.submit(next, pieces, None, owner=self.owner))
            if piece is None:
                return
            yield piece


def streamed(
    parts: Iterator[str], content_type: str, owner: str, filename: str = ""
) -> HttpResponseBase:
    """A response made of `parts`, which must keep no cursor open. A short one is sent whole."""
    pieces = _joined(parts)
    # The first piece is waited for, so that a refusal in it is still answered as one.
    # Another thread would not see a transaction that is open here.
    first = next(pieces) if connection.in_atomic_block else _writer.call(next, pieces, owner=owner)
    response: HttpResponseBase
    if len(first) < _PIECE_CHARACTERS:
        response = HttpResponse(first, content_type)
    else:
        response = _Stream(chain([first], pieces), content_type)
        response.owner = owner
    if disposition := content_disposition_header(bool(filename), filename):
        response["Content-Disposition"] = disposition
    return response


def streamed_json(value: object, owner: str, filename: str = "") -> HttpResponseBase:
    """An iterator anywhere in `value` becomes an array."""
    return streamed(_json_parts(value), "application/json", owner, filename)


def streamed_csv(lines: Iterator[str], owner: str, filename: str) -> HttpResponseBase:
    return streamed(lines, "text/csv; charset=utf-8", owner, filename)


def with_lists(value: Any) -> Any:
    """`value`, with each iterator in it read into a list."""
    if isinstance(value, dict):
        return {name: with_lists(item) for name, item in value.items()}
    return [with_lists(item) for item in value] if isinstance(value, list | Iterator) else value


def _joined(parts: Iterator[str]) -> Iterator[str]:
    held: list[str] = []
    size = 0
    for part in parts:
        held.append(part)
        size += len(part)
        if size >= _PIECE_CHARACTERS:
            yield "".join(held)
            held, size = [], 0
    yield "".join(held)


class _HoldsIterator(Exception):
    pass


class _Encoder(DjangoJSONEncoder):
    def default(self, o: Any) -> Any:
        if isinstance(o, Iterator):
            raise _HoldsIterator
        return super().default(o)


_encode = _Encoder().encode


def _json_parts(value: Any) -> Iterator[str]:
    if (whole := _encoded_whole(value)) is not None:
        yield whole
    elif isinstance(value, dict):
        for index, (name, item) in enumerate(value.items()):
            yield (",\n" if index else "{") + _encode(name) + ": "
            yield from _json_parts(item)
        yield "}"
    else:
        items, separator = iter(value), ""
        yield "["
        while batch := list(islice(items, _ITEMS_AT_ONCE)):
            whole = _encoded_whole(batch)
            for parts in [[whole[1:-1]]] if whole else map(_json_parts, batch):
                yield separator
                yield from parts
                separator = ",\n"
        yield "]"


def _encoded_whole(value: Any) -> str | None:
    try:
        return _encode(value)
    except _HoldsIterator:
        return None
