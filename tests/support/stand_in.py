"""A stand-in for the Free Dictionary API, on loopback."""

import contextlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

NOT_FOUND = {"title": "Unknown", "message": "No entry.", "resolution": "Try another word."}


def entry(word, *definitions, part="noun"):
    senses = [{"definition": text} for text in definitions or [f"What {word} means."]]
    return [
        {
            "word": word,
            "phonetic": f"/{word}/",
            "phonetics": [{"audio": f"https://audio.example/{word}.mp3"}],
            "meanings": [{"partOfSpeech": part, "definitions": senses}],
            "license": {"name": "CC BY-SA 3.0", "url": "https://licence.example/by-sa"},
            "sourceUrls": [f"https://source.example/{word}"],
        }
    ]


def reply(status, body, headers=None):
    data = body if isinstance(body, bytes) else json.dumps(body).encode()

    def send(handler):
        handler.send_response(status)
        for name, value in {"Content-Length": len(data), **(headers or {})}.items():
            handler.send_header(name, str(value))
        handler.end_headers()
        handler.wfile.write(data)

    return send


class StandIn:
    """Answers 404 unless `replies` has the word. `asked` lists the words requested."""

    def __init__(self):
        self.replies, self.asked = {}, []
        self.otherwise = reply(404, NOT_FOUND)
        self.released = threading.Event()
        stand_in = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                word = unquote(self.path.removeprefix("/en/"))
                stand_in.asked.append(word)
                with contextlib.suppress(OSError):
                    stand_in.replies.get(word, stand_in.otherwise)(self)

            def log_message(self, *args):
                pass

        class Listener(ThreadingHTTPServer):
            request_queue_size = 64

        self.http = Listener(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.http.server_port}/en/"
        threading.Thread(target=self.http.serve_forever, args=[0.02], daemon=True).start()

    def knows(self, word, *definitions, part="noun"):
        self.replies[word] = reply(200, entry(word, *definitions, part=part))

    def held(self, then):
        """A reply that waits for `released`."""
        return lambda handler: (self.released.wait(30), then(handler))

    def close(self):
        self.released.set()
        self.http.shutdown()
        self.http.server_close()
