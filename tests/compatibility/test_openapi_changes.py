"""The checker finds each kind of break, and lets additions pass."""

import json

import pytest

from tests.compatibility.openapi_changes import breaking_changes

STRING, INTEGER, NULL = ({"type": name} for name in ("string", "integer", "null"))
GONE = object()
ROUTE = "paths>/jobs/{id}>post"
ASKED, JOB = "components>schemas>Asked", "components>schemas>Job"


def content(name):
    return {"content": {"application/json": {"schema": {"$ref": f"#/components/schemas/{name}"}}}}


OPERATION = {
    "operationId": "submit",
    "parameters": [
        {"in": "path", "name": "id", "required": True, "schema": STRING},
        {"in": "query", "name": "limit", "schema": INTEGER | {"maximum": 500, "default": 50}},
    ],
    "requestBody": content("Asked"),
    "responses": {"201": content("Job")},
}
SCHEMAS = {
    "Asked": {
        "type": "object",
        "properties": {
            "suite": {"anyOf": [STRING | {"minLength": 1}, NULL]},
            "turbo": STRING | {"enum": ["on", "off"]},
            "budgets": {"type": "array", "items": {"type": "number"}},
        },
    },
    "Job": {
        "type": "object",
        "required": ["id"],
        "properties": {
            "id": STRING | {"format": "uuid"},
            "state": STRING | {"enum": ["queued", "failed"]},
            "reason": {"anyOf": [STRING, NULL]},
            "counts": {"type": "object", "additionalProperties": INTEGER},
            "retries": {"type": "array", "items": {"$ref": "#/components/schemas/Job"}},
        },
    },
}
DOCUMENT = {"paths": {"/jobs/{id}": {"post": OPERATION}}, "components": {"schemas": SCHEMAS}}


def changed(path, value):
    document = node = json.loads(json.dumps(DOCUMENT))
    *parents, last = (int(step) if step in ("0", "1", "2") else step for step in path.split(">"))
    for step in parents:
        node = node[step]
    if value is GONE:
        del node[last]
    elif isinstance(node, list):
        node[last : last + 1] = [value]
    else:
        node[last] = value
    return document


@pytest.mark.parametrize(
    ("path", "value", "report"),
    [
        (ROUTE, GONE, "the route is gone"),
        (f"{ROUTE}>operationId", "queue", "the operationId changed"),
        (f"{ROUTE}>security", [{"Bearer": []}], "needs new authentication"),
        ("security", [{"Bearer": []}], "needs new authentication"),
        (f"{ROUTE}>parameters>1", GONE, "query parameter limit is gone"),
        (f"{ROUTE}>parameters>1>required", True, "limit is newly required"),
        (f"{ROUTE}>parameters>2", {"in": "header", "name": "K", "required": True}, "k is newly"),
        (f"{ROUTE}>parameters>1>schema>maximum", 100, "limit has a stricter maximum"),
        (f"{ROUTE}>parameters>1>schema>minimum", 1, "limit has a stricter minimum"),
        (f"{ROUTE}>parameters>1>schema>default", 20, "limit has another default"),
        (f"{ROUTE}>parameters>0>schema>pattern", "^a", "parameter 1 has a stricter pattern"),
        (f"{ROUTE}>parameters>0>schema>enum", ["a"], "now takes only some values"),
        (f"{ROUTE}>requestBody", GONE, "body is gone"),
        (f"{ROUTE}>requestBody>required", True, "body is newly required"),
        (f"{ROUTE}>responses>201", GONE, "answer 201 is gone"),
        (f"{ROUTE}>responses>201>content", {"text/csv": {}}, "is no longer application/json"),
        (f"{ASKED}>required", ["suite"], "body.suite is newly required"),
        (f"{ASKED}>additionalProperties", False, "no longer takes any"),
        (f"{ASKED}>properties>suite", GONE, "body.suite is gone"),
        (f"{ASKED}>properties>suite>anyOf>1", GONE, "body.suite no longer takes null"),
        (f"{ASKED}>properties>suite>anyOf>0>minLength", 2, "stricter minLength"),
        (f"{ASKED}>properties>turbo>enum", ["on"], "body.turbo has lost the value 'off'"),
        (f"{ASKED}>properties>budgets>maxItems", 9, "stricter maxItems"),
        (f"{ASKED}>properties>budgets>items", INTEGER, "no longer takes number"),
        (f"{JOB}>properties>reason", GONE, "answer 201.reason is gone"),
        (f"{JOB}>required", [], "answer 201.id may now be absent"),
        (f"{JOB}>properties>id>type", ["string", "null"], "answer 201.id may now be null"),
        (f"{JOB}>properties>id>format", GONE, "answer 201.id has another format"),
        (f"{JOB}>properties>reason>anyOf>0", INTEGER, "reason may now be integer"),
        (f"{JOB}>properties>state>enum", ["waiting", "failed"], "has lost the value 'queued'"),
        (f"{JOB}>properties>counts>additionalProperties>type", "number", "may now be number"),
        (f"{JOB}>properties>retries>items", STRING, "retries[items] may now be string"),
    ],
)
def test_a_break_is_found(path, value, report):
    found = breaking_changes(DOCUMENT, changed(path, value))
    assert all(each.startswith("POST /jobs/{id}: ") for each in found)
    assert any(report in each for each in found)


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("paths>/runs", {"get": {"responses": {}}}),
        (f"{ROUTE}>security", [{"Bearer": []}, {}]),
        (f"{ROUTE}>parameters>2", {"in": "query", "name": "host", "schema": STRING}),
        (f"{ROUTE}>parameters>1>schema>maximum", 1000),
        (f"{ROUTE}>parameters>1>schema>type", "number"),
        (f"{ROUTE}>responses>429", content("Job")),
        (f"{ASKED}>description", "Reworded."),
        (f"{ASKED}>properties>seed", INTEGER),
        (f"{ASKED}>properties>turbo>enum>2", "as-is"),
        (f"{JOB}>properties>host", STRING),
        (f"{JOB}>properties>state>enum>2", "paused"),
        (f"{JOB}>properties>reason", STRING),
        (f"{JOB}>required>1", "state"),
    ],
)
def test_an_addition_passes(path, value):
    assert breaking_changes(DOCUMENT, changed(path, value)) == []


def test_names_that_are_never_sent_may_change():
    renamed = json.dumps(DOCUMENT).replace("Job", "Task").replace("{id}", "{job}")
    renamed = renamed.replace('"name": "id"', '"name": "job"')
    assert breaking_changes(DOCUMENT, json.loads(renamed)) == []
