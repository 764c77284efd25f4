"""Writes the Compose stack's secrets: one folder, and so one volume, for each service."""

import secrets
import sys
from pathlib import Path


def write(path: Path, text: str) -> None:
    draft = path.with_suffix(".draft")
    draft.write_text(text)
    # The services run as different users; what keeps a secret from one is not mounting it.
    draft.chmod(0o644)
    draft.replace(path)


def kept_secret(path: Path) -> str:
    """Generated once: PostgreSQL, for one, reads its password only when it creates the database."""
    if not path.exists():
        write(path, secrets.token_hex(32))
    return path.read_text()


def generate(root: Path) -> None:
    database_password = kept_secret(root / "database/password")
    broker_password = kept_secret(root / "broker/password")
    worker_token = kept_secret(root / "worker/token")
    write(root / "broker/redis.conf", f"user default on >{broker_password} ~* &* +@all\n")
    write(
        root / "api/database-url",
        f"postgresql+psycopg://curvebench:{database_password}@database/curvebench",
    )
    write(root / "api/broker-url", f"redis://:{broker_password}@broker:6379/0")
    write(root / "api/worker-token", worker_token)


if __name__ == "__main__":
    generate(Path(sys.argv[1]))
