from typing import Any

from django.apps import AppConfig, apps
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _

GROUP = "Moderators"
_RIGHTS = {
    "moderation": ["moderate", "view_report", "view_auditentry"],
    "accounts": ["view_user", "view_classroom"],
    "events": ["view_event"],
    "lobbies": ["view_lobby", "view_message"],
    "games": ["view_game", "view_move"],
    # No cached look-ups: recent ones give away the answers of games in progress.
    "dictionary": ["view_appeal", "view_ruling", "add_ruling", "change_ruling", "delete_ruling"],
}


class ModerationConfig(AppConfig):
    name = "moderation"
    verbose_name = _("Moderation")

    def ready(self) -> None:
        post_migrate.connect(_make_group, sender=self)


def _make_group(using: str, **kwargs: Any) -> None:
    from django.contrib.auth.management import create_permissions
    from django.contrib.auth.models import Group, Permission

    group = Group.objects.using(using).get_or_create(name=GROUP)[0]
    for label, names in _RIGHTS.items():
        # The other apps' permissions would otherwise be made only after this runs.
        create_permissions(apps.get_app_config(label), verbosity=0, using=using)
        rights = Permission.objects.using(using).filter(content_type__app_label=label)
        group.permissions.add(*rights.filter(codename__in=names))
