from django import template
from django.utils.html import json_script
from django.utils.translation import gettext

from dictionary.lexicon import languages
from games.models import Game

register = template.Library()


@register.simple_tag
def alphabet_of(game: Game) -> str:
    """The game's alphabet, keyboard and folding, for `pageAlphabet` in alphabet.js."""
    language = languages.get(game.options.get("language", languages.DEFAULT))
    return json_script(language.typing | {"name": gettext(language.name)}, "alphabet")
