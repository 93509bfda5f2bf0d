from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from accounts.models import User
from accounts.names import account_named, clean_username
from accounts.tokens import create_token
from pwuca_core.commands import DatabaseCommand


class Command(DatabaseCommand):
    help = "Print a new API token for a user."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--create-user", action="store_true", help="if there is none")

    def handle(self, *args: Any, name: str, create_user: bool, **options: Any) -> None:
        user = account_named(name)
        if user is None and not create_user:
            raise CommandError(f"There is no user called {name}. Add --create-user to make one.")
        user = user or User.objects.create_user(clean_username(name))
        self.stdout.write(create_token(user, "createtoken"))
