"""The sampler on a machine whose clock and busy spells are made to order."""

import random
from collections import Counter

import pytest

from curvebench.analysis.pairing import ratio_by_turn
from curvebench_worker.failure import KernelError
from curvebench_worker.measure import harness, sampler
from curvebench_worker.measure.floor import Floor
from curvebench_worker.measure.goals import groups_of, until_decided
from tests.worker.fakes import launch, machine, timing

LAUNCH_SECONDS = 0.015


class World:
    """`quiet_cores` and `cycles` are functions of the time, and of a kernel's name."""

    def __init__(self, monkeypatch, folder):
        self.now, self.calls = 0.0, []
        self.quiet_cores, self.cycles = lambda now: 2, lambda name: 1000
        self.floor = Floor(machine(), folder)
        self.floor.observe([5400] * 3)
        monkeypatch.setattr(harness, "launch", self._launch)
        monkeypatch.setattr(sampler, "monotonic", lambda: self.now)

    def _launch(self, program, **options):
        threads = 2 if program.name.startswith("pair") else 1
        is_quiet = self.quiet_cores(self.now) >= threads
        self.calls.append((program.name, is_quiet, options))
        self.now += LAUNCH_SECONDS + (0 if is_quiet else options["patience"])
        if is_quiet:
            return launch(self.cycles(program.name), threads=threads, hand_off=470)
        rejected = 0 if options["patience"] else 64
        return launch(passed=0, rejected=rejected, threads=threads, waited=options["patience"])

    def sample(self, groups, budget=60, seed=1, overtime=0):
        subject = sampler.Sampler(machine(), self.floor, budget, seed, overtime)
        subject.sample(groups, lambda *_: None)
        return subject

    def run(self, names, together=(), **options):
        self.timings = {name: timing(2 if name.startswith("pair") else 1, name) for name in names}
        return self.sample(groups_of(self.timings, together), **options)

    @property
    def counts(self):
        return {name: len(each.gated(self.floor)) for name, each in self.timings.items()}

    @property
    def order(self):
        return [name for name, is_quiet, _ in self.calls if is_quiet]


@pytest.fixture
def world(monkeypatch, tmp_path):
    return World(monkeypatch, tmp_path)


def many(count, prefix="k"):
    return [f"{prefix}{n}" for n in range(count)]


def test_launches_come_in_shuffled_rounds_that_the_seed_decides(monkeypatch, tmp_path):
    def order(seed):
        world = World(monkeypatch, tmp_path)
        world.run("abc", seed=seed)
        assert len({options["seed"] for *_, options in world.calls}) == 45
        return world.order

    names = order(1)
    assert all(len(set(names[start : start + 3])) == 3 for start in range(0, 45, 3))
    assert names == order(1) != order(2)


def test_a_kernel_gets_more_launches_for_its_noise_and_not_for_its_length(world):
    noise = random.Random(1)
    world.cycles = lambda name: {"long": 5e6, "short": 1e3}.get(name) or noise.gauss(1e4, 100)
    subject = world.run(["long", "short", "noisy"])
    assert world.counts["long"] == world.counts["short"] == 15
    assert 30 < world.counts["noisy"] < 255
    assert subject.refined == pytest.approx((world.counts["noisy"] - 15) * LAUNCH_SECONDS)


def test_every_kernel_has_a_grade_before_any_has_a_spare_launch(world):
    spells = random.Random(2)
    world.quiet_cores = lambda _: 2 * (spells.random() < 0.5)
    world.run(many(20))
    assert set(Counter(world.order[:140]).values()) == {7}


@pytest.mark.parametrize("budget", [10, 60, 120])
@pytest.mark.parametrize("quiet_share", [0, 0.02, 0.3])
def test_the_budget_is_kept_and_every_kernel_has_a_figure(world, budget, quiet_share):
    world.quiet_cores = lambda now: 2 * (now % 5 < 5 * quiet_share)
    subject = world.run([*many(340), *many(26, "pair")], budget=budget)
    wasted = world.now - len(world.order) * LAUNCH_SECONDS
    assert wasted == pytest.approx(subject.waited)
    assert wasted + subject.refined <= 1.1 * budget
    assert all(each.conclude(world.floor).samples for each in world.timings.values())


