from curvebench.record.environment import Environment


def remarks(environment: Environment) -> list[str]:
    """Where a run's conditions were not those that it asked for."""
    controls = (environment.controls.turbo, environment.controls.smt)
    unmet = [f"{each.reason} {each.remedy or ''}".strip() for each in controls if each.reason]
    return list(filter(None, [*unmet, environment.governor_reason, environment.invalidated]))
