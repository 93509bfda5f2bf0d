"""Signing up and in."""

import re

from django.core.exceptions import ImproperlyConfigured

from pwuca_site.settings import reading

PWUCA_MEMBERS_ONLY = reading.flag("PWUCA_MEMBERS_ONLY", False)
PWUCA_GUESTS = reading.flag("PWUCA_GUESTS", not PWUCA_MEMBERS_ONLY)
if PWUCA_GUESTS and PWUCA_MEMBERS_ONLY:
    raise ImproperlyConfigured("PWUCA_MEMBERS_ONLY lets no guests in: unset it, or PWUCA_GUESTS.")
PWUCA_SIGNUP = reading.flag("PWUCA_SIGNUP", True)
PWUCA_PUSH_HOSTS = reading.text("PWUCA_PUSH_HOSTS").lower().replace(",", " ").split()
if not all(re.fullmatch(r"([a-z0-9.-]+|\[::1\]):[0-9]{1,5}", each) for each in PWUCA_PUSH_HOSTS):
    raise ImproperlyConfigured("PWUCA_PUSH_HOSTS must look like push.example.org:443.")

# These let `accounts` call on the apps above it without importing them.
PWUCA_NAME_CHECK = "dictionary.lexicon.decency.is_unfit_name"
PWUCA_PERSONAL_DATA = [
    "accounts.inbox.people",
    "accounts.sign_on.people",
    "dictionary.people",
    "games.people",
    "lobbies.people",
    "friends.people",
    "friends.queue.people",
    "events.people",
    "moderation.people",
]
PWUCA_BLOCK_LISTENERS = ["friends.people.on_block"]
PWUCA_LOCK_ORDER = ["lobbies.people", "events.people", "games.people"]

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
PASSWORD_HASHERS = ["pwuca_core.passwords.QueuedArgon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
PASSWORD_RESET_TIMEOUT = 24 * 3600

SESSION_ENGINE = "accounts.sessions"
SESSION_COOKIE_AGE = 180 * 24 * 3600

ACCOUNT_ADAPTER = "accounts.adapter.Adapter"
ACCOUNT_FORMS = {
    "signup": "accounts.signup.SignupForm",
    "reset_password_from_key": "accounts.resetting.NewPasswordForm",
}
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
# This lets accounts share an address until one confirms it. The adapter refuses a confirmed one.
ACCOUNT_PREVENT_ENUMERATION = "strict"
ACCOUNT_CHANGE_EMAIL = True
_mail = bool(reading.text("EMAIL_URL"))
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", *(["email"] if _mail else [])]
ACCOUNT_EMAIL_VERIFICATION = "optional" if _mail else "none"
# A whole party may sit behind one address.
ACCOUNT_RATE_LIMITS = reading.flag("PWUCA_RATE_LIMITS", True) and {
    "signup": "120/10m/ip",
    "login": "120/m/ip",
    "login_failed": "60/m/ip,10/5m/key",
}

MFA_ADAPTER = "accounts.second_factor_adapter.Adapter"
MFA_ALLOW_UNVERIFIED_EMAIL = True
MFA_TOTP_ISSUER = reading.text("PWUCA_SITE_NAME") or "PWUCA"
MFA_TOTP_TOLERANCE = 1

# What higher apps show on lower ones' pages: see games/views/slots.py.
PWUCA_TABLE_SLOTS = [
    "lobbies.views.table_slots.fill",
    "friends.views.slots.table",
    "events.views.slots.table",
]
PWUCA_PAGE_SLOTS = {
    "top": ["events.views.slots.top"],
    "front": ["friends.views.slots.front", "events.views.slots.front"],
    "honours": ["events.views.slots.honours"],
    "ways": ["friends.views.slots.ways"],
    "profile": ["friends.views.slots.profile"],
    "lobby": ["friends.views.slots.lobby"],
    "member": ["friends.views.slots.member"],
}
