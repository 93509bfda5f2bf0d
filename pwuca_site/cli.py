"""The `pwuca` command."""

import gc
import io
import os
import sys


def main() -> None:
    # At the default of 700, collecting is a fifth of the time that it takes to start.
    gc.set_threshold(20_000)
    # Imported here, because each worker process loads this module too and has no use for Django.
    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    if isinstance(sys.stdout, io.TextIOWrapper):
        # Names and words may hold letters that the terminal's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pwuca_site.settings")
    if sys.argv[1:2] == ["runserver"]:
        os.environ.setdefault("PWUCA_DEBUG", "true")
    try:
        django.setup()
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    execute_from_command_line(sys.argv)
