"""A push service on loopback. It checks each signature, and decrypts as the browser would."""

import base64
import json
import os
import secrets
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import http_ece
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


def encode(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def decode(text):
    return base64.urlsafe_b64decode(text + "==")


class PushService:
    """`answers` holds the next statuses to give. While `released` is clear, it gives none."""

    def __init__(self):
        self.received, self.answers, self.paths, self._browsers = [], [], [], {}
        self.released = threading.Event()
        self.released.set()
        service = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                service.paths.append(self.path)
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                service.released.wait(30)
                status = service.answers.pop(0) if service.answers else 201
                if status == 201:
                    service.received.append(service._open(self.path, self.headers, body))
                self.send_response(status)
                self.send_header("Location", "/elsewhere")
                self.send_header("Content-Length", "0")
                self.end_headers()

            def log_message(self, *args):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.host = f"127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def subscribe(self, site_key):
        """A new browser's `PushSubscription`, which takes only what `site_key` has signed."""
        path = f"/{secrets.token_hex(8)}"
        key, auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self._browsers[path] = (site_key, key, auth)
        point = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": encode(point), "auth": encode(auth)}
        return {"endpoint": f"http://{self.host}{path}", "expirationTime": None, "keys": keys}

    def _open(self, path, headers, body):
        site_key, key, auth = self._browsers[path]
        scheme, _, rest = headers["Authorization"].partition(" ")
        given = dict(part.strip().split("=", 1) for part in rest.split(","))
        assert (scheme, given["k"], headers["Content-Encoding"]) == ("vapid", site_key, "aes128gcm")
        signed, _, signature = given["t"].rpartition(".")
        r, s = (int.from_bytes(half) for half in (decode(signature)[:32], decode(signature)[32:]))
        public = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decode(site_key))
        public.verify(encode_dss_signature(r, s), signed.encode(), ec.ECDSA(hashes.SHA256()))
        claims = json.loads(decode(signed.split(".")[1]))
        assert claims["aud"] == f"http://{self.host}" and claims["sub"] and len(body) < 3000
        assert 0 < claims["exp"] - time.time() <= 24 * 3600
        text = http_ece.decrypt(body, private_key=key, auth_secret=auth)
        return SimpleNamespace(path=path, headers=headers, message=json.loads(text))

    def close(self):
        self.released.set()
        self._server.shutdown()
        self._server.server_close()
