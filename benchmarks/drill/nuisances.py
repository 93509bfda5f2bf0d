"""Two clients that behave badly for the whole drill."""

import asyncio
import contextlib
import json

from websockets.exceptions import WebSocketException

from benchmarks.crowd.connection import Connection


async def stop_reading(seat: Connection) -> None:
    """Until cancelled. It is then left to catch up as it can."""
    await seat.reached(0)
    transport = seat.socket.transport
    try:
        while True:
            if seat.socket:
                (transport := seat.socket.transport).pause_reading()
            await asyncio.sleep(0.1)
    finally:
        if not transport.is_closing():
            transport.resume_reading()


async def flood(seat: Connection) -> None:
    """Three thousand actions of a kilobyte at once on a new socket, every three seconds."""
    while True:
        with contextlib.suppress(WebSocketException, OSError, EOFError):
            async with seat.dial() as socket, asyncio.timeout(10):
                for number in range(3000):
                    action = {"key": str(number), "version": 0, "action": {"type": "concede"}}
                    await socket.send(json.dumps(action).ljust(1000))
                    await asyncio.sleep(0)  # Or it would not notice being cut off.
                async for _answer in socket:
                    pass
        await asyncio.sleep(3)
