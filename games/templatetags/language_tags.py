from collections.abc import Mapping
from typing import Any

from django import template
from django.utils.html import json_script
from django.utils.translation import get_language, gettext

from dictionary.lexicon import languages
from dictionary.lexicon.languages import Language
from games.models import Game
from games.tables.languages import language_of

register = template.Library()


@register.simple_tag
def language_played(game: Game) -> Language:
    return languages.get(language_of(game.options))


@register.simple_tag
def alphabet_of(game: Game) -> str:
    """The game's language, for `pageAlphabet` in site/alphabet.js."""
    played = language_played(game)
    told = {
        "name": gettext(played.name),
        "settings": played.games.get(game.kind, {}),
    }
    return json_script(played.typing | told, "alphabet")


@register.simple_tag
def readers_setting(game: str, key: str) -> Mapping[str, Any]:
    """From the reader's language, or else from English. Its `language` says which."""
    own = languages.closest(get_language())
    chosen = own if own.setting(game, key) else languages.get(languages.DEFAULT)
    return {"language": chosen.code, **chosen.setting(game, key, {})}
