"""The database, Redis, mail and the Free Dictionary API."""

from typing import Any

from django.core.exceptions import ImproperlyConfigured

from pwuca_site.settings.environment import DATA_DIR, env

PWUCA_DICTIONARY_URL = env.str(
    "PWUCA_DICTIONARY_URL", "https://api.dictionaryapi.dev/api/v2/entries/en/"
)
PWUCA_BOT_WORKERS = env.int("PWUCA_BOT_WORKERS", 2)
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
        database["CONN_HEALTH_CHECKS"] = True
        options["pool"] = {"min_size": 1, "max_size": env.int("PWUCA_DB_POOL", 20), "timeout": 10}
    else:
        raise ImproperlyConfigured("DATABASE_URL must start with postgres:// or sqlite://.")
    return database


DATABASES = {"default": _database()}

REDIS_URL = env.str("REDIS_URL", "")
CHANNEL_LAYERS: dict[str, Any]
CACHES: dict[str, Any]
if REDIS_URL:
    _prefix = env.str("PWUCA_REDIS_PREFIX", "pwuca")
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [REDIS_URL], "prefix": _prefix},
        }
    }
    CACHES = {
        "default": {
            "BACKEND": "pwuca_site.cache.ForgivingRedisCache",
            "LOCATION": REDIS_URL,
            "KEY_PREFIX": _prefix,
            "OPTIONS": {"socket_timeout": 1, "socket_connect_timeout": 1},
        }
    }
else:
    CHANNEL_LAYERS = {"default": {"BACKEND": "accounts.sockets.layer.InProcessLayer"}}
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
