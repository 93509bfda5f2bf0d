"""The option `pace` of a race over several words."""

from typing import Annotated, Literal

from pydantic import Field

from games.rules.contract import Illegal
from games.rules.contract import gettext_noop as _

Pace = Annotated[
    Literal["anyone", "host"],
    Field(
        title=_("Who calls the next word"),
        description=_("A host can sit out, and still set the pace of a race."),
        json_schema_extra={"choices": {"anyone": _("Any player"), "host": _("The host")}},
    ),
]


def hosts_call() -> Illegal:
    return Illegal("not_host", _("The host calls the next word."))
