from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError
from django.db import transaction

from accounts import second_factor
from accounts.names import account_named
from moderation.models import AuditEntry
from pwuca_core.commands import DatabaseCommand


class Command(DatabaseCommand):
    help = "Let someone who has lost their second factor sign in with the password alone."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    @transaction.atomic
    def handle(self, *args: Any, name: str, **options: Any) -> None:
        user = account_named(name)
        if user is None:
            raise CommandError(f"There is no user called {name}.")
        if not second_factor.has_one(user):
            raise CommandError(f"{user.name} has no second factor.")
        reason = "pwuca removesecondfactor"
        second_factor.remove(user, reason)
        AuditEntry.objects.create(
            moderator="(command line)",
            action="remove second factor",
            target=user.name,
            person_number=user.pk,
            reason=reason,
        )
        self.stdout.write(f"{user.name} can now sign in with the password alone.")
