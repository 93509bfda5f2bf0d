"""The options' form, as events and classes use it."""

from django.http import HttpRequest

from games.kinds.base import Kind
from games.rules.contract import Json
from games.tables.options import OptionsForm
from lobbies.views.entering import linked_options_form

GENTLE = {"scoring": "gentle"}
IN_CLASS = GENTLE | {"pace": "host"}


def options_form(request: HttpRequest, kind: Kind, preselected: Json) -> OptionsForm:
    """`preselected` holds options that a game may lack. The rest are as for a public table."""
    known = kind.rules.options_model.model_fields
    own = {name: value for name, value in preselected.items() if name in known}
    return linked_options_form(request, kind, kind.form_options(True, False) | own)
