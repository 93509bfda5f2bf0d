"""What management commands share."""

from typing import Any

from django.contrib.auth import get_user_model
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection

from pwuca_core.refusals import Refusal


class PlainCommand(BaseCommand):
    """Turns a refusal into one line and a non-zero exit."""

    requires_system_checks: list[str] = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except (Refusal, ValidationError) as error:
            raise CommandError(error.message) from None


class DatabaseCommand(PlainCommand):
    """A command that needs the database, and works before the site's first start too."""

    def execute(self, *args: Any, **options: Any) -> str | None:
        if get_user_model()._meta.db_table not in connection.introspection.table_names():
            call_command("migrate", interactive=False, verbosity=0)
        return super().execute(*args, **options)
