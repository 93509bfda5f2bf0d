import io
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from games.play import shelving, timers
from pwuca_site import first_admin, processes
from pwuca_site.database import backups, schema
from pwuca_site.server import network
from pwuca_site.server.running import SiteServer
from pwuca_site.settings.environment import DATA_DIR, SETTINGS_FILE
from pwuca_site.static_files import collect_if_changed


class Command(BaseCommand):
    help = "Migrate the database and run the site."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        where = parser.add_mutually_exclusive_group()
        where.add_argument("--lan", action="store_true", help="open the site to the local network")
        where.add_argument(
            "--host", default="127.0.0.1", help="the IPv4 address to listen on, behind a proxy"
        )

    def handle(self, *args: Any, port: int, lan: bool, host: str, **options: Any) -> None:
        host = "0.0.0.0" if lan else host
        network.check_port_is_free(host, port)
        settings.PWUCA_LOCAL_URL = f"http://{'127.0.0.1' if host == '0.0.0.0' else host}:{port}"
        if lan:
            # Phones may know this machine by any of its addresses and names.
            settings.ALLOWED_HOSTS = ["*"]
            settings.PWUCA_URL = settings.PWUCA_URL or f"http://{network.lan_address()}:{port}"
        processes.check_redis()
        this = processes.describe(host, port)
        with schema.plain_errors(), schema.alone():
            state = schema.SchemaState()
            state.refuse_if_newer("The database")
            processes.check_fits(this)
            if state.is_behind and not state.is_empty and connection.vendor == "sqlite":
                saved = backups.back_up(backups.new_path("before-upgrade"))
                self.stdout.write(f"Before upgrading the database, it was saved to {saved}")
            state.migrate()
            collect_if_changed()
            from pwuca_site.asgi import application  # It lists the static files as it loads.

            # Clocks get back the time that the site was down before anyone can see them.
            timers.forgive_downtime()
            shelving.follow_installed_games()
            processes.enrol(this)
            setup_path = first_admin.new_path()
        connection.close()

        server = SiteServer(application, host, port, lambda: self.announce(lan, setup_path))
        server.run()
        processes.withdraw()
        if server.abort_start:
            raise CommandError(f"Could not listen on port {port}.")

    def announce(self, lan: bool, setup_path: str | None) -> None:
        self.stdout.write(f"{settings.PWUCA_SITE_NAME} is running at {settings.PWUCA_LOCAL_URL}/")
        if lan:
            self.stdout.write(f"The room can join at {settings.PWUCA_URL}/")
            picture = io.StringIO()
            has_blocks = "utf" in (sys.stdout.encoding or "").lower()
            segno.make_qr(settings.PWUCA_URL).terminal(picture, compact=has_blocks, border=2)
            self.stdout.write(picture.getvalue())
        self.stdout.write(f"Data is kept in {DATA_DIR}")
        self.stdout.write(f"Database: {schema.database_name()}")
        if SETTINGS_FILE:
            self.stdout.write(f"Settings: {SETTINGS_FILE}")
        command = Path(sys.argv[0]).resolve()
        if setup_path:
            self.stdout.write("There is no admin yet. This link makes one, once, within a day:")
            self.stdout.write(f"  {settings.PWUCA_URL or settings.PWUCA_LOCAL_URL}{setup_path}")
            self.stdout.write(f"Or run: {command} createsuperuser")
        self.stdout.write(f"To check the site: {command} doctor")
        self.stdout.write("Press Ctrl+C to stop.")
        self.stdout.flush()
