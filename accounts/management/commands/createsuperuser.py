from typing import Any

from django.contrib.auth.management.commands import createsuperuser
from django.core.management import CommandError
from django.db import IntegrityError

from pwuca_core.commands import DatabaseCommand


class Command(DatabaseCommand, createsuperuser.Command):
    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> Any:
        try:
            return super().handle(*args, **options)
        except IntegrityError:
            raise CommandError("That name looks just like one that is taken.") from None
