"""A Redis and a mail server of a test's own."""

import email
import email.policy
import socket
import subprocess

from aiosmtpd.controller import Controller

from tests.support.processes import free_port, require_program, wait_until


class Redis:
    def __init__(self):
        self.program, self.port = require_program("redis-server"), free_port()
        self.url = f"redis://127.0.0.1:{self.port}"

    def start(self):
        command = [self.program, "--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_until(self._is_up)
        return self

    def _is_up(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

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
