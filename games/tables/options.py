"""A game's options model as a form, and as a summary to read."""

from functools import cache
from typing import Any

from django import forms
from django.utils.translation import gettext

from accounts.models import User
from games.kinds.base import Kind, list_name
from games.rules.contract import AnyRules, Json
from games.rules.engine import read_options
from games.tables.languages import by_language, takes_language
from games.tables.rule_errors import rules_refusals
from pwuca_core.refusals import Refusal

_MOST_IN_A_MENU = 12
_KEPT = "(kept)"
"""In a menu, this stands for the key of a list that is chosen but is not the user's own."""


def latest_options(kind: Kind, raw: Json) -> Any:
    """Options for a new game, as a model. Lobbies, sessions and programs keep older versions'."""
    return read_options(kind.rules, kind.upgrade_options(raw))


def resolved(kind: Kind, raw: Json) -> Json:
    """Every option, checked, with the defaults filled in."""
    with rules_refusals():
        options: Json = latest_options(kind, raw).model_dump(mode="json")
    return options


def check_playable(kind: Kind, raw: Json, seats: int = 0, has_bots: bool = False) -> None:
    """Refuse what could not be dealt to that many seats, or to the fewest that the game takes."""
    with rules_refusals():
        options = latest_options(kind, raw)
        kind.check_options(options)
        if has_bots:
            kind.check_bots(options)
        kind.check_players(options, max(seats, kind.rules.min_seats), has_bots)


def check_bot(kind: Kind, raw: Json, level: int, rules: AnyRules | None = None) -> None:
    """Give `rules` for the options of a game that has begun."""
    if level not in dict(kind.bot_choices):
        raise Refusal("no_such_bot", gettext("This game has no computer player of that level."))
    with rules_refusals():
        kind.check_bots(read_options(rules, raw) if rules else latest_options(kind, raw))


class OptionsForm(forms.Form):
    """Once valid, `options` holds the result. A field's `json_schema_extra` may hold `choices`
    (value to label), `multiline`, `advanced` (folded away) and `hidden` (not in the form).
    """

    prefix = "option"
    options: Json

    def __init__(
        self, kind: Kind, user: User | None, data: Any, current: Json, is_linked: bool = False
    ) -> None:
        """`is_linked`: the user brought any list's key in `current`, so it is no secret."""
        super().__init__(data, initial=resolved(kind, current))
        self.kind = kind
        self.specs = _specs(kind.rules)
        self._current = kind.upgrade_options(current)
        self._kept: Json = {}
        menus = kind.option_choices(user)
        for name, spec in self.specs.items():
            choices = _choices(spec)
            if name in menus:
                choices = dict(menus[name])
                # The last host's list, or one that came by link, stays on offer.
                if (key := self.initial[name]) and key not in choices:
                    self._kept[name], self.initial[name] = key, key if is_linked else _KEPT
                    choices[self.initial[name]] = list_name(key)
                if sent := data and data.get(self.add_prefix(name)):
                    choices.setdefault(sent, list_name(sent))
            self.fields[name] = _field(spec, choices)
        self.order_fields(["language"])

    def by_language(self) -> Json:
        """For language_menu.js. It is empty for a game without the option."""
        return by_language(self.kind.rules) if takes_language(self.kind) else {}

    def basic(self) -> list[forms.BoundField]:
        return [field for field in self if not self.specs[field.name].get("advanced")]

    def advanced(self) -> list[forms.BoundField]:
        return [field for field in self if self.specs[field.name].get("advanced")]

    def clean(self) -> None:
        if not self.errors:
            # A form from before an option existed leaves it out. It then follows the language.
            chosen = self._current | {
                name: value
                for name, value in self.cleaned_data.items()
                if isinstance(value, bool) or self.add_prefix(name) in self.data
            }
            chosen |= {name: key for name, key in self._kept.items() if chosen.get(name) == _KEPT}
            try:
                self.options = resolved(self.kind, chosen)
            except Refusal as refusal:
                self.add_error(None, refusal.message)


def summary(kind: Kind, options: Json, rules: AnyRules | None = None) -> list[tuple[str, str]]:
    """(title, value) of the basic options, and of the advanced ones that were changed."""
    shown, lines = kind.public_options(options), []
    for name, spec in _specs(rules or kind.rules).items():
        value = shown.get(name)
        if value in (None, "") or (spec.get("advanced") and value == spec.get("default")):
            continue
        if isinstance(value, bool):
            value = gettext("Yes") if value else gettext("No")
        elif spec.get("multiline"):
            value = gettext("Custom")
        elif spec["type"] == "string":
            menus = kind.option_choices(None)
            label = _choices(spec).get(value) or dict(menus.get(name, ())).get(value)
            is_key = name in menus and value == options.get(name)
            value = label or (list_name(value) if is_key else value)
        else:
            value = _choices(spec).get(str(value), value)
        lines.append((gettext(spec["title"]), str(value)))
    return lines


def _specs(rules: AnyRules) -> dict[str, Json]:
    specs = {}
    for name, spec in _schema(rules)["properties"].items():
        variants = spec.get("anyOf", [{}])
        if not spec.get("hidden"):
            specs[name] = variants[0] | spec | {"nullable": {"type": "null"} in variants}
    return specs


@cache
def _schema(rules: AnyRules) -> Json:
    schema: Json = rules.options_model.model_json_schema()
    return schema


def _choices(spec: Json) -> dict[str, str]:
    if "choices" in spec:
        labels = {str(value): gettext(label) for value, label in spec["choices"].items()}
        # The schema sorts keys, so the order comes from the type where it has one.
        return {str(value): labels[str(value)] for value in spec.get("enum", labels)}
    span = range(spec.get("minimum", 0), spec.get("maximum", 10**6) + 1)
    values = spec.get("enum") or (
        span if len(span) <= _MOST_IN_A_MENU and not spec["nullable"] else ()
    )
    return {str(value): str(value) for value in values}


def _field(spec: Json, choices: dict[str, str]) -> forms.Field:
    common: Json = {"label": gettext(spec["title"]), "required": False}
    common["help_text"] = gettext(spec["description"]) if "description" in spec else ""
    empty = None if spec["nullable"] else ""
    if spec["type"] == "boolean":
        return forms.BooleanField(**common)
    if choices:
        coerce = int if spec["type"] == "integer" else str
        return forms.TypedChoiceField(choices=choices, coerce=coerce, empty_value=empty, **common)
    if spec["type"] == "integer":
        common["required"] = not spec["nullable"]
        return forms.IntegerField(
            min_value=spec.get("minimum"), max_value=spec.get("maximum"), **common
        )
    widget = forms.Textarea({"rows": 6, "spellcheck": "false"}) if spec.get("multiline") else None
    return forms.CharField(
        max_length=spec.get("maxLength"), empty_value=empty, widget=widget, **common
    )
