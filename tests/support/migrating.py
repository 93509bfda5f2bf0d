"""Running one step of a data migration on a test's rows."""

from importlib import import_module
from types import SimpleNamespace

from django.db import connection
from django.db.migrations.loader import MigrationLoader


def run_step(app, migration, step):
    """The step gets the models of its own day, so it fails if it uses anything later."""
    apps = MigrationLoader(None).project_state((app, migration)).apps
    module = import_module(f"{app}.migrations.{migration}")
    getattr(module, step)(apps, SimpleNamespace(connection=connection))
