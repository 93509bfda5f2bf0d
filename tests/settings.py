"""The site's settings, with a scratch data folder and no way to the real dictionary."""

import atexit
import gc
import os
import shutil
import tempfile

# As `pwuca` does.
gc.set_threshold(20_000)
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

_scratch = tempfile.mkdtemp(prefix="pwuca-tests-")
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)
for _name in [name for name in os.environ if name.startswith(("PWUCA_", "EMAIL_"))]:
    del os.environ[_name]
os.environ |= {"PWUCA_DATA_DIR": _scratch, "PWUCA_DICTIONARY_URL": ""}

from pwuca_site.settings import *  # noqa: E402, F403
from pwuca_site.settings import DATABASES, MIDDLEWARE, STORAGES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, because threads must meet the same locking as in production.
    DATABASES["default"]["TEST"] = {"NAME": f"{_scratch}/test.sqlite3"}

# Tests in this process keep to themselves. Redis and static files are met through real servers.
REDIS_URL = ""
CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
MIDDLEWARE = [name for name in MIDDLEWARE if "servestatic" not in name]
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
