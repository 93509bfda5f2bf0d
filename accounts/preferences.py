from django.conf import settings

from accounts.models import User


def note_language(user: User, language: str) -> None:
    """Store the language for emails, which unlike pages have no browser to ask."""
    if language in dict(settings.LANGUAGES):
        User.objects.filter(pk=user.pk).update(language=language)
