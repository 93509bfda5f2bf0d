from accounts.inbox.items import post
from accounts.models import Notice, User


def notify(user: User, message: str, **params: str) -> None:
    """Tell `user` on their open pages and their next.

    `message` is translated when it is read, and so is a `time`, which is given in ISO form.
    """
    notify_with_link(user, "", message, **params)


def notify_with_link(user: User, link: str, message: str, /, **params: str) -> None:
    """As `notify`, with a message that leads to `link`, a path on this site."""
    post(user, Notice.Kind.NOTICE, message, params, link=link)
