"""Reads the API's bodies, trusting nothing about their shape."""

from typing import Any
from urllib.parse import urlsplit

from dictionary.entries import Entry, Sense
from pwuca_core.text import one_line

_MAX_SENSES = 200
_LICENCE = {"name": "CC BY-SA 3.0", "url": "https://creativecommons.org/licenses/by-sa/3.0"}


def parse_entry(body: object) -> Entry | None:
    """The entry in the API's reply, or None if it defines nothing."""
    entries = _objects(body)
    senses = [
        Sense(
            part_of_speech=_text(meaning.get("partOfSpeech")),
            definition=_text(definition.get("definition")),
            example=_text(definition.get("example")),
        )
        for entry in entries
        for meaning in _objects(entry.get("meanings"))
        for definition in _objects(meaning.get("definitions"))
        if _text(definition.get("definition"))
    ]
    if not senses:
        return None
    phonetics = [each for entry in entries for each in _objects(entry.get("phonetics"))]
    spellings = [e.get("phonetic") for e in entries] + [each.get("text") for each in phonetics]
    licence = next(iter(_objects([entry.get("license") for entry in entries])), _LICENCE)
    sources = [_https(url) for entry in entries for url in _items(entry.get("sourceUrls"))]
    return Entry(
        source="api",
        senses=sorted(senses, key=lambda sense: sense.is_proper_noun)[:_MAX_SENSES],
        phonetic=next(filter(None, map(_text, spellings)), ""),
        audio_url=next(filter(None, (_https(each.get("audio")) for each in phonetics)), ""),
        credit="Wiktionary contributors",
        licence=_text(licence.get("name")) or _LICENCE["name"],
        licence_url=_https(licence.get("url")),
        source_urls=list(dict.fromkeys(filter(None, sources)))[:10],
    )


def _items(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def _objects(value: object) -> list[dict[str, Any]]:
    return [item for item in _items(value) if isinstance(item, dict)]


def _text(value: object) -> str:
    return one_line(value[:2000]) if isinstance(value, str) else ""


def _https(value: object) -> str:
    url = _text(value)
    if url.startswith("//"):
        url = "https:" + url
    try:
        return url if url.startswith("https://") and urlsplit(url).hostname else ""
    except ValueError:
        return ""
