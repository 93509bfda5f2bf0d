"""The `pwuca` command."""

import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pwuca_site.settings")
    if sys.argv[1:2] == ["runserver"]:
        os.environ.setdefault("PWUCA_DEBUG", "true")
    try:
        django.setup()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    execute_from_command_line(sys.argv)
