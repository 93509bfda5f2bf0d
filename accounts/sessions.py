"""The session engine."""

from django.contrib.sessions.backends import db

from pwuca_core.sockets.hub import recheck_session


class SessionStore(db.SessionStore):
    """Closes a session's sockets when the session ends, however it ends."""

    def __init__(self, session_key: str | None = None) -> None:
        # A cookie can hold anything, and PostgreSQL cannot look for a NUL.
        super().__init__(session_key if session_key and session_key.isalnum() else None)

    def delete(self, session_key: str | None = None) -> None:
        ended = session_key or self.session_key
        super().delete(session_key)
        if ended:
            recheck_session(ended)
