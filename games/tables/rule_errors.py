from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext

from games.rules.contract import Illegal
from games.rules.engine import Unreadable
from pwuca_core.refusals import Refusal


@contextmanager
def rules_refusals() -> Iterator[None]:
    """Pass on what the rules refuse, in the reader's language."""
    try:
        yield
    except Illegal as illegal:
        status = 422 if isinstance(illegal, Unreadable) else 409
        raise Refusal(illegal.code, gettext(illegal.message) % illegal.params, status) from None
