import json
from argparse import ArgumentParser
from dataclasses import asdict
from typing import Any

from django.core.management import CommandError

from pwuca_core.commands import PlainCommand
from pwuca_site.doctor import checkup
from pwuca_site.settings.environment import SETTINGS_FILE


class Command(PlainCommand):
    help = "Check the running site as a visitor would, and say what to change."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--mail-to", default="", metavar="ADDRESS", help="send a test email")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, mail_to: str, **options: Any) -> None:
        findings = checkup.run(mail_to)
        problems = sum(each.level == "problem" for each in findings)
        if options["json"]:
            self.stdout.write(json.dumps({"ok": not problems, "items": [*map(asdict, findings)]}))
        else:
            self.stdout.write(f"Settings: {SETTINGS_FILE or 'the environment alone'}")
            styles = {"warning": self.style.WARNING, "problem": self.style.ERROR}
            for each in findings:
                level = styles.get(each.level, self.style.SUCCESS)(f"{each.level:8}")
                self.stdout.write(f"{level} {each.title + ':':12}{each.text}")
        if problems:
            raise CommandError(f"Problems to fix: {problems}")
