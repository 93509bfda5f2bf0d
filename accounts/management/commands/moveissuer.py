from argparse import ArgumentParser
from typing import Any

from allauth.socialaccount.models import SocialAccount
from django.core.management import CommandError
from django.db import IntegrityError
from django.db.models import Value
from django.db.models.functions import Concat, Substr

from pwuca_core.commands import DatabaseCommand


class Command(DatabaseCommand):
    help = "Keep everyone's single sign-on when the same provider moves to another address."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("old", help="the issuer that it had")
        parser.add_argument("new", help="the issuer that it has")

    def handle(self, *args: Any, old: str, new: str, **options: Any) -> None:
        links = SocialAccount.objects.filter(uid__startswith=f"{old} ")
        try:
            count = links.update(uid=Concat(Value(new), Substr("uid", len(old) + 1)))
        except IntegrityError:
            raise CommandError(
                "Someone has signed in at both addresses. Delete the account that the new one "
                "made, and run this again."
            ) from None
        if not count:
            raise CommandError(f"No link is from {old}. `pwuca doctor` names the old issuer.")
        self.stdout.write(f"Links moved: {count}")