def test_a_busy_spell_costs_only_its_length(world):
    world.quiet_cores = lambda now: 2 * (now % 4 < 1)
    world.run(many(100), budget=600)
    assert set(world.counts.values()) == {15}
    quiet_time = world.now // 4 + min(world.now % 4, 1)
    assert 0.85 * quiet_time < 1500 * LAUNCH_SECONDS


def test_a_quiet_machine_needs_no_budget_for_its_grades(world):
    world.run(many(400), budget=0)
    assert set(world.counts.values()) == {7}


@pytest.mark.parametrize(("overtime", "launches"), [(0, 0), (100, 0), (1800, 7)])
def test_until_quiet_outlasts_the_budget_but_not_its_limit(world, overtime, launches):
    world.quiet_cores = lambda now: 2 * (now > 200)
    world.run(many(10), budget=20, overtime=overtime)
    assert set(world.counts.values()) == {launches}
    assert world.now < 1.01 * min(20 + overtime, 202)


def test_while_one_core_is_busy_the_other_is_used(world):
    world.quiet_cores = lambda now: 1 if now < 25 else 2
    subject = world.run([*many(100), *many(20, "pair")], budget=10)
    assert set(world.counts.values()) == {15}
    assert subject.waited < 6


def test_a_kernel_that_fails_costs_only_itself(world):
    def cycles(name):
        if name == "b":
            raise KernelError("crashed", "It fell over.")
        return 1000

    world.cycles = cycles
    world.run("ab", together=["ab"])
    assert (world.timings["b"].failure.status, world.counts["a"]) == ("crashed", 31)


def test_the_arms_of_claims_share_turns_and_inputs_in_random_order(world):
    world.run("abcde", together=["ab", "bc", "dz"])
    turns = {
        name: [each.turn for each in t.gated(world.floor)] for name, t in world.timings.items()
    }
    assert turns["a"] == turns["b"] == turns["c"]
    assert len(turns["a"]) == 31
    assert not set(turns["a"]) & {*turns["d"], *turns["e"]}
    assert Counter(options["warm_up"] for *_, options in world.calls) == {0: 31 + 30, 50: 2 * 31}
    by_seed = {}
    for position, (name, _, options) in enumerate(world.calls):
        by_seed.setdefault(options["seed"], []).append((position, name))
    shared = [each for each in by_seed.values() if len(each) > 1]
    assert {each[-1][0] - each[0][0] for each in shared} == {2}
    assert len({"".join(name for _, name in each) for each in shared}) == 6


def compared(world, change, threshold, seed=1, budget=60):
    noise = random.Random(seed)
    world.cycles = lambda name: noise.gauss(1e5 * (1 + change / 100 * (name == "new")), 1000)
    sides = timing(name="old"), timing(name="new")
    world.sample([until_decided(*sides, threshold)], budget)
    old, new = ({each.turn: each.middle for each in side.gated(world.floor)} for side in sides)
    return ratio_by_turn(new, old)


def test_a_comparison_goes_on_until_it_is_decided_and_no_longer(world):
    unchanged, slower, gross = (compared(world, change, 0.5) for change in (0, 1, 20))
    assert unchanged.estimate.high <= 1.005 < slower.estimate.low
    assert gross.pairs == 15 < min(unchanged.pairs, slower.pairs)


def test_a_change_at_the_threshold_uses_the_budget_and_is_seldom_decided(world):
    found = [compared(world, 0.5, 0.5, seed, budget=4) for seed in range(40)]
    undecided = [each for each in found if each.estimate.low <= 1.005 < each.estimate.high]
    assert len(undecided) >= 38
    assert {each.pairs for each in undecided} <= {148, 149}
