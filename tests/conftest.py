"""One private PostgreSQL and one Redis serve the whole session. Each test gets a new database."""

import compileall
import gc
import os
from contextlib import ExitStack
from uuid import uuid4

import psycopg
import pytest

from curvebench.operate.up import sockets
from curvebench.operate.up.folder import DataFolder
from curvebench.operate.up.postgres import running_postgres
from curvebench.operate.up.programs import find_programs
from curvebench.operate.up.redis import running_redis
from curvebench.server.database.engine import connect
from curvebench.server.database.migrate import migrate
from tests.support.server import running_server

# Few, long tests first, and the kernels' many short ones last, so that all processes end together.
_FOLDER_ORDER = {"faults": 1, "rtl": 2, "e2e": 3, "packaging": 4, "docs": 4, "kernels": 6}
_ANY_OTHER_FOLDER = 5


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """Two more than the cores, since many tests wait for a server or for a lease to expire."""
    return len(os.sched_getaffinity(0)) + 2


def pytest_configure(config):
    config.option.loadscopereorder = False
    # Or, under PYTHONDONTWRITEBYTECODE, each of some hundreds of commands would compile these.
    if not hasattr(config, "workerinput"):
        for folder in ("backend", "worker"):
            compileall.compile_dir(config.rootpath / folder, quiet=2)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: _FOLDER_ORDER.get(item.path.parent.name, _ANY_OTHER_FOLDER))
    for item in items:
        item.add_marker(pytest.mark.xdist_group(_group(item)))


def pytest_collection_finish():
    # Each full collection would walk through every module and test again.
    gc.freeze()


def _group(item):
    """Tests that share servers, a browser, the simulator or reference answers share a process."""
    folder = item.path.parent.name
    if entry := getattr(item, "callspec", None) and item.callspec.params.get("entry"):
        return entry.benchmark.curve
    return folder if folder in ("e2e", "rtl") else f"{folder}-{item.path.stem}"


@pytest.fixture(scope="session")
def cache(tmp_path_factory, worker_id):
    """A build cache that starts empty, and that all test processes share."""
    own = tmp_path_factory.getbasetemp()
    return (own if worker_id == "master" else own.parent) / "build-cache"


@pytest.fixture
def settings(tmp_path, cache):
    """For a command that measures: the shared cache, and a state folder and lock of its own."""
    return {"cache_dir": cache, "state_dir": tmp_path / "state", "lock_file": tmp_path / "lock"}


@pytest.fixture(scope="session")
def socket_dir(tmp_path_factory):
    folder = DataFolder(tmp_path_factory.mktemp("services"))
    programs = find_programs(folder.postgres)
    with (
        sockets.socket_folder(folder) as directory,
        running_postgres(programs, folder, directory),
        running_redis(programs, folder, directory),
    ):
        with psycopg.connect(sockets.database_url(directory), autocommit=True) as connection:
            # Nothing here must outlast a power cut, and each DROP DATABASE would wait for the disk.
            connection.execute("ALTER SYSTEM SET fsync = off")
            connection.execute("SELECT pg_reload_conf()")
        engine = connect(sockets.database_url(directory))
        migrate(engine)
        engine.dispose()
        yield directory


def _copy_of(template, socket_dir, encoding="UTF8"):
    name, url = f"test_{uuid4().hex}", sockets.database_url(socket_dir)
    with psycopg.connect(url, dbname="postgres", autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template} ENCODING {encoding}")
        yield url.replace("/curvebench?", f"/{name}?")
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def database_url(socket_dir):
    """A migrated database with no rows."""
    yield from _copy_of("curvebench", socket_dir)


@pytest.fixture
def bare_database_url(socket_dir):
    """A database with no tables."""
    yield from _copy_of("template0", socket_dir)


@pytest.fixture
def ascii_database_url(socket_dir):
    """As a cluster has that was made under LANG=C."""
    yield from _copy_of("template0", socket_dir, "SQL_ASCII")


@pytest.fixture
def broker_url(socket_dir):
    return sockets.broker_url(socket_dir)


@pytest.fixture
def start_server(database_url, broker_url):
    """Starts an API with the given settings. All that one test starts share its database."""
    with ExitStack() as servers:
        addresses = {"database_url": database_url, "broker_url": broker_url}
        yield lambda **settings: servers.enter_context(running_server(**addresses | settings))


@pytest.fixture
def server(start_server):
    return start_server()
