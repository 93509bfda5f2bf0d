"""The database, Redis, mail and the Free Dictionary API."""

from importlib.util import find_spec
from typing import Any

from django.core.exceptions import ImproperlyConfigured

from pwuca_site.settings.environment import DATA_DIR, env, whole_number

PWUCA_DICTIONARY_URL = env.str(
    "PWUCA_DICTIONARY_URL", "https://api.dictionaryapi.dev/api/v2/entries/en/"
)
PWUCA_BOT_WORKERS = whole_number("PWUCA_BOT_WORKERS", 2, least=1)
PWUCA_TABLES_DIR = DATA_DIR / "tables"


def _database() -> dict[str, Any]:
    database: dict[str, Any] = (
        env.db_url()
        if env.str("DATABASE_URL", "")
        else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "pwuca.sqlite3"}
    )
    options = database.setdefault("OPTIONS", {})
    if database.get("ENGINE") == "django.db.backends.sqlite3":
        # SQLite ignores select_for_update, so a transaction takes the write lock as it begins.
        options["transaction_mode"] = "IMMEDIATE"
        options["timeout"] = 20
        options["init_command"] = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"
    elif database.get("ENGINE") == "django.db.backends.postgresql":
        if not find_spec("psycopg_pool"):
            raise ImproperlyConfigured("PostgreSQL needs its driver: install the postgres extra.")
        database["CONN_HEALTH_CHECKS"] = True
        options.setdefault("connect_timeout", 5)
        options["pool"] = {
            "min_size": 1,
            "max_size": whole_number("PWUCA_DB_POOL", 20, least=2),
            "timeout": 5,
            # The pool's pauses double up to this, and a long one would outlast the outage.
            "reconnect_timeout": 1,
        }
    else:
        raise ImproperlyConfigured("DATABASE_URL must start with postgres:// or sqlite://.")
    return database


DATABASES = {"default": _database()}

REDIS_URL = env.str("REDIS_URL", "")
PWUCA_REDIS_PREFIX = env.str("PWUCA_REDIS_PREFIX", "pwuca")
CHANNEL_LAYERS: dict[str, Any]
CACHES: dict[str, Any]
if REDIS_URL:
    if not REDIS_URL.startswith(("redis://", "rediss://", "unix://")):
        raise ImproperlyConfigured("REDIS_URL must start with redis://, rediss:// or unix://.")
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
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

PWUCA_SENDS_EMAIL = bool(env.str("EMAIL_URL", ""))
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
if PWUCA_SENDS_EMAIL:
    globals().update(env.email_url())
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("EMAIL_FROM", "") or env.str("PWUCA_CONTACT", "") or "pwuca@localhost"
