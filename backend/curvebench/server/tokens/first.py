"""The tokens that a server makes or adopts as it starts."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from curvebench.core.settings import ServerSettings
from curvebench.errors import CurvebenchError
from curvebench.protocol.tokens import Role, TokenRequest, digest, sign_in_link
from curvebench.server.database.locks import Lock, hold
from curvebench.server.database.models.tokens import TokenRow
from curvebench.server.http.access import token_of
from curvebench.server.tokens import queries

_CREATE = "`curvebench token create`"


def ensure_first_tokens(db: Session, settings: ServerSettings, url: str) -> list[str]:
    """Returns the lines that tell the operator how to sign in. A preset secret is never shown."""
    hold(db, Lock.FIRST_TOKENS)
    notes = []
    if settings.worker_token and not _adopt(db, "worker", settings.worker_token):
        notes.append("The preset worker token has been revoked. Its worker needs a new one.")
    if settings.admin_token:
        if _adopt(db, "admin", settings.admin_token):
            notes.append(f"Sign in: open {url}/#token= with CURVEBENCH_ADMIN_TOKEN appended.")
        else:
            notes.append(f"CURVEBENCH_ADMIN_TOKEN has been revoked. {_CREATE} makes a new token.")
    elif any(each.role == "admin" and not each.revoked_at for each in queries.all_tokens(db)):
        notes.append(f"Your tokens still hold. {_CREATE} prints a new sign-in link.")
    else:
        secret = queries.create(db, TokenRequest(name="admin", role="admin")).token
        notes.append(f"Sign in: {sign_in_link(url, secret)}")
        notes.append(f"For curl and the command line: export CURVEBENCH_TOKEN={secret}")
        notes.append(f"The token is shown only once. {_CREATE} makes another.")
    return notes


def _adopt(db: Session, role: Role, secret: str) -> bool:
    """Makes `secret` the role's preset token in place of the last one. False if it is revoked."""
    if known := token_of(db, secret):
        if known.role != role:
            raise CurvebenchError(
                f"CURVEBENCH_{role.upper()}_TOKEN is already a token with the role {known.role}."
            )
        return known.revoked_at is None
    previous = db.scalar(select(TokenRow).filter_by(role=role, preset=True, revoked_at=None))
    if previous and not previous.host_id:
        previous.secret_sha256 = digest(secret)
        return True
    if previous:
        # The new secret may be another machine's, as after a restore. Its first report binds it.
        queries.revoke(db, previous.id)
    db.add(TokenRow(name=role, role=role, secret_sha256=digest(secret), preset=True))
    return True
