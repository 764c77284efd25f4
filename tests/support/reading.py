"""Asks a server everything that a reader can ask about what it stores."""

from curvebench.analysis.formats import FORMATS

_LISTS = ("/hosts", "/processors", "/setups", "/runs", "/results", "/claims", "/changes")


def failing_requests(server, **claims):
    """Those that do not answer 200. `claims` narrows that route, which is the slowest."""
    answers = (server.admin.get(path, params=query) for path, query in _requests(server, claims))
    return [f"{each.status_code} {each.url}" for each in answers if each.status_code != 200]


def _requests(server, claims):
    yield from ((path, claims if path == "/claims" else {}) for path in _LISTS)
    yield "/benchmarks", {"limit": 500}
    yield from ((f"/hosts/{host['id']}", {}) for host in server.items("/hosts"))
    runs = server.items("/runs")
    for run, earlier in zip(runs, runs[1:] + runs[:1], strict=True):
        yield f"/runs/{run['id']}", {}
        yield f"/runs/{run['id']}/header", {}
        yield "/regressions", {"baseline": earlier["id"], "candidate": run["id"]}
    current = server.items("/results", current=True)
    for result in current:
        setup = {"benchmark": result["benchmark"], "toolchain": result["toolchain"]}
        yield f"/runs/{result['run_id']}/result", setup
        yield "/history", setup | {"processor": result["processor"]["id"]}
    baselines = {each["benchmark"] for each in current}
    for baseline in sorted(baselines | {each["processor"]["id"] for each in current}):
        for format_ in ("json", *FORMATS):
            yield "/table", {"baseline": baseline, "format": format_}
