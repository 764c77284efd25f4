import json
import subprocess

import pytest

from tests.support.processes import CURVEBENCH, variables


class Desk:
    """A user with a home folder and a host, who types commands in one folder."""

    def __init__(self, scratch, cache, user="alice"):
        self.home = scratch / user
        self.folder = self.home / "work"
        self.folder.mkdir(parents=True)
        self.variables = variables(
            cache_dir=cache, lock_file=scratch / "lock", host_name=f"{user}s-laptop"
        ) | {"HOME": str(self.home), "USER": user, "LOGNAME": user}
        for name in ("XDG_DATA_HOME", "XDG_STATE_HOME"):
            self.variables.pop(name, None)

    def __call__(self, *arguments, status=0, **more):
        done = subprocess.run(
            [*CURVEBENCH, *map(str, arguments)],
            cwd=self.folder,
            env=self.variables | more,
            capture_output=True,
            text=True,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert status is None or done.returncode == status, done.stdout + done.stderr
        return done

    def check(self, artifact, *options, **more):
        """The report, whose verdict must be the one that the status gives."""
        done = self("artifact", "check", artifact, "--json", *options, status=None, **more)
        report = json.loads(done.stdout)
        assert report["verdict"] == ("agrees", "differs", "not-comparable")[done.returncode]
        return report


@pytest.fixture
def desk(tmp_path, cache):
    return Desk(tmp_path, cache)


@pytest.fixture(scope="module")
def shared_desk(tmp_path_factory, cache):
    return Desk(tmp_path_factory.mktemp("desk"), cache)
