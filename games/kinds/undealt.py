"""Reasons for leaving out a word that several games share. See `Kind.undealt`."""

from django.utils.translation import gettext_lazy as _

OFFENSIVE = _("Offensive in English")
RULED_OUT = _("Ruled out by a moderator")
