"""Every setting is read as it was meant, or refused in one line that holds no secret."""

import importlib
import os
import sqlite3
import sys
from contextlib import closing
from unittest import mock

import pytest
from django.core.exceptions import ImproperlyConfigured

import pwuca_site
from accounts.sockets.identity import check_origin
from pwuca_core.refusals import Refusal
from pwuca_site.settings import file
from tests.recorded import interface
from tests.support.server import ROOT, pwuca, refusal


@pytest.fixture
def read(tmp_path):
    """Loads the settings afresh, from this environment alone."""

    def load(**env):
        with (
            mock.patch.dict(os.environ, {"PWUCA_DATA_DIR": str(tmp_path)} | env, clear=True),
            mock.patch.dict(sys.modules),
            mock.patch.object(pwuca_site, "settings"),
        ):
            for name in [name for name in sys.modules if name.startswith("pwuca_site.settings")]:
                del sys.modules[name]
            return importlib.import_module("pwuca_site.settings")

    return load


@pytest.mark.parametrize(
    ("given", "meant", "host"),
    [
        ("https://games.example.org:443", "https://games.example.org", "games.example.org"),
        ('"HTTPS://Games.Example.ORG./" ', "https://games.example.org", "games.example.org"),
        (
            "https://straße.test:8443",
            "https://xn--strae-oqa.test:8443",
            "xn--strae-oqa.test",
        ),
        ("http://[FD00:0::1]:80", "http://[fd00::1]", "[fd00::1]"),
    ],
)
def test_the_address_is_spelt_as_browsers_spell_it(read, given, meant, host):
    found = read(PWUCA_URL=given, PWUCA_PROXIES="1")
    assert (found.PWUCA_URL, found.ALLOWED_HOSTS[-1]) == (meant, host)


@pytest.mark.parametrize("password", ["a/b", "a#b", "12/3", "a?b", "a@b/c", "[a+b]:é", "100%"])
def test_a_password_may_be_pasted_into_an_address(read, password):
    found = read(
        DATABASE_URL=f"postgres://me:{password}@db:5433/games?application_name=a@b",
        EMAIL_URL=f"smtps://me@club.example:{password}@mail:465",
    )
    database = found.DATABASES["default"]
    assert [database[key] for key in ("PASSWORD", "HOST", "NAME")] == [password, "db", "games"]
    assert (password, "mail") == (found.EMAIL_HOST_PASSWORD, found.EMAIL_HOST)
    assert found.EMAIL_USE_SSL and found.DEFAULT_FROM_EMAIL == "me@club.example"


@pytest.mark.parametrize(
    ("env", "name", "meant"),
    [
        ({"PWUCA_RATE_LIMITS": ""}, "PWUCA_RATE_LIMITS", True),
        ({"PWUCA_RATE_LIMITS": "enabled"}, "PWUCA_RATE_LIMITS", True),
        ({"PWUCA_GUESTS": '"True"'}, "PWUCA_GUESTS", True),
        ({"PWUCA_SIGNUP": "0"}, "PWUCA_SIGNUP", False),
        ({"PWUCA_MEMBERS_ONLY": "yes"}, "PWUCA_GUESTS", False),
        ({"PWUCA_SECRET_KEY": "$abc"}, "SECRET_KEY", "$abc"),
        ({"PWUCA_SECRET_KEY": "$KEY", "KEY": "abc"}, "SECRET_KEY", "abc"),
        ({"PWUCA_URL": "http://club.example"}, "DEFAULT_FROM_EMAIL", "pwuca@club.example"),
        ({"REDIS_URL": "redis://:a/b@cache/1"}, "REDIS_URL", "redis://:a%2Fb@cache/1"),
        ({"REDIS_URL": "unix:///run/a@b.sock"}, "REDIS_URL", "unix:///run/a@b.sock"),
        ({"PWUCA_PORT": "tcp://10.0.0.1:80", "PWUCA_TOKEN": "a"}, "PWUCA_URL", ""),
    ],
)
def test_a_setting_is_read_as_meant(read, env, name, meant):
    assert getattr(read(**env), name) == meant


