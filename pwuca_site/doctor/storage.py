"""The database, its disk and its backups."""

import shutil
import time

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError
from django.utils.translation import gettext as _

from pwuca_site.database import backups, daily, schema
from pwuca_site.doctor.findings import Finding, cause, ok, problem, warning
from pwuca_site.settings.environment import DATA_DIR

_LATE_HOURS = 26


def check_database() -> Finding:
    name = schema.database_name()
    try:
        state = None if schema.is_file_missing() else schema.SchemaState()
        if state is None or state.is_empty:
            text = _("%(name)s is empty. Start the server, or give this command its settings.")
            return problem("database", text, name=name)
        state.refuse_if_newer(name)
    except (DatabaseError, CommandError) as error:
        text = _("%(name)s cannot be used (%(cause)s).")
        return problem("database", text, name=name, cause=cause(error))
    if state.is_behind:
        text = _("%(name)s has pending migrations. Restart the server, which applies them.")
        return problem("database", text, name=name)
    return ok("database", _("%(name)s has no pending migrations."), name=name)


def check_disk() -> Finding:
    free, needed = shutil.disk_usage(DATA_DIR).free, daily.room_needed()
    values = {"folder": DATA_DIR, "free": f"{free / 1e9:.2f}"}
    if free >= max(10**9, 2 * needed):
        return ok("disk", _("%(folder)s has %(free)s GB free."), **values)
    text = _("%(folder)s has only %(free)s GB free. Make room, or lower PWUCA_KEEP_BACKUPS.")
    return (problem if free < needed else warning)("disk", text, **values)


def check_backups() -> Finding:
    files = [*backups.FOLDER.glob("*.sqlite3"), *daily.made()]
    newest = max(files, key=lambda path: path.stat().st_mtime, default=None)
    hours = int(time.time() - newest.stat().st_mtime) // 3600 if newest else _LATE_HOURS
    if hours < _LATE_HOURS:
        text = _("The last is %(hours)s h old: %(file)s")
        return ok("backup", text, hours=max(hours, 0), file=newest)
    if not settings.PWUCA_KEEP_BACKUPS:
        text = _(
            "None is recent, and daily ones are off. Set PWUCA_KEEP_BACKUPS, or make your own."
        )
        return warning("backup", text)
    if newest is None:
        text = _("There is none yet. A server makes one in its first minute, or logs why not.")
        return warning("backup", text)
    text = _("The last is %(hours)s h old. To see why, run: pwuca backup --daily")
    return problem("backup", text, hours=hours)
