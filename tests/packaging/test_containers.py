"""What the Dockerfile and the Compose files promise, read without an engine."""

import re

import pytest
import yaml

from curvebench.core.settings import PREFIX, ServerSettings
from curvebench_worker.settings import WorkerSettings
from tests.packaging.wheels import ROOT

MAIN, HOST = "docker-compose.yml", "docker-compose.worker.yml"
FILES = [str(path.relative_to(ROOT)) for path in ROOT.glob("docker-compose*.yml")]
FILES += [str(path.relative_to(ROOT)) for path in ROOT.glob("deploy/docker-compose*.yml")]
ONE_SHOT = "secrets"


class ComposeLoader(yaml.SafeLoader):
    pass


ComposeLoader.add_constructor("!reset", lambda loader, node: None)
ComposeLoader.add_constructor("!override", lambda loader, node: loader.construct_sequence(node))


def written(file):
    return yaml.load((ROOT / file).read_text(), ComposeLoader)["services"]


def merged(file, name):
    service = written(file)[name]
    if file in (MAIN, HOST):
        return service
    inherited = written(MAIN)[service.get("extends", {}).get("service", name)]
    return inherited | {key: value for key, value in service.items() if value is not None}


def instruction(service, keyword):
    """Its last use in the stage that the service is built from."""
    if "build" not in service:
        return None
    stages = re.split(r"^FROM \S+ AS ", (ROOT / "Dockerfile").read_text(), flags=re.MULTILINE)
    (stage,) = (each for each in stages if each.startswith(service["build"]["target"] + "\n"))
    return next(reversed(re.findall(rf"^{keyword} (.*)", stage, re.MULTILINE)), None)


SERVICES = sorted((file, name) for file in FILES for name in written(file))


@pytest.mark.parametrize(("file", "name"), SERVICES)
def test_no_container_is_root_or_can_become_it(file, name):
    service = merged(file, name)
    user = service.get("user", instruction(service, "USER"))
    assert user in {"curvebench", "postgres", "redis"}
    assert "build" not in service or instruction(service, "USER") == user
    assert service["cap_drop"] == ["ALL"]
    assert "no-new-privileges:true" in service["security_opt"]
    assert not service.get("privileged")


@pytest.mark.parametrize(("file", "name"), [each for each in SERVICES if each[1] != ONE_SHOT])
def test_every_lasting_container_has_a_health_check(file, name):
    service = merged(file, name)
    check = service.get("healthcheck", {})
    assert not check.get("disable")
    assert check.get("test") != ["NONE"]
    if "build" in service:
        assert instruction(service, "HEALTHCHECK") not in (None, "NONE")
    else:
        assert check["test"]


def test_compose_passes_on_every_setting_of_the_server():
    passed = {name.removesuffix("_FILE") for name in written(MAIN)["api"]["environment"]}
    assert {PREFIX + field.upper() for field in ServerSettings.model_fields} - passed == set()


@pytest.mark.parametrize("file", [MAIN, HOST])
def test_the_locks_mount_point_is_made_anew_at_each_start(file):
    worker = written(file)["worker"]
    lock = worker["environment"]["CURVEBENCH_LOCK_FILE"]
    assert f"{WorkerSettings.model_fields['lock_file'].default}:{lock}:ro" in worker["volumes"]
    assert lock.rpartition("/")[0] in worker["tmpfs"]
