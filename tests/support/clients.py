"""Programs that talk to a real server."""

import json
import secrets
import time

import requests
from websockets.sync.client import connect


class Client:
    """A new account that uses the API with its token."""

    def __init__(self, server, name="player", **fields):
        self.server = server
        account = server.account(name, **fields)
        self.name, self.token, self.session = account["name"], account["token"], account["session"]
        self.id = account["id"]
        self.headers = {"Authorization": f"Bearer {self.token}"}

    @classmethod
    def with_token(cls, server, token):
        client = cls.__new__(cls)
        client.server, client.headers = server, {"Authorization": f"Bearer {token}"}
        return client

    def request(self, method, path, body=None):
        url = f"{self.server.url}/api/v1{path}"
        return requests.request(method, url, json=body, headers=self.headers, timeout=30)

    def get(self, path):
        return self._ok(self.request("GET", path))

    def post(self, path, body=None):
        return self._ok(self.request("POST", path, body))

    def _ok(self, response):
        assert response.status_code == 200, response.text
        return response.json()

    def act(self, game_id, type, **fields):
        """Act on the latest version. Gives the snapshot."""
        version = self.get(f"/games/{game_id}")["version"]
        return self.post(f"/games/{game_id}/actions", submission(version, type, **fields))

    def submit(self, path, **data):
        """Post a form with the session cookie, and expect to be sent on."""
        answer = requests.post(
            self.server.url + path,
            data,
            cookies={"sessionid": self.session, "csrftoken": "x" * 32},
            headers={"X-CSRFToken": "x" * 32},
            allow_redirects=False,
            timeout=30,
        )
        assert answer.status_code == 302, answer.text

    def socket(self, path):
        return Socket(self.server, path, self.headers)

    def cookie_socket(self, path):
        headers = {"Cookie": f"sessionid={self.session}", "Origin": self.server.url}
        return Socket(self.server, path, headers)


class Socket:
    def __init__(self, server, path, headers=None):
        url = server.url.replace("http", "ws", 1) + path
        self.ws = connect(url, additional_headers=headers, proxy=None, max_queue=None).__enter__()
        self.skipped = []

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.ws.close()

    def send(self, message):
        self.ws.send(message if isinstance(message, str | bytes) else json.dumps(message))

    def next(self, *types, seconds=30, **fields):
        """The first message not yet taken that has one of `types` and these fields."""
        deadline = time.monotonic() + seconds
        while True:
            for message in self.skipped:
                if message["type"] in types and fields.items() <= message.items():
                    self.skipped.remove(message)
                    return message
            self.skipped.append(json.loads(self.ws.recv(deadline - time.monotonic())))


def submission(version, type, **fields):
    return {"key": secrets.token_hex(8), "version": version, "action": {"type": type, **fields}}


def open_lobby(clients, game="pwuca", options=None, **setup):
    """The first client hosts. Gives the code."""
    code = clients[0].post("/lobbies", {"game": game, "options": options or {}, **setup})["code"]
    for client in clients[1:]:
        client.post(f"/lobbies/{code}/join")
    return code


def start_game(clients, game="pwuca", options=None, **setup):
    """Seats follow the order of `clients`. Gives the game's id."""
    code = open_lobby(clients, game, options, **setup)
    return clients[0].post(f"/lobbies/{code}/start")["game_id"]
