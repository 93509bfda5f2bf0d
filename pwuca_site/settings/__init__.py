"""Settings. All that an operator can change is read from the environment: see docs/settings.md."""

from pwuca_site.settings.accounts import *  # noqa: F403
from pwuca_site.settings.apps import *  # noqa: F403
from pwuca_site.settings.security import *  # noqa: F403
from pwuca_site.settings.services import *  # noqa: F403
