"""The whole admin. It lives here because its pages offer moderators' actions."""

from django.conf import settings
from django.contrib import admin

from moderation.admin import dictionary, events, games, lexicons, lobbies, reports, users

__all__ = ["dictionary", "events", "games", "lexicons", "lobbies", "reports", "users"]

admin.site.site_header = admin.site.site_title = settings.PWUCA_SITE_NAME
admin.site.index_template = "moderation/index.html"
