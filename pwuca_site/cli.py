"""The `pwuca` command."""

import atexit
import gc
import io
import os
import sys


def main() -> None:
    if sys.argv[1:] == ["--version"]:
        from importlib.metadata import version

        print(f"PWUCA {version('pwuca')}")
        return
    # What loads at the start stays, and what is left at the end goes with the process. Collecting
    # either would be a quarter of a short command's time.
    gc.disable()
    atexit.register(gc.freeze)
    # Or numpy starts a thread for each core, and they spin while it loads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imported here, because each worker process loads this module too and has no use for Django.
    import django
    from django.core.exceptions import ImproperlyConfigured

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
    _run_and_name_the_database()


def _run_and_name_the_database() -> None:
    """Success on the wrong database looks like any other. Standard output is left to programs."""
    from django.core.management import execute_from_command_line
    from django.db import OperationalError, ProgrammingError
    from django.db.backends.signals import connection_created

    from pwuca_site.database.schema import database_name, explain_failure, is_file_missing

    opened: set[str] = set()
    was_missing, has_worked = is_file_missing(), False
    connection_created.connect(lambda connection, **_: opened.add(connection.alias), weak=False)
    try:
        execute_from_command_line(sys.argv)
        has_worked = True
    except (OperationalError, ProgrammingError) as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(explain_failure(error, has_connected=bool(opened)))
    finally:
        # A new, empty database is the likely cause of a failure too, such as "no such user".
        is_new = was_missing and not is_file_missing()
        # These two name the database themselves.
        if opened and (has_worked or is_new) and sys.argv[1:2] not in (["serve"], ["doctor"]):
            note = " (new: if the site has one already, set PWUCA_SETTINGS_FILE or PWUCA_DATA_DIR)"
            print(f"Database: {database_name()}{note if is_new else ''}", file=sys.stderr)
