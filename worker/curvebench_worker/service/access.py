"""How this host's worker reaches its server: what `curvebench enrol` stored, or the variables."""

from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from curvebench.client import Client
from curvebench.core.documents import describe, field_errors
from curvebench.core.files import write_whole
from curvebench.core.settings import ClientSettings, Secret, WebAddress
from curvebench.errors import CurvebenchError
from curvebench.protocol.broker import Account, account_url, trusting_url
from curvebench.protocol.tokens import digest
from curvebench_worker.host.identity import host_id

_ENROLMENT = "enrolment.json"
_AUTHORITY = "ca.pem"
_PRIVATE = 0o600


class Access(BaseModel):
    url: WebAddress
    token: Secret = Field(repr=False)
    broker_address: str = Field(repr=False)
    ca_file: Path | None = None

    def client(self) -> Client:
        return Client(self.url, self.token, self.ca_file)

    def broker_url(self, state_dir: Path) -> str:
        """With the host's own account, which the server opens once the host has reported."""
        account = Account.of(host_id(state_dir), digest(self.token))
        return trusting_url(account_url(self.broker_address, account), self.ca_file)


def worker_access(state_dir: Path) -> Access:
    """All from the variables or all from the enrolment: a token never goes to another server."""
    settings = ClientSettings()
    if settings.token and settings.broker_url:
        return Access(
            url=settings.url,
            token=settings.token,
            broker_address=settings.broker_url,
            ca_file=settings.ca_file,
        )
    if access := stored_access(state_dir):
        return access
    raise CurvebenchError(
        f"This host is not enrolled: {state_dir} holds no {_ENROLMENT}. Run `curvebench enrol`, "
        "or set CURVEBENCH_TOKEN, CURVEBENCH_BROKER_URL and CURVEBENCH_URL."
    )


def stored_access(state_dir: Path) -> Access | None:
    file = state_dir / _ENROLMENT
    try:
        access = Access.model_validate_json(file.read_bytes())
    except FileNotFoundError:
        return None
    except OSError as error:
        raise CurvebenchError(
            f"Cannot read {file}: {error.strerror}. Run the worker as the user who enrolled."
        ) from None
    except ValidationError as error:
        raise CurvebenchError(
            f"{file} is damaged: {describe(field_errors(error.errors()))} "
            "Run `curvebench enrol` again."
        ) from None
    return access.model_copy(update={"ca_file": access.ca_file and state_dir / access.ca_file})


def store_access(state_dir: Path, access: Access) -> None:
    """With a copy of the authority's certificate, so that the state folder is all that it takes."""
    if access.ca_file:
        write_whole(state_dir / _AUTHORITY, access.ca_file.read_bytes(), _PRIVATE)
        access = access.model_copy(update={"ca_file": Path(_AUTHORITY)})
    write_whole(state_dir / _ENROLMENT, access.model_dump_json(indent=2).encode(), _PRIVATE)
