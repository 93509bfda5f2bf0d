import os
import sqlite3
from contextlib import closing

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from pwuca_site.database import backups, daily
from tests.support.processes import wait_until


@pytest.fixture
def old(tmp_path, monkeypatch, settings):
    """Three daily backups from long ago, among others that were made by hand."""
    monkeypatch.setattr(backups, "FOLDER", tmp_path / "backups")
    monkeypatch.setattr(daily, "FOLDER", tmp_path / "backups" / "daily")
    daily.FOLDER.mkdir(parents=True)
    settings.PWUCA_KEEP_BACKUPS = 2
    names = [f"daily/2020-01-0{day}-000000-daily" for day in (1, 2, 3)]
    names += ["daily/mine", "2020-01-01-000000-backup", "2020-01-01-000000-daily"]
    files = [backups.FOLDER / f"{name}.sqlite3" for name in names]
    for file in files:
        file.touch()
        os.utime(file, (0, 0))
    return files


@pytest.mark.own_services
def test_a_server_makes_one_a_day_and_deletes_only_its_own_oldest(
    old, blank, tmp_path, monkeypatch
):
    (tmp_path / "pwuca.sqlite3").write_bytes((blank.blank / "pwuca.sqlite3").read_bytes())
    env = {"PWUCA_DATA_DIR": str(tmp_path), "PWUCA_KEEP_BACKUPS": "2", "DATABASE_URL": ""}
    for name, value in (env | {"DJANGO_SETTINGS_MODULE": "pwuca_site.settings"}).items():
        monkeypatch.setenv(name, value)
    daily.runner.tick()
    try:
        wait_until(lambda: not old[0].exists(), 90)
    finally:
        daily.runner.stop()
    assert [file for file in old if file.exists()] == old[2:]
    [_kept, new] = daily.made()
    assert daily.make_if_due() == new
    with closing(sqlite3.connect(new)) as file:
        assert backups.KEY_TABLE in backups.check_whole(file)


def test_one_that_does_not_open_is_not_kept_and_displaces_none(old, db, monkeypatch):
    name = "copy_file" if connection.vendor == "sqlite" else "_copy_postgresql"
    monkeypatch.setattr(backups, name, lambda *paths: None)
    with pytest.raises(CommandError, match="holds no PWUCA tables"):
        call_command("backup", "--daily")
    with pytest.raises(CommandError, match="would be deleted"):
        call_command("backup", daily.FOLDER / "2021-01-01-000000-daily.sqlite3")
    assert set(backups.FOLDER.rglob("*.*")) == set(old)
