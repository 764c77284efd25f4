"""The commands that run the service."""

from pathlib import Path
from typing import Annotated

import typer

from curvebench.cli.serving import DataDir, require_server_packages
from curvebench.core.settings import DEFAULT_PORT, ServerSettings
from curvebench.errors import CurvebenchError
from curvebench.operate.up.folder import DataFolder
from curvebench.protocol.tls import Certificate
from curvebench.terminal.paper_options import PaperFiles, use_papers

Port = Annotated[int, typer.Option(min=1, max=65535, help="The port of the API and dashboard.")]


def up(
    context: typer.Context,
    port: Port = DEFAULT_PORT,
    data_dir: DataDir = None,
    paper: PaperFiles = None,
) -> None:
    """Run the whole service here: PostgreSQL, Redis, the API, the dashboard and a worker."""
    require_server_packages()
    from curvebench.operate.up.supervisor import run_service

    # A mistake is named here, before anything starts.
    use_papers(context, paper)
    run_service(DataFolder.at(data_dir), port, paper or [])


def serve(
    context: typer.Context,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Port = DEFAULT_PORT,
    tls_cert: Annotated[
        Path | None, typer.Option(help="Serve HTTPS with this certificate chain, in PEM.")
    ] = None,
    tls_key: Annotated[Path | None, typer.Option(help="Its unencrypted key, in PEM.")] = None,
    paper: PaperFiles = None,
) -> None:
    """Serve the API and the dashboard on CURVEBENCH_DATABASE_URL and CURVEBENCH_BROKER_URL."""
    require_server_packages()
    from curvebench.server.serve import serve as serve_api

    if bool(tls_cert) != bool(tls_key):
        raise CurvebenchError("Give --tls-cert and --tls-key together.")
    tls = Certificate(tls_cert, tls_key) if tls_cert and tls_key else None
    use_papers(context, paper)
    serve_api(ServerSettings(), host, port, tls)
