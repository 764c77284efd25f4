"""Fields for `make_result`: a kernel that is right on all that an honest party sends."""

NONCONFORMING = {
    "checks": {
        "known_answers": {"method": "vectors", "outcome": "passed"},
        "conformance": {"method": "vectors", "outcome": "failed", "detail": "The top bit is set."},
        "timed_calls": {"method": "reference", "outcome": "passed", "count": 217},
    }
}
