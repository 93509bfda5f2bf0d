"""The innermost middleware. It is synchronous, and so Django runs those around it that way too.

Otherwise each of their steps passes from the event loop to a thread and back, at some
milliseconds a request.
"""

from accounts.access import View


def middleware(get_response: View) -> View:
    return get_response
