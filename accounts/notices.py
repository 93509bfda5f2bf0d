from accounts.models import Notice, User
from pwuca_core.sockets.hub import recheck_user


def notify(user: User, message: str, **params: str) -> None:
    """Tell `user` on their open pages and their next.

    `message` is translated when it is read, and so is a `time`, which is given in ISO form.
    """
    Notice.objects.create(user=user, message=message, params=params)
    recheck_user(user.pk)
