"""Refusals that a feature raises without knowing about requests. problems.py renders them."""

from http import HTTPStatus

from curvebench.errors import CurvebenchError


class RefusalError(CurvebenchError):
    status: HTTPStatus
    headers: dict[str, str] = {}


class UnauthorizedError(RefusalError):
    status = HTTPStatus.UNAUTHORIZED
    headers = {"WWW-Authenticate": "Bearer"}


class ForbiddenError(RefusalError):
    status = HTTPStatus.FORBIDDEN


class NotFoundError(RefusalError):
    status = HTTPStatus.NOT_FOUND


class ConflictError(RefusalError):
    status = HTTPStatus.CONFLICT


class InvalidError(RefusalError):
    status = HTTPStatus.UNPROCESSABLE_ENTITY


class TooLargeError(RefusalError):
    status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE


class TooManyRequestsError(RefusalError):
    status = HTTPStatus.TOO_MANY_REQUESTS

    def __init__(self, detail: str, retry_after: int) -> None:
        super().__init__(detail)
        self.headers = {"Retry-After": str(retry_after)}
