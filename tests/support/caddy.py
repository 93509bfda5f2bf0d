"""deploy/Caddyfile on Debian's Caddy, with only its name, ports and certificate changed."""

import os
import subprocess

from tests.support.processes import free_port, is_listening, require_program, wait_until
from tests.support.server import ROOT

# No HTTP/3, since `free_port` holds the UDP port.
_LOOPBACK_ONLY = """{
admin off
auto_https off
ocsp_stapling off
default_bind 127.0.0.1
servers {
protocols h1 h2
}
}
"""


class Caddy:
    def __init__(self, folder):
        self.program, self.folder = require_program("caddy"), folder
        self.port, self.certificate = free_port(), folder / "cert.pem"
        self.url = f"https://localhost:{self.port}"
        request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
        files = "-addext subjectAltName=DNS:localhost -keyout key.pem -out cert.pem"
        command = [require_program("openssl"), *request.split(), *files.split()]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)

    def start(self, server, **mistakes):
        """Each of `mistakes` is a further site, at `self.NAME`, with those lines in its proxy."""
        shipped = (ROOT / "deploy" / "Caddyfile").read_text()
        shipped = shipped.replace("127.0.0.1:8000 {", f"127.0.0.1:{server.port} {{\nMISTAKE")
        sites = _LOOPBACK_ONLY
        for name, lines in ({"url": ""} | mistakes).items():
            port = self.port if name == "url" else free_port()
            setattr(self, name, url := f"https://localhost:{port}")
            site = shipped.replace("games.example.org {", f"{url} {{\ntls cert.pem key.pem")
            sites += site.replace("MISTAKE", lines)
        (self.folder / "Caddyfile").write_text(sites)
        homes = dict.fromkeys(["XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(self.folder))
        self.process = subprocess.Popen(
            [self.program, "run"], cwd=self.folder, env=os.environ | homes
        )
        wait_until(lambda: is_listening(self.port) and is_listening(port))

    def close(self):
        self.process.kill()
        self.process.wait()
