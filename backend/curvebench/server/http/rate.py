"""The request rate of each token, and of each address that sends none. Each server counts alone."""

import math
import time
from ipaddress import IPv6Address, IPv6Network, ip_address

from fastapi import Request
from limits import RateLimitItemPerMinute
from limits.aio.storage import MemoryStorage
from limits.aio.strategies import FixedWindowRateLimiter

from curvebench.protocol.refusals import TooManyRequestsError
from curvebench.server.database.models.tokens import TokenRow


class RateLimit:
    def __init__(self, per_minute: int) -> None:
        self._allowance = RateLimitItemPerMinute(per_minute)
        self._limiter = FixedWindowRateLimiter(MemoryStorage())

    async def count(self, request: Request, token: TokenRow | None) -> None:
        """`token` is a valid one, so making tokens up gains no allowance."""
        if not self._allowance.amount:
            return
        key = str(token.id) if token else _network(request)
        if await self._limiter.hit(self._allowance, key):
            return
        window = await self._limiter.get_window_stats(self._allowance, key)
        seconds = max(1, math.ceil(window.reset_time - time.time()))
        sender = f"The token {token.name!r}" if token else "An address without a token"
        raise TooManyRequestsError(
            f"{sender} may send {self._allowance.amount:,} requests a minute "
            f"(CURVEBENCH_REQUESTS_PER_MINUTE). Try again in {seconds} s.",
            retry_after=seconds,
        )


def _network(request: Request) -> str:
    """One IPv6 machine may choose any address of its /64."""
    try:
        address = ip_address(request.client.host if request.client else "")
    except ValueError:
        return "unknown"
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return str(address)
