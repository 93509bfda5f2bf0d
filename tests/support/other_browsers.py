"""Debian's Firefox and WebKit, which Playwright cannot drive. Each speaks a W3C protocol."""

import json
import os
import signal
import subprocess
from contextlib import contextmanager

import requests
from websockets.sync.client import connect

from tests.support.processes import free_port, is_listening, require_program, wait_until

FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,  # No name resolves, so only an address on loopback is reached.
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "browser.region.network.url": "",
    "services.settings.server": "data:,",
    "fission.autostart": False,
    "dom.ipc.processPrelaunch.enabled": False,
}


@contextmanager
def listening(command, port, home, **variables):
    """A program with a home of its own and no proxy. Its children end with it."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "LANG": "C.UTF-8", **variables}
    process = subprocess.Popen(command, env=environment, start_new_session=True)
    try:
        wait_until(lambda: is_listening(port), 60)
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


def mouse_click(x, y):
    steps = [
        {"type": "pointerMove", "x": round(x), "y": round(y)},
        {"type": "pointerDown", "button": 0},
        {"type": "pointerUp", "button": 0},
    ]
    return {"type": "pointer", "id": "mouse", "actions": steps}


def key_presses(text):
    steps = [{"type": move, "value": key} for key in text for move in ("keyDown", "keyUp")]
    return {"type": "key", "id": "keyboard", "actions": steps}


class Firefox:
    """By WebDriver BiDi."""

    @classmethod
    @contextmanager
    def launch(cls, home):
        program, port = require_program("firefox-esr"), free_port()
        lines = [f'user_pref("{k}", {json.dumps(v)});' for k, v in FIREFOX_PREFERENCES.items()]
        (home / "user.js").write_text("\n".join(lines))
        command = [program, "--headless", "--profile", home, f"--remote-debugging-port={port}"]
        # With this, Firefox stops sooner than connect to another machine.
        with (
            listening(command, port, home, MOZ_DISABLE_NONLOCAL_CONNECTIONS="1"),
            connect(f"ws://127.0.0.1:{port}/session", proxy=None, open_timeout=60) as socket,
        ):
            yield cls(socket)

    def __init__(self, socket):
        self.socket = socket
        self._send("session.new", capabilities={})
        self.tab = self._send("browsingContext.getTree")["contexts"][0]["context"]

    def _send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self.socket.recv(60))
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, url):
        self._send("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    def evaluate(self, expression):
        reply = self._send(
            "script.evaluate",
            expression=f"JSON.stringify(({expression}) ?? null)",
            target={"context": self.tab},
            awaitPromise=False,
        )
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def perform(self, actions):
        self._send("input.performActions", context=self.tab, actions=[actions])


class WebKit:
    """By WebDriver. Its bare browser makes no requests of its own."""

    @classmethod
    @contextmanager
    def launch(cls, home):
        driver, port = require_program("WebKitWebDriver"), free_port()
        screen = [require_program("xvfb-run"), "--auto-servernum"]
        command = [*screen, driver, "--host=127.0.0.1", f"--port={port}"]
        with listening(command, port, home, NO_AT_BRIDGE="1", WEBKIT_DISABLE_COMPOSITING_MODE="1"):
            yield cls(f"http://127.0.0.1:{port}/session")

    def __init__(self, url):
        self.url = url
        self.url += "/" + self._send("", capabilities={})["sessionId"]

    def _send(self, path, **body):
        reply = requests.post(self.url + path, json=body, timeout=60)
        assert reply.ok, reply.text
        return reply.json()["value"]

    def goto(self, url):
        self._send("/url", url=url)

    def evaluate(self, expression):
        return self._send("/execute/sync", script=f"return {expression}", args=[])

    def perform(self, actions):
        self._send("/actions", actions=[actions])
