"""This machine's addresses."""

import errno
import os
import socket

from django.core.management import CommandError


def lan_address() -> str:
    """The address by which the room reaches this machine."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            # Connecting a UDP socket sends nothing: it only asks the routing table.
            probe.connect(("192.0.2.1", 9))
            return str(probe.getsockname()[0])
        except OSError:
            pass
    try:
        addresses = socket.gethostbyname_ex(socket.gethostname())[2]
    except OSError:
        addresses = []
    return next((each for each in addresses if not each.startswith("127.")), "127.0.0.1")


def check_port_is_free(host: str, port: int) -> None:
    if not 0 < port < 65536:
        raise CommandError(f"{port} is not a port. Choose one from 1 to 65535.")
    with socket.socket() as probe:
        if os.name == "posix":
            # As the server will, so that a restart need not wait for old connections.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((host, port))
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise CommandError(f"Port {port} is taken. Choose another with --port.") from None
            raise CommandError(f"Cannot listen on {host}:{port} ({error.strerror}).") from None
