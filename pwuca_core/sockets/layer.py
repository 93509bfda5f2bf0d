from collections.abc import Sequence
from typing import Any

from channels.layers import InMemoryChannelLayer


class InProcessLayer(InMemoryChannelLayer):
    """The layer of a one-process site.

    The stock layer scans every group on each send to drop dead subscribers. Here the only
    subscriber is the hub, which lives as long as the process and leaves its groups itself.
    """

    def __init__(self) -> None:
        super().__init__(capacity=100_000)

    async def send_together(self, messages: Sequence[tuple[str, dict[str, Any]]]) -> None:
        for group, message in messages:
            await self.group_send(group, message)

    def _clean_expired(self) -> None:
        pass
