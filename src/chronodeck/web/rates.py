"""Limits on how often something may be done, kept by each server process for itself."""

import time
from collections import OrderedDict

_SENDERS_KEPT = 50_000


class RateLimit:
    """A bucket of `burst` tokens for each sender, refilled at `a_second`. For one thread."""

    def __init__(self, burst: int, a_second: float) -> None:
        self._burst = burst
        self._a_second = a_second
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def allows(self, sender: str) -> bool:
        now = time.monotonic()
        tokens, then = self._buckets.pop(sender, (self._burst, now))
        tokens = min(self._burst, tokens + (now - then) * self._a_second)
        self._buckets[sender] = (tokens - 1 if tokens >= 1 else tokens, now)
        if len(self._buckets) > _SENDERS_KEPT:
            self._buckets.popitem(last=False)
        return tokens >= 1
