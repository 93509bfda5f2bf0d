"""The options' form, as events and classes use it."""

from django.http import HttpRequest

from accounts.access import person
from games.kinds.base import Kind
from games.rules.contract import Json
from games.tables.languages import asked_language, in_language
from games.tables.options import OptionsForm

GENTLE = {"scoring": "gentle"}
IN_CLASS = GENTLE | {"pace": "host"}


def options_form(request: HttpRequest, kind: Kind, preselected: Json) -> OptionsForm:
    """`preselected` holds options that a game may lack. A list can be named in the query.

    The rest are preselected as for a public table, since this is not play among friends.
    """
    user, known = person(request), kind.rules.options_model.model_fields
    own = {name: value for name, value in preselected.items() if name in known}
    linked = {name: request.GET[name] for name in kind.option_choices(user) if name in request.GET}
    current = in_language(kind, kind.form_options(True, False) | own, asked_language(request))
    return OptionsForm(kind, user, request.POST or None, current | linked, is_linked=True)
