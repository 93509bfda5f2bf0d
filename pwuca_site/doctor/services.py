"""The servers that the site calls on: for mail, pushes and single sign-on."""

import socket
from urllib.parse import urlsplit

import requests
from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.core import mail
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.inbox.subscriptions import is_push_service
from accounts.models import PushSubscription, User
from accounts.sign_on.provider import ID
from pwuca_site.doctor.findings import TIMEOUT, Finding, cause, ok, problem, warning

_MOST_PUSH_SERVICES = 5


def check_mail(to: str = "") -> list[Finding]:
    if not settings.PWUCA_SENDS_EMAIL:
        return [ok("mail", _("Off. Set EMAIL_URL for password resets and emails about turns."))]
    sender = settings.DEFAULT_FROM_EMAIL
    try:
        with mail.get_connection(timeout=TIMEOUT) as connection:
            if to:
                text = _("Mail from this site arrives.")
                mail.send_mail(settings.PWUCA_SITE_NAME, text, None, [to], connection=connection)
    except (OSError, ValueError) as error:
        text = _("Mail cannot be sent (%(cause)s). Check EMAIL_URL and EMAIL_FROM.")
        return [problem("mail", text, cause=cause(error))]
    if "." not in sender.rpartition("@")[2]:
        text = _("Mail comes from %(sender)s, which others will refuse. Set EMAIL_FROM.")
        return [warning("mail", text, sender=sender)]
    return [ok("mail", _("Its server answers. Mail comes from %(sender)s."), sender=sender)]


def check_push() -> list[Finding]:
    """Only the services that this site's players use are called, and nothing is sent."""
    recent = PushSubscription.objects.order_by("-renewed_at").values_list("endpoint", flat=True)
    services = {urlsplit(each)[:2]: None for each in recent[:200] if is_push_service(each)}
    for scheme, host in list(services)[:_MOST_PUSH_SERVICES]:
        parts = urlsplit(f"//{host}")
        try:
            port = parts.port or socket.getservbyname(scheme)
            socket.create_connection((parts.hostname, port), TIMEOUT).close()
        except (OSError, ValueError) as error:
            text = _("%(host)s cannot be reached (%(cause)s). Let the server connect to it.")
            return [problem("push", text, host=host, cause=cause(error))]
    if not settings.PWUCA_URL.startswith("https"):
        return [warning("push", _("Browsers take pushes only from an https PWUCA_URL."))]
    if not services:
        return [ok("push", _("Ready. No browser has asked for pushes yet."))]
    return [ok("push", _("The services that players’ browsers use can be reached."))]


def check_sign_in(url: str) -> list[Finding]:
    found = _provider(url) if settings.PWUCA_OIDC_URL else []
    accounts = User.objects.registered()
    if not accounts.filter(is_superuser=True).exists():
        text = _("There is no admin. Open the link that the server prints as it starts.")
        found.append(warning("sign_in", text))
    if settings.PWUCA_MEMBERS_ONLY and settings.PWUCA_SIGNUP and settings.PWUCA_PASSWORDS:
        text = _("Anyone can become a member. Turn off PWUCA_SIGNUP or PWUCA_PASSWORDS.")
        found.append(warning("sign_in", text))
    unlinked = accounts.exclude(pk__in=SocialAccount.objects.values("user"))
    if not settings.PWUCA_PASSWORDS and (count := unlinked.count()):
        text = _("Accounts with no way to sign in: %(count)s. Give each: pwuca resetlink NAME")
        found.append(warning("sign_in", text, count=count))
    return found or [ok("sign_in", _("With passwords. Single sign-on is off."))]


def _provider(url: str) -> list[Finding]:
    try:
        answer = requests.get(settings.PWUCA_OIDC_URL, timeout=TIMEOUT)
        answer.raise_for_status()
        issuer = answer.json()["issuer"]
    except (requests.RequestException, KeyError, TypeError) as error:
        text = _("The provider does not describe itself (%(cause)s). Check PWUCA_OIDC_URL.")
        return [problem("sign_in", text, cause=cause(error))]
    text = _("The provider answers. It must have this redirect address: %(url)s")
    found = [ok("sign_in", text, url=url + reverse("openid_connect_callback", args=[ID]))]
    if stray := SocialAccount.objects.exclude(uid__startswith=f"{issuer} ").first():
        text = _("Some accounts are linked to another issuer. If it only moved, run: %(command)s")
        command = f"pwuca moveissuer {stray.uid.split()[0]} {issuer}"
        found.append(warning("sign_in", text, command=command))
    return found
