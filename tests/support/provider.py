"""A real OpenID Connect provider on loopback."""

import os
import threading

import requests
from werkzeug.serving import make_server


class Provider:
    def __init__(self):
        os.environ["AUTHLIB_INSECURE_TRANSPORT"] = "1"
        from oidc_provider_mock import app  # Slow to load, and few workers need it.

        self.server = make_server("127.0.0.1", 0, app(), threaded=True)
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        self.env = {
            "PWUCA_OIDC_URL": self.url,
            "PWUCA_OIDC_CLIENT_ID": "games",
            "PWUCA_OIDC_SECRET": "hunter2",
            "PWUCA_OIDC_NAME": "Club ID",
        }
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()

    def knows(self, sub, **claims):
        requests.put(f"{self.url}/users/{sub}", json=claims, timeout=30).raise_for_status()

    def close(self):
        self.server.shutdown()
        self.server.server_close()
