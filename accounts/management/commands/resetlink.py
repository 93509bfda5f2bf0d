from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from accounts.names import account_named
from accounts.resetting import link_path
from pwuca_core.commands import DatabaseCommand


class Command(DatabaseCommand):
    help = "Print a one-time link that sets a user's password or, with none, links their sign-on."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        if (user := account_named(name)) is None:
            raise CommandError(f"There is no user called {name}.")
        self.stdout.write((settings.PWUCA_URL or settings.PWUCA_LOCAL_URL) + link_path(user))
