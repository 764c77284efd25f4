"""What the API says of everything that is stored."""

from curvebench.protocol.bodies import MAX_PAGE_SIZE

_LISTS = ("/jobs", "/runs", "/hosts", "/results", "/processors", "/tokens")


def stored_answers(server):
    paths = [f"{path}?limit={MAX_PAGE_SIZE}" for path in _LISTS]
    paths += ["/results?current=true"]
    paths += [f"{kind}/{each['id']}" for kind in _LISTS[:3] for each in server.items(kind)]
    paths += [f"/jobs/{job['id']}/log" for job in server.items("/jobs")]
    return answers_to(server, paths)


def answers_to(server, paths):
    return {path: server.admin.get(path).raise_for_status().json() for path in paths}


def losses(old, new, where=""):
    """Where `new` lacks or changes a part of `old`. It may have more fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        for name, value in old.items():
            if name in new:
                yield from losses(value, new[name], f"{where}.{name}")
            else:
                yield f"{where}.{name} is gone"
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from losses(*pair, f"{where}[{index}]")
    elif old != new:
        yield f"{where} was {old!r:.80}, and is {new!r:.80}"
