import io
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import segno
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, twisted_loop
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError, connection

from accounts.messages import MAX_MESSAGE_BYTES
from games import timers
from pwuca_site import background, network
from pwuca_site.bounded_requests import bound_requests
from pwuca_site.settings.environment import DATA_DIR
from pwuca_site.static_files import collect_if_changed


class Command(BaseCommand):
    help = "Migrate the database and run the site."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--lan", action="store_true", help="open the site to the local network")

    def handle(self, *args: Any, port: int, lan: bool, **options: Any) -> None:
        host = "0.0.0.0" if lan else "127.0.0.1"
        network.check_port_is_free(host, port)
        settings.PWUCA_LOCAL_URL = f"http://127.0.0.1:{port}"
        if lan:
            # Phones may know this machine by any of its addresses and names.
            settings.ALLOWED_HOSTS = ["*"]
            settings.PWUCA_URL = settings.PWUCA_URL or f"http://{network.lan_address()}:{port}"
        try:
            call_command("migrate", interactive=False, verbosity=0)
        except OperationalError as error:
            cause = str(error).splitlines()[0]
            raise CommandError(f"Cannot use the database: {cause}") from None
        collect_if_changed()
        # Clocks get back the time that the site was down before anyone can see them.
        timers.forgive_downtime()
        connection.close()

        from pwuca_site.asgi import application  # It lists the static files as it loads.

        twisted_loop.call_soon(background.start)

        def when_ready() -> None:
            bound_requests(server.http_factory)
            self.announce(port, lan)

        server = Server(
            application,
            endpoints=build_endpoint_description_strings(host=host, port=port),
            # Above the sockets' own limit, so that a message a little too long is told so.
            websocket_max_message_size=4 * MAX_MESSAGE_BYTES,
            websocket_max_frame_size=4 * MAX_MESSAGE_BYTES,
            ready_callable=when_ready,
        )
        server.run()

    def announce(self, port: int, lan: bool) -> None:
        self.stdout.write(f"{settings.PWUCA_SITE_NAME} is running at http://127.0.0.1:{port}/")
        if lan:
            self.stdout.write(f"The room can join at {settings.PWUCA_URL}/")
            picture = io.StringIO()
            has_blocks = "utf" in (sys.stdout.encoding or "").lower()
            segno.make_qr(settings.PWUCA_URL).terminal(picture, compact=has_blocks, border=2)
            self.stdout.write(picture.getvalue())
        self.stdout.write(f"Data is kept in {DATA_DIR}")
        self.stdout.write(f"To make an admin: {Path(sys.argv[0]).resolve()} createsuperuser")
        self.stdout.write("Press Ctrl+C to stop.")
        self.stdout.flush()
