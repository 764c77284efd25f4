import json
import logging
import sys
from datetime import datetime
from uuid import uuid4

import pytest

from curvebench.core.logs import JsonFormatter, LogSettings, TextFormatter
from curvebench.errors import CurvebenchError
from curvebench.protocol.tokens import new_secret


def record(message, exc_info=None, **fields):
    logger = logging.getLogger("curvebench.test")
    return logger.makeRecord(
        logger.name, logging.WARNING, "", 0, message, (), exc_info, extra=fields
    )


def test_a_json_entry_is_one_line_whatever_its_message_holds():
    job, message = uuid4(), 'λ "a\\b"\n\0\udcff 50%'
    line = JsonFormatter("worker", []).format(record(message, job=job, attempt=2))
    assert line.isascii()
    assert "\n" not in line
    entry = json.loads(line)
    assert datetime.fromisoformat(entry.pop("time")).tzinfo
    assert entry == {
        "level": "warning",
        "component": "worker",
        "logger": "curvebench.test",
        "message": message,
        "job": str(job),
        "attempt": 2,
    }


def test_text_cannot_pass_for_another_entry_or_steer_the_terminal():
    line = TextFormatter("api", []).format(record("one\n2030-01-01 api: two\x1b[2J", job="J"))
    assert line.endswith(" api: warning: job J: one\n    2030-01-01 api: two\ufffd[2J")


@pytest.mark.parametrize("formatter", [JsonFormatter, TextFormatter])
def test_secrets_are_hidden_in_messages_and_tracebacks(formatter):
    token = new_secret()
    try:
        raise ValueError(f"redis://:hunter2@broker:6379/0 refuses {token}")
    except ValueError:
        message = (
            "preset-token at postgresql://me:p@ss@db/x or postgresql://db?password=hunter3&a=b"
        )
        line = formatter("api", ["preset-token", None]).format(record(message, sys.exc_info()))
    assert (
        "[hidden] at postgresql://me:[hidden]@db/x or postgresql://db?password=[hidden]&a" in line
    )
    assert "ValueError: redis://:[hidden]@broker:6379/0 refuses [hidden]" in line
    assert token not in line


def test_a_bad_setting_is_named(monkeypatch):
    monkeypatch.setenv("CURVEBENCH_LOG_LEVEL", "WARNING")
    assert LogSettings().log_level == "warning"
    monkeypatch.setenv("CURVEBENCH_LOG_FORMAT", "xml")
    with pytest.raises(CurvebenchError, match=r"CURVEBENCH_LOG_FORMAT.*'text' or 'json'"):
        LogSettings()
