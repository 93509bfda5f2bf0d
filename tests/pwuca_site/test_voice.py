"""The libraries' pages and mails say du and tú, as ours do."""

import html
import re

import pytest
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP
from django.utils.html import strip_tags

from tests.support.factories import client_of, make_moderator
from tests.support.server import PASSWORD

FORMAL = {
    "de": r"\b(?:Sie|Ihnen|Ihr(?:e[mnrs]?)?)\b",
    "es": r"(?i)\b(?:usted|sus? (?:contraseña|cuenta|direcci|correo|aplicaci|código|usuario)\w*"
    r"|ha (?:indicado|olvidado|iniciado|cerrado|confirmado)|está (?:seguro|a punto)|desea|le hemos"
    r"|introduzca|ingrese|escriba|seleccione|escoja|asegúrese|utilice|inténtelo|vuelva|confirme"
    r"|verifique|compruebe|corrija|mantenga|escanee|póngase|haga|solicite)\b",
}


def pages_seen(language, mailoutbox):
    """What someone reads who gets each form wrong, and then right."""
    user = make_moderator(is_superuser=True)
    client = client_of(None, headers={"Accept-Language": language})

    def see(path, **data):
        page = client.post(path, data, follow=True) if data else client.get(path, follow=True)
        assert page.status_code == 200, path
        return html.unescape(strip_tags(page.text))

    yield see("/accounts/signup/", username="a" * 200, password1="1234")
    yield see("/accounts/login/", login=user.username, password="wrong")
    yield see("/accounts/login/", login=user.username, password=PASSWORD)
    yield see("/accounts/password/change/", oldpassword="wrong", password1="a", password2="b")
    yield see("/accounts/email/")
    yield see("/accounts/email/", action_add="", email="no address")
    yield see("/accounts/email/", action_add="", email=f"{language}@a.example")
    link = f"/accounts/confirm-email/{EmailConfirmationHMAC(EmailAddress.objects.get()).key}/"
    yield from (see(link), see(link, sure="1"), see(link))
    yield see("/accounts/password/reset/", email=f"{language}@a.example")
    yield from (see("/accounts/reauthenticate/"), see("/accounts/reauthenticate/code/"))
    yield see("/accounts/reauthenticate/code/", recipient=f"{language}@a.example")
    yield see("/accounts/reauthenticate/code/confirm/", code=mailoutbox[-1].body.split()[-3])
    assert "otpauth://" in client.get("/accounts/2fa/totp/activate/").text
    yield from (see("/accounts/2fa/"), see("/accounts/2fa/totp/activate/", code="wrong"))
    TOTP.activate(user, "A" * 32)
    RecoveryCodes.activate(user)
    for path in [
        *("2fa/", "2fa/totp/deactivate/", "2fa/reauthenticate/", "2fa/recovery-codes/"),
        *("2fa/recovery-codes/generate/", "sessions/", "logout/", "inactive/"),
        *("confirm-email/", "password/reset/key/1-used/", "password/reset/key/done/"),
    ]:
        yield see(f"/accounts/{path}")
    yield see("/history?since=never&result=none")
    for path in ["user/", f"user/{user.pk}/change/"]:
        yield see(f"/admin/accounts/{path}")
    yield see("/admin/accounts/user/add/", username="")
    yield see("/accounts/logout/", sure="1")
    yield see("/accounts/login/", login=user.username, password=PASSWORD)
    yield see("/accounts/2fa/authenticate/", code="wrong")


@pytest.mark.parametrize("language", FORMAL)
def test_no_page_or_mail_of_a_library_is_formal(db, language, mailoutbox, settings):
    settings.PWUCA_SENDS_EMAIL = True
    texts = [
        *pages_seen(language, mailoutbox),
        *(f"{mail.subject} {mail.body}" for mail in mailoutbox),
    ]
    assert len(mailoutbox) == 3
    lines = {line.strip() for text in texts for line in text.splitlines()}
    assert [line for line in lines if re.search(FORMAL[language], line)] == []
