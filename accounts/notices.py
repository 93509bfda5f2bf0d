from django.utils.http import url_has_allowed_host_and_scheme

from accounts.models import Notice, User
from pwuca_core.sockets.hub import recheck_user


def notify(user: User, message: str, **params: str) -> None:
    """Tell `user` on their open pages and their next.

    `message` is translated when it is read, and so is a `time`, which is given in ISO form.
    """
    notify_with_link(user, "", message, **params)


def notify_with_link(user: User, link: str, message: str, /, **params: str) -> None:
    """As `notify`, with a message that leads to `link`, a path on this site."""
    if link and not (link.startswith("/") and url_has_allowed_host_and_scheme(link, None)):
        raise ValueError(f"A notice can link only to a path on this site, not to {link!r}")
    Notice.objects.create(user=user, message=message, params=params, link=link)
    recheck_user(user.pk)
