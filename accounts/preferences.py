from django.conf import settings

from accounts.models import User


def note_language(user: User, language: str) -> None:
    """Pages follow the browser. This is for emails, which have no browser to ask."""
    if language in dict(settings.LANGUAGES):
        User.objects.filter(pk=user.pk).update(language=language)
