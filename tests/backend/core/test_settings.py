import os

import pytest

from curvebench.core.settings import ClientSettings, ServerSettings
from curvebench.errors import CurvebenchError


@pytest.fixture
def export(monkeypatch):
    for name in [name for name in os.environ if name.startswith("CURVEBENCH_")]:
        monkeypatch.delenv(name)
    return lambda name, value: monkeypatch.setenv(f"CURVEBENCH_{name}", str(value))


def test_a_secret_comes_from_its_variable_or_else_its_file(export, tmp_path):
    (tmp_path / "token").write_bytes(b"\xef\xbb\xbffrom-file\r\n")
    export("TOKEN_FILE", tmp_path / "token")
    export("TOKEN", "")
    assert ClientSettings().token == "from-file"
    export("TOKEN", "from-variable")
    assert ClientSettings().token == "from-variable"
    assert "from-variable" not in repr(ClientSettings())


def test_an_empty_variable_is_unset_except_that_it_turns_the_first_suite_off(export):
    assert ServerSettings().first_suite == "quick"
    for name in ("ADMIN_TOKEN", "PRIVATE", "PUBLIC_URL", "FIRST_SUITE"):
        export(name, "")
    settings = ServerSettings()
    assert (settings.admin_token, settings.private, settings.first_suite) == (None, False, "")
    export("PRIVATE", "1")
    assert ServerSettings().private is True


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("PRIVATE", "perhaps", "valid boolean"),
        ("PUBLIC_URL", "bench.example", "must start with http"),
        ("ADMIN_TOKEN", "two words", "without spaces"),
        ("DATABASE_URL_FILE", "/no/such/file", "No such file"),
        ("ADMIN_TOKEN_FILE", os.devnull, "is empty"),
    ],
)
def test_a_bad_setting_is_named(export, name, value, cause):
    export(name, value)
    with pytest.raises(CurvebenchError, match=f"^CURVEBENCH_{name}: .*{cause}"):
        ServerSettings()
