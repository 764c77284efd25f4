import time

from pydantic_core import from_json, to_json
from sqlalchemy import Engine, create_engine, make_url
from sqlalchemy.exc import ArgumentError, OperationalError
from sqlalchemy.orm import Session, sessionmaker

from curvebench.errors import CurvebenchError
from curvebench.server.database import models  # noqa: F401 (a foreign key needs its target defined)

POOL_SIZE = 16
_EXAMPLE = "such as postgresql://user:password@host/database"


def connect(database_url: str | None, patience: float = 0) -> Engine:
    """An engine that has reached the database, after at most `patience` seconds of trying."""
    if not database_url:
        raise CurvebenchError(
            f"Set CURVEBENCH_DATABASE_URL to PostgreSQL's address, {_EXAMPLE}. "
            "`curvebench up` brings a database of its own."
        )
    not_postgresql = CurvebenchError(f"CURVEBENCH_DATABASE_URL must be an address {_EXAMPLE}.")
    try:
        url = make_url(database_url)
    except (ArgumentError, ValueError):
        raise not_postgresql from None
    if url.get_backend_name() not in ("postgresql", "postgres"):
        raise not_postgresql
    engine = create_engine(
        url.set(drivername="postgresql+psycopg"),
        pool_size=POOL_SIZE,
        max_overflow=0,
        pool_pre_ping=True,
        hide_parameters=True,
        json_serializer=to_json,
        json_deserializer=from_json,
        connect_args={
            "connect_timeout": 5,
            # A cluster made under LANG=C is SQL_ASCII, whose text would come back as bytes.
            "client_encoding": "utf8",
            # Compiling a query takes longer than any of ours needs to run.
            "options": "-c timezone=UTC -c jit=off",
            # A prepared statement's one plan for all values cannot use a partial index.
            "prepare_threshold": None,
        },
    )
    deadline = time.monotonic() + patience
    while True:
        try:
            engine.connect().close()
        except OperationalError as error:
            if time.monotonic() >= deadline:
                raise CurvebenchError(f"Cannot reach the database: {error.orig}") from None
            time.sleep(0.25)
        else:
            return engine


def session_factory(engine: Engine) -> sessionmaker[Session]:
    return sessionmaker(engine, expire_on_commit=False)
