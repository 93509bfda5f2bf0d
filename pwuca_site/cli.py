"""The `pwuca` command."""

import atexit
import gc
import io
import os
import sys


def main() -> None:
    # What loads at the start stays, and what is left at the end goes with the process. Collecting
    # either would be a quarter of a short command's time.
    gc.disable()
    atexit.register(gc.freeze)
    # Or numpy starts a thread for each core, and they spin while it loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imported here, because each worker process loads this module too and has no use for Django.
    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line

    from dictionary.lexicon import languages

    if isinstance(sys.stdout, io.TextIOWrapper):
        # Names and words may hold letters that the terminal's encoding lacks.
        sys.stdout.reconfigure(errors="backslashreplace")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "pwuca_site.settings")
    if sys.argv[1:2] == ["runserver"]:
        os.environ.setdefault("PWUCA_DEBUG", "true")
    try:
        languages.installed()
        django.setup()
    except (ImproperlyConfigured, languages.BadDeclaration) as error:
        sys.exit(str(error))
    gc.freeze()
    gc.set_threshold(20_000)
    gc.enable()
    execute_from_command_line(sys.argv)
