"""The checks on interfaces and stored answers can fail."""

from copy import deepcopy

import pytest

from tests.compatibility.answers import losses
from tests.compatibility.interface import describe_interface, interface_changes

LOG = "curvebench.client.Client.job_log"


@pytest.fixture(scope="module")
def interface():
    return describe_interface()


@pytest.mark.parametrize(
    "path",
    [
        ["curvebench token revoke"],
        ["curvebench run", "--output"],
        ["curvebench export", "--no-published"],
        ["curvebench eval", "argument 1"],
        ["setting CURVEBENCH_TOKEN_FILE"],
        ["setting CURVEBENCH_KERNEL_DIRS"],
        ["setting CURVEBENCH_PORT"],
        ["benchmark ted256189.scalarmult.wnaf5"],
        ["curvebench.record.Result", "cycles"],
        ["curvebench.client.JobRequest", "suite"],
        ["curvebench.client.RefusedError", "base CurvebenchError"],
        [LOG, "after"],
    ],
)
def test_a_name_that_vanishes_is_found(interface, path):
    newer = deepcopy(interface)
    del (newer[path[0]] if path[1:] else newer)[path[-1]]
    assert interface_changes(interface, newer) == [f"{': '.join(path)} is gone"]
    if path[-1] != "argument 1":
        assert interface_changes(newer, interface) == []


@pytest.mark.parametrize(
    ("name", "parameter", "facts", "report"),
    [
        ("curvebench run", "--seed", {"required": True}, "is newly required"),
        ("curvebench run", "--new", {"required": True}, "is newly required"),
        ("curvebench run", "--turbo", {"choices": ["on", "off"]}, "has lost a choice"),
        ("curvebench run", "--strict", {"form": "value"}, "had the form 'flag'"),
        ("curvebench run", "--toolchain", {"repeatable": None}, "had the repeatable True"),
        ("curvebench up", "--port", {"default": "80"}, "had the default '8000'"),
        (LOG, "after", {"place": 3}, "had the place 2"),
        (LOG, "return", {"type": "str"}, "had the type 'list[LogLine]'"),
    ],
)
def test_a_changed_parameter_is_found(interface, name, parameter, facts, report):
    newer = deepcopy(interface)
    newer[name].setdefault(parameter, {}).update(facts)
    [found] = interface_changes(interface, newer)
    assert found.startswith(f"{name}: {parameter} {report}")


def test_an_answer_may_gain_fields_and_nothing_else():
    old = {"items": [{"cycles": 1.5, "reason": None}]}
    assert list(losses(old, {"items": [{"cycles": 1.5, "reason": None, "new": 1}]})) == []
    assert list(losses(old, {"items": [{"cycles": 1.6}]})) == [
        ".items[0].cycles was 1.5, and is 1.6",
        ".items[0].reason is gone",
    ]
    assert len(list(losses(old, {"items": old["items"] * 2}))) == 1