@pytest.mark.parametrize(
    "line",
    [
        "PWUCA_URL=https://me:hunter2@club.example",
        "PWUCA_URL=club.example",
        "PWUCA_URL=http://club.example:99999",
        "PWUCA_URL=http://club.example/games",
        "PWUCA_GUESTS=hunter2",
        "PWUCA_SINGUP=false",
        "PWUCA_DATABASE_URL=postgres://me:hunter2@db/games",
        "DATABASE_URL=postgres://me:hunter2/games",
        "DATABASE_URL=oops://me:hunter2@db/games",
        "DATABASE_URL=sqlite://",
        "EMAIL_URL=smtp://me:hunter2",
        "EMAIL_URL=smtp://me:hunter2@",
        "EMAIL_FROM=hunter2",
        "PWUCA_PUSH_HOSTS=https://push.example",
        "PWUCA_DICTIONARY_URL=off",
        "PWUCA_LANGUAGES_DIR=/no/such/folder",
        "PWUCA_PASSWORDS=false",
        "PWUCA_SETTINGS_FILE=/no/such/file",
    ],
)
def test_a_setting_that_is_unclear_is_refused_by_name(read, line):
    name, value = line.split("=")
    with pytest.raises(ImproperlyConfigured, match=f"{name}|settings file") as refused:
        read(**{name: value})
    assert "hunter2" not in str(refused.value) and "\n" not in str(refused.value)


def test_the_file_is_read_as_people_save_it_and_the_environment_comes_first(read, tmp_path):
    path = tmp_path / "env"
    lines = ["# Ours", "export PWUCA_SITE_NAME = 'Café #1'", "PWUCA_SECRET_KEY=$a#b=", ""]
    path.write_bytes("\r\n".join([*lines, "PWUCA_GUESTS=no"]).encode("utf-8-sig"))
    found = read(PWUCA_SETTINGS_FILE=str(path), PWUCA_GUESTS="yes")
    assert (found.PWUCA_SITE_NAME, found.SECRET_KEY) == ("Café #1", "$a#b=")
    assert found.PWUCA_GUESTS
    for unclear in ("hunter2", "A=hunter2 # mine", 'A="hunter2'):
        path.write_text(f"\n{unclear}")
        with pytest.raises(ImproperlyConfigured, match=r"^Line 2 (?!.*hunter2)"):
            read(PWUCA_SETTINGS_FILE=str(path))


def test_the_machines_file_is_found_unless_another_site_is_meant(tmp_path, monkeypatch):
    monkeypatch.setattr(file, "SYSTEM_FILE", tmp_path / "env")
    monkeypatch.setattr(file, "SYSTEM_DATA_DIR", tmp_path)
    file.SYSTEM_FILE.write_text("DATABASE_URL=postgres://db/games")
    for folder, is_read in [("", True), (str(tmp_path), True), (str(tmp_path / "other"), False)]:
        with mock.patch.dict(os.environ, {"PWUCA_DATA_DIR": folder}, clear=True):
            file.load()
            assert ("DATABASE_URL" in os.environ) == is_read
            assert os.environ["PWUCA_DATA_DIR"] == (folder or str(tmp_path))


@pytest.mark.own_services
def test_a_command_reads_the_file_and_names_its_database(blank, tmp_path):
    (tmp_path / "env").write_text("PWUCA_DATA_DIR=data")
    (tmp_path / "data").mkdir()
    database = tmp_path / "data" / "pwuca.sqlite3"
    database.write_bytes((blank.blank / "pwuca.sqlite3").read_bytes())
    env = {"PWUCA_SETTINGS_FILE": str(tmp_path / "env"), "PWUCA_DATA_DIR": "", "DATABASE_URL": ""}
    result = pwuca("createsuperuser", "--noinput", "--username", "boss", **env)
    assert (result.returncode, result.stderr) == (0, f"Database: {database}\n")


@pytest.mark.own_services
def test_a_command_before_the_upgrade_says_to_start_the_server(tmp_path):
    with closing(sqlite3.connect(tmp_path / "pwuca.sqlite3")) as database:
        database.executescript((ROOT / "tests/recorded/first-release.sql").read_text("utf-8"))
    line = refusal(pwuca("createtoken", "ann", PWUCA_DATA_DIR=str(tmp_path), DATABASE_URL=""))
    assert str(tmp_path) in line and line.endswith("Start the server, which applies them.")


@pytest.mark.own_services
def test_a_command_that_fails_still_says_that_it_made_a_database(tmp_path):
    result = pwuca("dumpdata", "accounts", PWUCA_DATA_DIR=str(tmp_path), DATABASE_URL="")
    assert result.returncode == 1
    assert f"Database: {tmp_path / 'pwuca.sqlite3'} (new" in result.stderr


def test_a_refused_origin_is_logged_with_its_likely_cause(settings, caplog):
    settings.PWUCA_URL = "http://club.example"
    with pytest.raises(Refusal):
        check_origin({"host": "club.example", "origin": "https://club.example"})
    assert "'https://club.example'. PWUCA_URL is http://club.example, with another" in caplog.text


def test_compose_passes_on_every_setting_and_the_manual_names_it():
    names = set(interface.settings())
    compose, manual = ((ROOT / f).read_text() for f in ("deploy/compose.yaml", "docs/settings.md"))
    assert {name for name in names if f"    {name}:" not in compose} == {"PWUCA_SETTINGS_FILE"}
    assert {name for name in names if f"`{name}`" not in manual} == set()
