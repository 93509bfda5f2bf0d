import json
import os
import re
import time
from contextlib import closing
from types import SimpleNamespace

import pytest
import requests
from django.db.migrations.recorder import MigrationRecorder

from accounts.models import PushSubscription
from pwuca_site.database import backups, daily
from pwuca_site.doctor import services, storage, visiting
from tests.support.caddy import Caddy
from tests.support.factories import UserFactory, client_of, make_game
from tests.support.processes import free_port
from tests.support.server import PASSWORD


def faults(findings):
    return " ".join(f"{each.check}: {each.text}" for each in findings if each.level == "problem")


def test_a_new_site_behind_caddy_with_tls(own_server, tmp_path, mailbox, settings, monkeypatch):
    caddy = Caddy(tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", str(caddy.certificate))
    server = own_server(
        PWUCA_URL=caddy.url.upper(),
        PWUCA_PROXIES="1",
        PWUCA_MEMBERS_ONLY="true",
        PWUCA_SIGNUP="false",
        PWUCA_SECRET_KEY=settings.SECRET_KEY,
        EMAIL_URL=f"smtp://127.0.0.1:{mailbox.port}",
        EMAIL_FROM="games@club.example",
    )
    caddy.start(
        server,
        no_sockets="header_up -Upgrade",
        no_scheme="header_up -X-Forwarded-Proto",
        no_address="header_up -X-Forwarded-For",
        one_more='header_up X-Forwarded-For "10.0.0.1, 10.0.0.2"',
        own_host="header_up Host 127.0.0.1",
    )
    with closing(caddy), requests.Session() as browser:
        browser.trust_env, browser.verify = False, str(caddy.certificate)
        link = re.search(r"https://\S+/setup/\S+", server.log)[0]
        token = re.search(r'middlewaretoken" value="(\w+)"', browser.get(link).text)[1]
        fields = {"csrfmiddlewaretoken": token, "username": "boss", "password": PASSWORD}
        admin = browser.post(link, fields, headers={"Origin": caddy.url})
        assert admin.url == f"{caddy.url}/admin/" and "a message came through" in admin.text
        assert all(cookie.secure for cookie in browser.cookies)
        assert browser.get(link).status_code == 404

        result = server.command("doctor", "--json", "--mail-to", "boss@club.example")
        assert result.returncode == 0, result.stdout + result.stderr
        levels = {item["check"]: item["level"] for item in json.loads(result.stdout)["items"]}
        assert [check for check in levels if levels[check] != "ok" and check != "disk"] == [
            "backup"
        ]
        assert [message["From"] for message in mailbox.received] == ["games@club.example"]

        for url, advice in {
            caddy.no_sockets: "pass the Upgrade",
            caddy.no_scheme: "send X-Forwarded-Proto",
            caddy.no_address: "No proxy adds X-Forwarded-For",
            caddy.one_more: "PWUCA_PROXIES=2",
            caddy.own_host: "sends the Host 127.0.0.1",
        }.items():
            assert advice in faults(visiting.visit(url))
        assert f"Set PWUCA_URL to {caddy.own_host}" in faults(visiting.visit(caddy.own_host))
        settings.SECRET_KEY = "another site's"
        assert "not as this site" in faults(visiting.visit(caddy.url))
    assert "cannot be reached" in faults(visiting.visit(caddy.url))


def test_services_that_are_away_are_named(host, settings):
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.PWUCA_SENDS_EMAIL, away = True, f"127.0.0.1:{settings.EMAIL_PORT}"
    settings.PWUCA_PUSH_HOSTS, settings.PWUCA_OIDC_URL = [away], f"http://{away}"
    PushSubscription.objects.create(user=host, endpoint=f"http://{away}/secret")
    assert "EMAIL_URL" in faults(services.check_mail())
    assert faults(services.check_push()).startswith(f"push: {away} cannot be reached")
    assert "PWUCA_OIDC_URL" in faults(services.check_sign_in(""))


def test_a_full_disk_an_old_backup_and_a_pending_migration_are_problems(db, tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "FOLDER", tmp_path)
    monkeypatch.setattr(daily, "FOLDER", tmp_path / "daily")
    (old := tmp_path / "old.sqlite3").touch()
    assert faults([storage.check_backups(), storage.check_database()]) == ""
    os.utime(old, (then := time.time() - 50.5 * 3600, then))
    assert "50 h old" in faults([storage.check_backups()])
    monkeypatch.setattr("shutil.disk_usage", lambda _folder: SimpleNamespace(free=10**7))
    assert "only 0.01 GB" in faults([storage.check_disk()])
    MigrationRecorder.Migration.objects.filter(app="pwuca_site").delete()
    assert "pending migrations" in faults([storage.check_database()])


@pytest.mark.django_db(transaction=True)
def test_the_admins_front_page_has_the_checks_and_counts_by_day(host, member, outsider):
    make_game([host, member]), make_game([host, outsider])
    page = client_of(UserFactory(is_staff=True, is_superuser=True)).get("/admin/").text
    assert "No server is running" in page
    assert re.findall(r"<td>(\d+)</td>", page) == ["3", "2", *["0"] * 26]
    assert "Check-up" not in client_of(UserFactory(is_staff=True)).get("/admin/").text
