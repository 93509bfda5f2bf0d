from importlib import import_module

from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_delete
from django.utils.module_loading import module_has_submodule
from django.utils.translation import gettext_lazy as _

from pwuca_core import game_packages


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = _("Games")

    def import_models(self) -> None:
        super().import_models()
        import_module("games.archive.models")
        # Ahead of Django, which would answer a broken package with a traceback.
        for package in game_packages.installed().values():
            with game_packages.loading(package):
                if module_has_submodule(import_module(package), "models"):
                    import_module(f"{package}.models")

    def ready(self) -> None:
        from games import kinds, left_behind

        kinds.register_all()
        post_delete.connect(left_behind.drop_dangling_rows, settings.AUTH_USER_MODEL)
