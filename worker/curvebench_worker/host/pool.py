from concurrent.futures import ThreadPoolExecutor

from curvebench_worker.host.system import System


def pool_of_all_cpus(system: System) -> ThreadPoolExecutor:
    """Linux leaves a child on an isolated CPU where it was born, so there each thread gets one."""
    free = sorted(system.allowed_cpus())
    if system.isolated_cpus().isdisjoint(free):
        return ThreadPoolExecutor(len(free))
    return ThreadPoolExecutor(len(free), initializer=lambda: system.keep_to({free.pop()}))
