import { expect, test } from "vitest";
import { isSendable, tokenInLink } from "../src/auth/signInLink";
import { toRequest } from "../src/jobs/draft";
import { toggle } from "../src/jobs/patterns";
import { consultedHosts, sharedBenchmarks } from "../src/jobs/targets";

const host = {
  id: "h",
  suite_sizes: { all: 2, quick: 1 },
  toolchains: [{ name: "gcc" }, { name: "clang" }],
  environment: { core_types: ["core", "atom"] },
};

test("an untouched form asks for the quick suite under the host's first toolchain", () => {
  expect(toRequest({}, [host])).toEqual({
    host: "h",
    suite: "quick",
    toolchains: ["gcc"],
    until_quiet: true,
  });
});

test("benchmarks replace the suite, a budget of zero is kept, a foreign toolchain is not", () => {
  const draft = {
    suite: "all",
    benchmarks: "c.*",
    toolchains: "icc,clang",
    budget: 0,
    until_quiet: false,
  };
  expect(toRequest(draft, [host])).toEqual({
    host: "h",
    benchmarks: ["c.*"],
    toolchains: ["clang"],
    budget: 0,
    until_quiet: false,
  });
});

test("several hosts are asked only for what each of them has", () => {
  const other = {
    id: "o",
    suite_sizes: { all: 2 },
    toolchains: [{ name: "clang" }],
    environment: {},
  };
  expect(toRequest({ hosts: "h,o", core_type: "atom" }, [host, other])).toEqual({
    hosts: ["h", "o"],
    suite: "all",
    toolchains: ["clang"],
    until_quiet: true,
  });
});

test("a benchmark is offered if every host has it, and names a host that cannot run it", () => {
  const runs = (id: string) => ({ id, available: true });
  const hosts = [
    { name: "new", benchmarks: [runs("a"), runs("b"), runs("c")] },
    { name: "old", benchmarks: [runs("a"), { id: "b", available: false, reason: "No ADX." }] },
  ];
  expect(sharedBenchmarks(hosts)).toEqual([
    runs("a"),
    { id: "b", available: false, reason: "On old: No ADX." },
  ]);
});

test("the picker consults a few hosts, and those of different processors first", () => {
  const hosts = [..."aaaaabc"].map((id, index) => ({ id: index, processor: { id } }));
  expect(consultedHosts(hosts).map(({ id }) => id)).toEqual([0, 5, 6, 1]);
});

const offered = [
  { id: "c.mul.a", curve: "c" },
  { id: "c.mul.b", curve: "c" },
  { id: "cc.mul.a", curve: "cc" },
];

test("ticking folds a whole curve into a pattern, and clearing unfolds it", () => {
  expect(toggle(["c.mul.a"], offered, ["c.mul.b"], true)).toEqual(["c.*"]);
  expect(toggle(["typo", "c.*"], offered, ["c.mul.a"], false)).toEqual(["typo", "c.mul.b"]);
});

test.each([
  ["http://127.0.0.1:8000/#token=a%2Bb%2F", "a+b/"],
  ["#token=a+b", "a+b"],
  ["#token=100%", "100%"],
  ["#token=", null],
  ["#content", null],
])("the link %s holds the token %s", (link, token) => {
  expect(tokenInLink(link)).toBe(token);
});

test("text that no header can carry is not a token", () => {
  expect(["abc-123", "", "a\nb", "λ"].map(isSendable)).toEqual([true, false, false, false]);
});
