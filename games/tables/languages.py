"""The option `language`: which one is preselected, and what a change of it does to the others."""

from functools import cache
from typing import Any

from django.http import HttpRequest
from django.utils.translation import get_language

from dictionary.definitions import checked_language
from dictionary.lexicon import languages
from games.kinds.base import Kind
from games.rules.contract import AnyRules, Illegal, Json
from games.rules.engine import read_options


def asked_language(request: HttpRequest) -> str:
    """For a page: the one that its form or address names, or else the reader's own."""
    named = request.POST.get("language") or request.GET.get("language")
    return (checked_language(named) if named else languages.closest(get_language())).code


def takes_language(kind: Kind) -> bool:
    return kind.is_installed and "language" in kind.rules.options_model.model_fields


def language_of(options: Json) -> str:
    return str(options.get("language", languages.DEFAULT))


def in_language(kind: Kind, options: Json, code: str) -> Json:
    """Those options in another language, less any that it lacks, such as an English list."""
    if not takes_language(kind) or language_of(options) == code:
        return options
    lacking = by_language(kind.rules)[code]["lacking"]
    kept = {name: value for name, value in options.items() if value not in lacking.get(name, ())}
    return kept | {"language": code}


@cache
def by_language(rules: AnyRules) -> dict[str, Json]:
    """Each language's `defaults`, and by option the choices that it is `lacking`."""
    menus = {
        name: spec["enum"]
        for name, spec in rules.options_model.model_json_schema()["properties"].items()
        if spec.get("type") == "string" and "enum" in spec and name != "language"
    }
    return {
        code: {
            "defaults": read_options(rules, {"language": code}).model_dump(mode="json"),
            "lacking": {
                name: [value for value in values if _is_lacking(rules, code, name, value)]
                for name, values in menus.items()
            },
        }
        for code in languages.installed()
    }


def _is_lacking(rules: AnyRules, code: str, name: str, value: Any) -> bool:
    """Whether the language is to blame: some choices are refused alone in every language."""

    def is_taken_in(language: str) -> bool:
        try:
            read_options(rules, {"language": language, name: value})
        except Illegal:
            return False
        return True

    return not is_taken_in(code) and any(map(is_taken_in, languages.installed()))
