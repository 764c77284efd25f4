"""`curvebench worker`."""

import logging

from curvebench.client import Client
from curvebench.errors import CurvebenchError
from curvebench.settings import ClientSettings


def worker() -> None:
    """Enrol this host with a server, and measure the jobs sent to it."""
    try:
        from curvebench_worker.service import serve
    except ModuleNotFoundError as error:
        raise CurvebenchError(
            f"A worker needs {error.name}. Install curvebench with its [worker] extra."
        ) from error

    settings = ClientSettings()
    if not settings.token or not settings.broker_url:
        raise CurvebenchError(
            "A worker needs CURVEBENCH_TOKEN (from `curvebench token create --role worker`) "
            "and CURVEBENCH_BROKER_URL, and CURVEBENCH_URL unless the server is local."
        )
    logging.basicConfig(format="worker: %(message)s")
    logging.getLogger("curvebench").setLevel(logging.INFO)
    with Client(settings.url, settings.token) as client:
        serve(client, settings.broker_url)
