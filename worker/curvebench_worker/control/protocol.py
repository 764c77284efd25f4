"""One JSON request and one reply, each a packet on a Unix socket.

A holder ends its turn by shutting its side of the connection, or by dying. The helper then restores
the host, and sends a second reply if anyone is left to read it.
"""

import socket
from typing import Literal

from pydantic import BaseModel, ConfigDict

from curvebench.record.fields import ControlRequest
from curvebench_worker.host.obstacle import Obstacle

PACKET_BYTES = 1 << 16
GOVERNOR = "performance"


class Request(BaseModel):
    """All that a client can say. It names no path and no value to write."""

    model_config = ConfigDict(extra="forbid")

    action: Literal["hold", "status"] = "hold"
    turbo: ControlRequest = "as-is"
    smt: ControlRequest = "as-is"

    @property
    def changes_anything(self) -> bool:
        return not self.turbo == self.smt == "as-is"


class Reply(BaseModel):
    refusal: str | None = None
    busy: bool = False
    """Another client holds the host."""
    obstacles: dict[str, Obstacle] = {}
    """For `turbo`, `smt` and `governor`, where one could not be set."""
    unrestored: Obstacle | None = None


def new_socket() -> socket.socket:
    return socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
