"""The real `pwuca serve` in a subprocess, on the database that the tests were given."""

import itertools
import json
import os
import secrets
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path
from urllib.parse import urlsplit

import requests
from filelock import FileLock
from prometheus_client.parser import text_string_to_metric_families

from tests.support.processes import free_port, wait_until

ROOT = Path(__file__).parent.parent.parent
# These digits look like no letter.
_SUFFIXES = itertools.product("26789", repeat=7)
PASSWORD = "lantern-at-dusk"
METRICS_TOKEN = "a-token-for-the-monitor"
_BLANK_DATABASE = "test_pwuca_blank"

# Kept running beside the server, since starting Django for each snippet would be slow.
_CONSOLE = """
import gc, json, sys, traceback, django
gc.disable()
django.setup()
gc.freeze()
gc.set_threshold(20_000)
gc.enable()
from django.db import connection
for line in sys.stdin:
    scope = {}
    try:
        exec(json.loads(line), scope)
        print(json.dumps({"result": scope.get("result")}, default=str), flush=True)
    except Exception:
        print(json.dumps({"error": traceback.format_exc()}), flush=True)
    connection.close()
"""
_PREPARE = """
from pwuca_site import static_files
from pwuca_site.database.schema import SchemaState
SchemaState().migrate()
static_files.collect_if_changed()
"""


class Blank:
    """A data folder that is migrated and has its static files, to save a server some seconds.

    Its copies share `tables`, so that the bots build each table once. On PostgreSQL it also makes
    a migrated database to copy, which stays until the next run replaces it.
    """

    def __init__(self, folder, tables):
        self.blank = folder
        with FileLock(f"{folder}.lock"):
            if not folder.exists():
                postgres = [_new_database(_BLANK_DATABASE)] if os.getenv("DATABASE_URL") else []
                for url in ["", *postgres]:
                    env = {"PWUCA_DATA_DIR": str(folder), "DATABASE_URL": url}
                    result = pwuca("shell", "-v0", "-c", _PREPARE, **env)
                    assert result.returncode == 0, result.stderr
                (folder / "secret_key").unlink()
                (folder / "tables").symlink_to(tables)


class Server:
    def __init__(self, folder, like=None, args=(), root=ROOT, **env):
        """`like` is a `Blank`, or a server that began with one."""
        self.folder, self.args, self.port = Path(folder), list(args), free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log_path = self.folder / f"server-{self.port}.log"
        self.root = root
        self.process = self.console = self.database = None
        self.folder.mkdir(exist_ok=True)
        self.blank = like and like.blank
        if self.blank:
            shutil.copytree(self.blank, self.folder / "data", symlinks=True)
        self.env = os.environ | {
            "DJANGO_SETTINGS_MODULE": "pwuca_site.settings",
            "PWUCA_DATA_DIR": str(self.folder / "data"),
            "PWUCA_DICTIONARY_URL": "",
            "PWUCA_KEEP_BACKUPS": "0",
            "PWUCA_METRICS_TOKEN": METRICS_TOKEN,
            "PWUCA_RATE_LIMITS": "false",
            "PWUCA_REDIS_PREFIX": secrets.token_hex(4),
            **env,
        }
        if os.environ.get("DATABASE_URL") and "DATABASE_URL" not in env:
            self.database = f"pwuca_{secrets.token_hex(6)}"
            template = _BLANK_DATABASE if self.blank else "DEFAULT"
            self.env["DATABASE_URL"] = _new_database(self.database, template)

    def drop_tables(self):
        for file in (self.folder / "data").glob("*.sqlite3*"):
            file.unlink()
        if self.database:
            _new_database(self.database)

    def start(self):
        return self.launch().wait()

    def launch(self):
        command = [sys.executable, "manage.py", "serve", "--port", str(self.port), *self.args]
        with self.log_path.open("a") as log:
            self.process = subprocess.Popen(
                command, cwd=self.root, env=self.env, stdout=log, stderr=log
            )
        return self

    def wait(self):
        wait_until(self._is_up, 120)
        return self

    def _is_up(self):
        assert self.process.poll() is None, self.log
        try:
            return requests.get(f"{self.url}/healthz", timeout=10).ok
        except requests.ConnectionError:
            return False

    def command(self, *args, **env):
        """Run `pwuca` as this server's operator."""
        return pwuca(*args, **self.env | env)

    def metrics(self):
        """Each sample's value, by its name and then its labels' values."""
        headers = {"Authorization": f"Bearer {METRICS_TOKEN}"}
        text = requests.get(f"{self.url}/metrics", headers=headers, timeout=30).text
        samples = [s for family in text_string_to_metric_families(text) for s in family.samples]
        return {(sample.name, *sample.labels.values()): sample.value for sample in samples}

    def kill(self):
        self.process.kill()
        self.process.wait()

    def close(self):
        for process in filter(None, [self.process, self.console]):
            process.kill()
            process.communicate()
        if self.database:
            _administer(f"DROP DATABASE {self.database} WITH (FORCE)")

    @property
    def log(self):
        return self.log_path.read_text()

    def run(self, code):
        """Run Python against the server's database. Gives what the code put in `result`."""
        self.console = self.console or subprocess.Popen(
            [sys.executable, "-c", _CONSOLE],
            cwd=self.root,
            env=self.env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        print(json.dumps(textwrap.dedent(code)), file=self.console.stdin, flush=True)
        answer = json.loads(self.console.stdout.readline())
        assert "error" not in answer, answer["error"]
        return answer["result"]

    def define(self, word, *definitions):
        """Teach the stand-in a word. An earlier test may have left a 404 for it in the cache."""
        self.api.knows(word, *definitions)
        self.run(
            f"from dictionary.models import Lookup\nLookup.objects.filter(word={word!r}).delete()"
        )

    def state(self, game_id):
        """A game's whole state, secrets included."""
        return self.run(
            f"from games.models import Game\nresult = Game.objects.get(pk={game_id!r}).state"
        )

    def account(self, name="player", **fields):
        """A new account, whose name starts with `name`: {"name", "token", "session"}."""
        return self.run(f"""
            from tests.support.factories import signed_in_account
            result = signed_in_account({unique(name)!r}, **{fields!r})
        """)


def pwuca(*args, **env):
    env = os.environ | {"DJANGO_SETTINGS_MODULE": "pwuca_site.settings"} | env
    command = [sys.executable, "manage.py", *map(str, args)]
    return subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True, timeout=150)


def refusal(result):
    """The one line that a failed command printed."""
    [line] = (result.stdout + result.stderr).splitlines()
    assert result.returncode == 1
    return line


def unique(name):
    return name + "".join(next(_SUFFIXES))


def _new_database(name, template="DEFAULT"):
    _administer(f"DROP DATABASE IF EXISTS {name}")
    _administer(f"CREATE DATABASE {name} TEMPLATE {template}")
    return urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()


def _administer(statement):
    import psycopg

    with psycopg.connect(os.environ["DATABASE_URL"], autocommit=True) as connection:
        connection.execute(statement)
