"""All the checks together."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from django.conf import settings
from django.db import connection
from django.utils import translation

from pwuca_site import processes
from pwuca_site.doctor import services, storage, visiting
from pwuca_site.doctor.findings import CHECKS, Finding


def run(mail_to: str = "") -> list[Finding]:
    here = at_home()
    # The others read its tables.
    return in_order([*here, *(abroad(mail_to) if here[0].level == "ok" else [])])


def at_home() -> list[Finding]:
    return [storage.check_database(), storage.check_disk(), storage.check_backups()]


def abroad(mail_to: str = "") -> list[Finding]:
    """The checks that wait for a server, all at once."""
    url, language = settings.PWUCA_URL or processes.local_url(), translation.get_language()

    def on_its_thread(check: Callable[[], list[Finding]]) -> list[Finding]:
        try:
            with translation.override(language):
                return check()
        finally:
            connection.close()

    checks: list[Callable[[], list[Finding]]] = [
        partial(visiting.visit, url),
        partial(services.check_mail, mail_to),
        services.check_push,
        partial(services.check_sign_in, url),
    ]
    with ThreadPoolExecutor(len(checks)) as pool:
        return [finding for found in pool.map(on_its_thread, checks) for finding in found]


def in_order(findings: list[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: CHECKS.index(finding.check))
