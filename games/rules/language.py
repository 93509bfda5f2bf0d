"""The option `language`, which every game declares in the same way.

`language: LanguageCode = "en"`, or with a `Field` for a title of the game's own.
"""

from typing import Annotated, Any

from pydantic import AfterValidator, Field

from dictionary.lexicon import languages
from games.rules.contract import gettext_noop as _


def _installed(code: str) -> str:
    if code not in languages.installed():
        raise ValueError(f"choose one of {', '.join(languages.installed())}")
    return code


def _as_menu(schema: dict[str, Any]) -> None:
    names = {code: language.name for code, language in languages.installed().items()}
    schema.update(enum=list(names), choices=names)


LanguageCode = Annotated[
    str, AfterValidator(_installed), Field(title=_("Language"), json_schema_extra=_as_menu)
]
