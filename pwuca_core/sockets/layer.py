from channels.layers import InMemoryChannelLayer


class InProcessLayer(InMemoryChannelLayer):
    """The layer of a one-process site.

    The stock layer scans every group on each send to drop dead subscribers. Here the only
    subscriber is the hub, which lives as long as the process and leaves its groups itself.
    """

    def __init__(self) -> None:
        super().__init__(capacity=100_000)

    def _clean_expired(self) -> None:
        pass
