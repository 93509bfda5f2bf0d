"""The built-in topics: everyday words, each with a model-written clue for the topic's sense."""

from functools import cache

from dictionary.lexicon import languages


def gettext_noop(message: str) -> str:
    return message


NAMES = {
    "animals": gettext_noop("Animals"),
    "body": gettext_noop("Body"),
    "clothes": gettext_noop("Clothes"),
    "food": gettext_noop("Food"),
    "furniture": gettext_noop("Furniture"),
    "house": gettext_noop("House"),
    "jobs": gettext_noop("Jobs"),
    "kitchen": gettext_noop("Kitchen"),
    "music": gettext_noop("Music"),
    "nature": gettext_noop("Nature"),
    "sport": gettext_noop("Sport"),
    "tools": gettext_noop("Tools"),
    "transport": gettext_noop("Transport"),
    "weather": gettext_noop("Weather"),
}


@cache
def entries(slug: str, language: str = languages.DEFAULT) -> tuple[tuple[str, str], ...]:
    """Each (word, clue) of a topic in `NAMES`. A letter such as ß is the two tiles it folds to."""
    played = languages.get(language)
    opened = str.maketrans(dict(played.folding))
    text = played.text(f"topics/{slug}.tsv")
    rows = (line.partition("\t") for line in text.splitlines()[1:])
    return tuple((word.translate(opened), clue) for word, _, clue in rows)
