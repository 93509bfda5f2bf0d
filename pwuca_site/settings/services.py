"""The database, Redis, the Free Dictionary API and further languages."""

import os
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from environ import Env

from pwuca_site.settings import reading
from pwuca_site.settings.environment import DATA_DIR

PWUCA_DICTIONARY_URL = reading.web_address(
    "PWUCA_DICTIONARY_URL", "https://api.dictionaryapi.dev/api/v2/entries/en/"
)
PWUCA_BOT_WORKERS = reading.whole_number("PWUCA_BOT_WORKERS", 2, least=1)
PWUCA_TABLES_DIR = DATA_DIR / "tables"
PWUCA_KEEP_BACKUPS = reading.whole_number("PWUCA_KEEP_BACKUPS", 7)

if _languages := reading.text("PWUCA_LANGUAGES_DIR"):
    if not Path(_languages).is_dir():
        raise ImproperlyConfigured("PWUCA_LANGUAGES_DIR must name a folder that exists.")
    os.environ["PWUCA_LANGUAGES_DIR"] = _languages  # The lexicon has no Django, and reads it there.


def _database() -> dict[str, Any]:
    schemes = ("postgres", "postgresql", "psql", "pgsql", "sqlite")
    url = reading.service_url("DATABASE_URL", schemes, "postgres:// or sqlite://")
    database: dict[str, Any] = (
        Env.db_url_config(url)
        if url
        else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "pwuca.sqlite3"}
    )
    options = database.setdefault("OPTIONS", {})
    if database["NAME"] == ":memory:" or not (database["NAME"] or "service" in options):
        raise ImproperlyConfigured("DATABASE_URL must end with the name of a database or a file.")
    if database["ENGINE"] == "django.db.backends.sqlite3":
        # SQLite ignores select_for_update, so a transaction takes the write lock as it begins.
        options["transaction_mode"] = "IMMEDIATE"
        options["timeout"] = 20
        options["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"
    else:
        if not find_spec("psycopg_pool"):
            raise ImproperlyConfigured("PostgreSQL needs its driver: install the postgres extra.")
        database["CONN_HEALTH_CHECKS"] = True
        database["DISABLE_SERVER_SIDE_CURSORS"] = True  # They do not survive PgBouncer.
        options.setdefault("connect_timeout", 5)
        options["pool"] = {
            "min_size": 1,
            "max_size": reading.whole_number("PWUCA_DB_POOL", 20, least=2),
            "timeout": 5,
            # The pool's pauses double up to this, and a long one would outlast the outage.
            "reconnect_timeout": 1,
        }
    return database


DATABASES = {"default": _database()}

REDIS_URL = reading.service_url(
    "REDIS_URL", ("redis", "rediss", "unix"), "redis://, rediss:// or unix://"
)
PWUCA_REDIS_PREFIX = reading.text("PWUCA_REDIS_PREFIX", "pwuca")
CHANNEL_LAYERS: dict[str, Any]
CACHES: dict[str, Any]
if REDIS_URL:
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "pwuca_core.sockets.redis_layer.RedisLayer",
            "CONFIG": {"hosts": [REDIS_URL], "prefix": PWUCA_REDIS_PREFIX},
        }
    }
    CACHES = {
        "default": {
            "BACKEND": "pwuca_site.cache.ForgivingRedisCache",
            "LOCATION": REDIS_URL,
            "KEY_PREFIX": PWUCA_REDIS_PREFIX,
            "OPTIONS": {"socket_timeout": 1, "socket_connect_timeout": 1},
        }
    }
else:
    CHANNEL_LAYERS = {"default": {"BACKEND": "pwuca_core.sockets.layer.InProcessLayer"}}
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
            "OPTIONS": {"MAX_ENTRIES": 100_000},
        }
    }
