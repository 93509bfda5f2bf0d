from django.http import HttpRequest
from ninja import Router, Schema

from accounts import limits
from accounts.api import ANYONE
from dictionary.definitions import report_on
from dictionary.entries import Sense
from dictionary.lexicon.languages import DEFAULT
from dictionary.lexicons import Listing
from pwuca_core.api import answers

router = Router()


class Word(Schema):
    word: str
    language: str
    valid: bool
    source: str
    lists: list[str]
    is_in_tiles_list: bool
    lexicons: list[Listing]
    definitions: list[Sense] = []
    phonetic: str = ""
    audio_url: str = ""
    credit: str = ""
    licence: str = ""
    licence_url: str = ""
    source_urls: list[str] = []
    wiktionary_url: str


@router.get("/{word}", auth=ANYONE, response=answers(Word), url_name="word")
def get_word(request: HttpRequest, word: str, language: str = DEFAULT) -> Word:
    """Whether a word would defend a PWUCA challenge, and what it means."""
    report = report_on(word, limits.who(request), language)
    entry = report.entry
    return Word(
        word=report.word,
        language=language,
        wiktionary_url=report.wiktionary_url,
        valid=report.would_defend,
        source=report.verdict.source,
        lists=list(report.lists),
        is_in_tiles_list=report.is_in_tiles_list,
        lexicons=list(report.lexicons),
        definitions=entry.senses if entry else [],
        **(entry.model_dump(exclude={"source", "senses"}) if entry else {}),
    )
