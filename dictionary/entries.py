"""What a dictionary says of a word, whichever dictionary it is."""

from typing import Literal

from pydantic import BaseModel


class Sense(BaseModel):
    part_of_speech: str
    definition: str
    example: str = ""

    @property
    def is_proper_noun(self) -> bool:
        return self.part_of_speech.lower() == "proper noun"


class Entry(BaseModel):
    """Show `credit`, `licence` and `source_urls` wherever a sense is shown. Links are https."""

    source: Literal["api", "wordnet"]
    senses: list[Sense]
    phonetic: str = ""
    audio_url: str = ""
    credit: str
    licence: str
    licence_url: str = ""
    source_urls: list[str] = []

    @property
    def is_common_word(self) -> bool:
        return any(not sense.is_proper_noun for sense in self.senses)
