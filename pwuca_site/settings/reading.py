"""Reading one setting: as it was meant, or refused in a line that does not repeat its value."""

import difflib
import os
import re
from email.utils import parseaddr
from urllib.parse import quote, urlsplit

from django.core.exceptions import ImproperlyConfigured

_TRUE = {"true", "yes", "y", "on", "ok", "enabled"}
_FALSE = {"false", "no", "n", "off", "none", "disabled"}
_known: set[str] = set()


def unquoted(value: str) -> str:
    """`docker run --env-file` and Windows' `set` leave the quotes on."""
    value = value.strip()
    return value[1:-1] if re.fullmatch(r"""(["']).*\1""", value) else value


def exact(name: str, default: str = "") -> str:
    _known.add(name)
    value = os.environ.get(name, default)
    # `$OTHER` stands for that variable if there is one. A secret may begin with the sign too.
    return os.environ.get(value[1:], value) if value.startswith("$") else value


def text(name: str, default: str = "") -> str:
    return unquoted(exact(name, default))


def flag(name: str, default: bool) -> bool:
    word = text(name).lower()
    if word.isdecimal():
        return bool(int(word))
    if word and word not in _TRUE | _FALSE:
        raise ImproperlyConfigured(f"{name} must be true or false.")
    return word in _TRUE if word else default


def whole_number(name: str, default: int, least: int = 0) -> int:
    digits = text(name) or str(default)
    if not (re.fullmatch("[0-9]{1,9}", digits) and least <= int(digits) <= 100_000):
        raise ImproperlyConfigured(f"{name} must be a whole number from {least} to 100000.")
    return int(digits)


def email_address(name: str) -> str:
    value = text(name)
    if value and not re.fullmatch(r"[^@\s]+@[^@\s]+", parseaddr(value)[1]):
        raise ImproperlyConfigured(f"{name} must be an email address, such as games@example.org.")
    return value


def web_address(name: str, default: str = "") -> str:
    value = text(name, default)
    if value and not _as_browsers_write(value):
        raise ImproperlyConfigured(f"{name} must be an address that starts with https://.")
    return value


def origin(name: str) -> str:
    """Spelt as a browser spells `Origin`: lower case, in Punycode, and with no default port."""
    if not (value := text(name)):
        return ""
    shape = r"(https?://(?:[a-z0-9.-]+?|\[[0-9a-f:]+\]))\.?(:[1-9][0-9]*)?/+"
    if not (match := re.fullmatch(shape, _as_browsers_write(value))):
        raise ImproperlyConfigured(f"{name} must look like https://games.example, with no path.")
    return match[1] + (match[2] or "")


def _as_browsers_write(address: str) -> str:
    from pydantic import AnyHttpUrl

    try:
        return str(AnyHttpUrl(address))
    except ValueError:
        return ""


def service_url(name: str, schemes: tuple[str, ...], example: str) -> str:
    """An address whose password may have been pasted in as it is, with `/`, `#`, `?` or `@`."""
    if not (value := text(name)):
        return ""
    scheme, _slashes, rest = value.partition("://")
    if not _slashes or scheme.lower() not in schemes:
        raise ImproperlyConfigured(f"{name} must start with {example}.")
    # An `@` among the options at the end does not end a password.
    options = re.search(r"/[\w.-]*\?\w+=[^/]*$", rest)
    end = rest.rfind("@", 0, options.start() if options else None)
    if end > 0 and not rest.startswith("/"):
        user, colon, password = rest[:end].partition(":")
        rest = quote(user, safe="%") + colon + quote(password, safe="%") + rest[end:]
    url = f"{scheme.lower()}://{rest}"
    try:
        if "," not in (parts := urlsplit(url)).netloc:  # PostgreSQL takes a list of hosts.
            parts.port  # noqa: B018
    except ValueError:
        message = f"{name} has a host or port that cannot be read. Its form is {scheme}://"
        raise ImproperlyConfigured(f"{message}user:password@host:port.") from None
    return url


def refuse_misspelt_names() -> None:
    """Call once all are read. Other names may be a game package's, or a container platform's."""
    unset = {name.removeprefix("PWUCA_"): name for name in _known if name not in os.environ}
    for name in sorted(set(os.environ) - _known):
        if name.upper().startswith("PWUCA_"):
            for near in difflib.get_close_matches(name[6:].upper(), unset, 1, 0.8):
                raise ImproperlyConfigured(f"{name} is not a setting. Did you mean {unset[near]}?")
