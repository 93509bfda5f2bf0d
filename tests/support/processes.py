import atexit
import os
import shutil
import socket
import time

import pytest


def free_port():
    """Below the ports that the system hands to clients, so that a restart finds it free too."""
    while not claim_port(port := 10000 + int.from_bytes(os.urandom(2)) % 20000):
        pass
    return port


def claim_port(port):
    """Holds the UDP port of that number, so that no other worker takes it while a server starts."""
    claim = socket.socket(type=socket.SOCK_DGRAM)
    with socket.socket() as probe:
        try:
            probe.bind(("127.0.0.1", port))
            claim.bind(("127.0.0.1", port))
        except OSError:
            claim.close()
            return False
    atexit.register(claim.close)
    return True


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_until(condition, seconds=30):
    """The first true value of `condition()`."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Still false after {seconds} s: {condition}"
        time.sleep(0.05)
    return result


def require_program(*names):
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    return pytest.skip(f"{names[0]} is not installed")
