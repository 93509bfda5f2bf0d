"""Redis, PostgreSQL, PgBouncer, nginx and a mail server of a test's own."""

import email
import email.policy
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import redis
from aiosmtpd.controller import Controller

from tests.support.processes import free_port, is_listening, require_program, wait_until


class Redis:
    def __init__(self):
        self.program, self.port = require_program("redis-server"), free_port()
        self.url = f"redis://127.0.0.1:{self.port}"

    def start(self):
        command = [self.program, "--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_until(lambda: is_listening(self.port))
        return self

    def stop(self):
        self.process.kill()
        self.process.wait()

    def is_heard(self, pattern):
        """Whether anyone subscribes to a channel of that name."""
        with redis.from_url(self.url) as client:
            return bool(client.pubsub_channels(pattern))


class Postgres:
    def __init__(self):
        debian = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin/initdb")), reverse=True)
        self.bin = Path(require_program(*debian, "initdb")).resolve().parent
        self.port = free_port()
        self.url = f"postgres://pwuca@127.0.0.1:{self.port}/postgres"
        self.folder = tempfile.mkdtemp(prefix="pwuca-postgres-")
        # PostgreSQL refuses to run as root.
        self.options = {"cwd": self.folder, "stdout": subprocess.DEVNULL}
        if os.geteuid() == 0:
            shutil.chown(self.folder, "postgres")
            self.options["user"] = "postgres"
        flags = ["-U", "pwuca", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8", "--no-sync"]
        subprocess.run([self.bin / "initdb", "-D", "data", *flags], check=True, **self.options)

    def start(self):
        command = [self.bin / "postgres", "-D", "data", "-p", str(self.port), "-k", self.folder]
        self.process = subprocess.Popen(command, stderr=subprocess.DEVNULL, **self.options)
        ready = [self.bin / "pg_isready", "-q", "-h", "127.0.0.1", "-p", str(self.port)]
        wait_until(lambda: subprocess.run(ready).returncode == 0, 60)
        return self

    def stop(self):
        """As a crash does: the next start recovers from the log."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    def close(self):
        self.stop()
        shutil.rmtree(self.folder)


class PgBouncer:
    """In front of `postgres`, lending a connection for each transaction."""

    def __init__(self, postgres):
        self.program = require_program("pgbouncer", "/usr/sbin/pgbouncer")
        self.postgres, self.port = postgres, free_port()
        self.url = f"postgres://pwuca@127.0.0.1:{self.port}/postgres"

    def start(self):
        settings = Path(self.postgres.folder) / "pgbouncer.ini"
        settings.write_text(
            f"[databases]\npostgres = host=127.0.0.1 port={self.postgres.port} user=pwuca\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\nmax_client_conn = 200\n"
            "server_login_retry = 1\n"
        )
        self.process = subprocess.Popen([self.program, "-q", settings], **self.postgres.options)
        wait_until(lambda: is_listening(self.port))
        return self

    def stop(self):
        self.process.kill()
        self.process.wait()


class Nginx:
    """deploy/nginx.conf, with only its name, ports and paths changed."""

    def __init__(self, folder):
        self.program = require_program("nginx", "/usr/sbin/nginx")
        self.folder, self.port, self.plain_port = Path(folder), free_port(), free_port()
        self.url = f"https://127.0.0.1:{self.port}"
        self.certificate = str(self.folder / "fullchain.pem")
        self.folder.mkdir(exist_ok=True)
        request = "req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=127.0.0.1"
        files = "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
        command = [require_program("openssl"), *request.split(), *files.split()]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True)

    def start(self, one, *others):
        site = (Path(__file__).parent.parent.parent / "deploy" / "nginx.conf").read_text()
        for shipped, ours in {
            ":8001 ": f":{one.port} ",
            "server 127.0.0.1:8002 max_fails=0;": "".join(
                f"server 127.0.0.1:{other.port} max_fails=0;" for other in others
            ),
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            "games.example.org": "127.0.0.1",
            "/etc/pwuca/tls": str(self.folder),
            "/var/log/nginx": str(self.folder),
        }.items():
            assert shipped in site
            site = site.replace(shipped, ours)
        kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
        scratch = "".join(f"{kind}_temp_path {self.folder}/{kind};" for kind in kinds)
        (self.folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {self.folder}/pid; events {{}}\n"
            f"http {{ {scratch}\n{site} }}"
        )
        command = [self.program, "-e", "stderr", "-c", self.folder / "nginx.conf"]
        self.process = subprocess.Popen(command)
        wait_until(lambda: is_listening(self.port))
        return self

    @property
    def log(self):
        return "".join(path.read_text() for path in self.folder.glob("*.log"))

    def stop(self):
        self.process.kill()
        self.process.wait()


class Mailbox:
    def __init__(self):
        self.port, self.received = free_port(), []
        self.controller = Controller(self, hostname="127.0.0.1", port=self.port, ready_timeout=30)

    async def handle_DATA(self, server, session, envelope):
        self.received.append(
            email.message_from_bytes(envelope.content, policy=email.policy.default)
        )
        return "250 OK"
