"""The logs of the server, the worker and `curvebench up`: text, or one JSON object a line."""

import json
import logging
import re
import sys
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import BeforeValidator

from curvebench.core.settings import Settings
from curvebench.core.text import printable

# What a call may add to a record through `extra`.
_FIELDS = ("job", "host", "attempt", "state", "run")
_HIDDEN = "[hidden]"
_PASSWORD_IN_ADDRESS = re.compile(r"(://[^/:@\s]*:)\S+(?=@)|(\bpassword=)[^&\s]+")
_GENERATED_TOKEN = re.compile(r"\bcb_[\w-]{43}")
_LOWER_CASE = BeforeValidator(str.lower)


class LogSettings(Settings):
    log_format: Annotated[Literal["text", "json"], _LOWER_CASE] = "text"
    log_level: Annotated[Literal["debug", "info", "warning", "error"], _LOWER_CASE] = "info"


def set_up_logging(component: str, secrets: Iterable[str | None] = ()) -> None:
    """The level is that of our own loggers. Libraries log only warnings and errors."""
    settings = LogSettings()
    handler = logging.StreamHandler(sys.stderr)
    formatter = JsonFormatter if settings.log_format == "json" else TextFormatter
    handler.setFormatter(formatter(component, secrets))
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    for package in ("curvebench", "curvebench_worker"):
        logging.getLogger(package).setLevel(settings.log_level.upper())


class _Formatter(logging.Formatter):
    def __init__(self, component: str, secrets: Iterable[str | None]) -> None:
        super().__init__()
        self._component = component
        self._secrets = [secret for secret in secrets if secret]

    def _message(self, record: logging.LogRecord) -> str:
        """With its traceback, which may quote an address or a header."""
        text = super().format(record)
        for secret in self._secrets:
            text = text.replace(secret, _HIDDEN)
        return _GENERATED_TOKEN.sub(_HIDDEN, _PASSWORD_IN_ADDRESS.sub(rf"\1\2{_HIDDEN}", text))


class TextFormatter(_Formatter):
    def format(self, record: logging.LogRecord) -> str:
        level = "" if record.levelno == logging.INFO else f"{record.levelname.lower()}: "
        job = f"job {job_id}: " if (job_id := getattr(record, "job", None)) else ""
        # A kernel's output must neither pass for another record nor steer the terminal.
        message = printable(self._message(record)).replace("\n", "\n    ")
        moment = self.formatTime(record, "%Y-%m-%d %H:%M:%S")
        return f"{moment} {self._component}: {level}{job}{message}"


class JsonFormatter(_Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "component": self._component,
            "logger": record.name,
            "message": self._message(record),
        }
        fields = {name: value for name in _FIELDS if (value := getattr(record, name, None))}
        return json.dumps(entry | fields, default=str)
