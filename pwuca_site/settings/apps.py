"""Apps, middleware, templates, static files and logging."""

from pathlib import Path

import django_stubs_ext
import fontpkg_fredoka

from pwuca_core import game_packages
from pwuca_site.settings import reading
from pwuca_site.settings.environment import DATA_DIR, DEBUG

django_stubs_ext.monkeypatch()

_PACKAGE = Path(__file__).parent.parent

PWUCA_SITE_NAME = reading.text("PWUCA_SITE_NAME") or "PWUCA"
PWUCA_KEEP_GUESTS_DAYS = reading.whole_number("PWUCA_KEEP_GUESTS_DAYS", 180)
PWUCA_KEEP_CHAT_DAYS = reading.whole_number("PWUCA_KEEP_CHAT_DAYS", 90)
# These let `games` call on the apps above it: see docs/architecture.md.
PWUCA_GAME_END_LISTENERS = [
    "games.play.alerts.tell_result",
    "events.results.on_game_end",
    "games.archive.totals.add_game",
]
PWUCA_OUTAGE_LISTENERS = ["events.timetable.give_back"]
PWUCA_GAME_GATES = ["events.access.may_watch"]

INSTALLED_APPS = [
    "daphne",
    "pwuca_site",
    "moderation",
    "events",
    "friends",
    "lobbies",
    "games",
    *game_packages.installed().values(),
    "dictionary",
    "accounts",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "servestatic",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "allauth.usersessions",
    "channels",
    "csp",
]

MIDDLEWARE = [
    "pwuca_site.health.ProbeMiddleware",
    "pwuca_site.edge.EdgeMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "accounts.sent_forms.SentFormMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "accounts.middleware.ZoneMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "pwuca_core.middleware.RefusalMiddleware",
    "accounts.middleware.StandingMiddleware",
    "accounts.middleware.GuestMiddleware",
    "accounts.entrance.EntranceMiddleware",
    "pwuca_site.one_thread.middleware",
]

ROOT_URLCONF = "pwuca_site.urls"
ASGI_APPLICATION = "pwuca_site.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel carries the templates inside this package; a checkout keeps them beside it.
        "DIRS": [
            (_PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent) / "templates"
        ],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "pwuca_site.context.site",
            ]
        },
    }
]
FORM_RENDERER = "pwuca_site.forms.Renderer"

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español"), ("de", "Deutsch"), ("fr", "Français")]
LOCALE_PATHS = [_PACKAGE / "locale"]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [("fonts", fontpkg_fredoka.ROOT / "files")]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "pwuca_site.static_files.HashedStorage"},
}
SERVESTATIC_USE_FINDERS = DEBUG

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "pwuca_site.logs.Scrubbing",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "filters": {"brief": {"()": "pwuca_site.logs.BriefOutages"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["brief"]}
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.channels.server": {"level": "INFO"},
        # A refusal is routine, and its path may hold a private link.
        "django.request": {"level": "ERROR"},
        "django.security.csrf": {"level": "ERROR"},
    },
}
