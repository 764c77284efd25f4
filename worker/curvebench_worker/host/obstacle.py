from dataclasses import dataclass


@dataclass(frozen=True)
class Obstacle:
    """Why a setting cannot be changed or proved, and what to do. Each is whole sentences."""

    reason: str
    remedy: str
