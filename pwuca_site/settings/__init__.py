"""Settings. An operator's come from the environment and one file: see docs/settings.md."""

from pwuca_site.settings.accounts import *  # noqa: F403
from pwuca_site.settings.apps import *  # noqa: F403
from pwuca_site.settings.mail import *  # noqa: F403
from pwuca_site.settings.reading import refuse_misspelt_names
from pwuca_site.settings.security import *  # noqa: F403
from pwuca_site.settings.services import *  # noqa: F403
from pwuca_site.settings.sign_on import *  # noqa: F403

refuse_misspelt_names()
