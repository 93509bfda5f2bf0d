"""The site's lexicons: licensed word lists for tile games, which nothing gives out whole."""

import re
from dataclasses import dataclass
from datetime import timedelta
from typing import get_args

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from dictionary import list_versions
from dictionary.lexicon.list_index import word_key
from dictionary.lexicon.word_lists import TileListName
from dictionary.lexicon_files import LexiconFile
from dictionary.models import Lexicon, ListVersion
from pwuca_core.refusals import Refusal

_NAME = re.compile(r"\w[\w .-]{0,19}")
_TIME_TO_WRITE = timedelta(minutes=30)


@dataclass(frozen=True)
class Listing:
    """What one lexicon says of a word."""

    name: str
    is_listed: bool
    definition: str


def checked_name(raw: str, language: str) -> str:
    name = raw.strip()
    if not _NAME.fullmatch(name) or name.lower() in (*get_args(TileListName), "own"):
        message = _(
            "Name the lexicon with up to 20 letters, digits, spaces, dots or hyphens, "
            "and not after a built-in list."
        )
        raise Refusal("bad_name", message)
    if (known := named(name)) and known.language != language:
        message = _("The lexicon %(name)s is in another language.")
        raise Refusal("other_language", message % {"name": known.name})
    return name


def named(name: str) -> Lexicon | None:
    return next((each for each in Lexicon.objects.all() if each.name.lower() == name.lower()), None)


def save_edition(name: str, language: str, file: LexiconFile) -> Lexicon:
    """Add a lexicon, or its next edition if the words differ. Call it with no transaction open."""
    if (known := named(name)) and known.digest == file.digest:
        return known
    with transaction.atomic():
        version = ListVersion.objects.create(byte_count=len(file.lines.encode()))
        version.holds.create(holder="writing", until=timezone.now() + _TIME_TO_WRITE)
    list_versions.write(version.pk, file.lines, file.index)
    edition = {"version": version, "size": len(file.index.traits), "digest": file.digest}
    with transaction.atomic():
        # Every edition is kept for good, since games and their reviews go on using theirs.
        ListVersion.objects.filter(pk=version.pk).update(was_dealt=True)
        version.holds.all().delete()
        lexicon, is_new = Lexicon.objects.select_for_update().get_or_create(
            name=known.name if known else name, defaults=edition | {"language": language}
        )
        if not is_new:
            Lexicon.objects.filter(pk=lexicon.pk).update(edition=lexicon.edition + 1, **edition)
            lexicon.refresh_from_db()
    return lexicon


def listings(word: str, language: str) -> list[Listing]:
    found = []
    for lexicon in Lexicon.objects.filter(language=language, is_offered=True):
        stored = list_versions.StoredWords(lexicon.version_id)
        alike = stored.read(stored.places_of([word_key(word)]))
        definitions = [entry.clue for entry in alike if entry.word == word]
        found.append(Listing(lexicon.name, bool(definitions), "".join(definitions)))
    return found
