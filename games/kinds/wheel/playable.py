"""Whether a list has any word that Word Wheel could ask for."""

from django.utils.translation import gettext as _

from dictionary import lists
from dictionary.free_dictionary import cache
from dictionary.lexicon.list_index import CLUED
from dictionary.lexicon.spelling import normalise
from dictionary.models import OfflineEntry, WordList
from pwuca_core.refusals import Refusal

_MOST_LOOKED_UP = 500
"""A longer list is taken to hold some word that the offline dictionary defines."""


def check_list(word_list: WordList, written_only: bool, language: str = "en") -> None:
    words = lists.words_of(word_list.version_id)
    if (words.traits & CLUED).any():
        return
    if language != "en":
        message = _("That list has no clues, and only English words can be looked up. Add some.")
        raise Refusal("no_clues", message, 409)
    if written_only:
        message = _("That list has no clues. Add some, or use the dictionary’s definitions.")
        raise Refusal("no_written_clues", message, 409)
    defined = OfflineEntry.objects.all()
    if (size := len(words.traits)) <= _MOST_LOOKED_UP:
        defined = defined.filter(word__in=[normalise(e.word) for e in words.read(range(size))])
    if not (cache.is_on() or defined.exists()):
        message = _("That list has no clues, and no dictionary here defines its words. Add some.")
        raise Refusal("no_clues", message, 409)
