import { expect, test } from "vitest";
import { bulkOf } from "../src/evidence/draw";
import { shortRevision, stepsOf } from "../src/evidence/history";

const result = (compiler, turbo = "off") => ({
  host: { id: "h" },
  controls: { turbo },
  environment: {},
  build: compiler && { compiler, libraries: {} },
});

test("a history marks what changed, also across a run that built nothing", () => {
  const newestFirst = [result("cc 2", "on"), result(null), result("cc 1")];
  expect(stepsOf(newestFirst).map(({ changes }) => changes)).toEqual([
    [],
    [],
    ["Turbo: off → on", "Compiler: cc 1 → cc 2"],
  ]);
});

test("a revision's runs share a column, unless its code was not the same", () => {
  const built = (revision, library) => ({
    ...result("cc"),
    revision,
    build: { libraries: {}, source_sha256: "5", library_sha256: { "libx.a": library } },
  });
  const runs = [
    built("v1", "a"),
    built("v2", "b"),
    built("v1", "a"),
    built("v1", "c"),
    built(null, "c"),
  ];
  const steps = stepsOf(runs.toReversed());
  expect(steps.map(({ column }) => column)).toEqual([1, 2, 1, 3, 4]);
  expect(steps.map(({ marked }) => marked)).toEqual([false, false, false, true, false]);
  expect(steps[3].changes).toEqual(["Library files: libx.a a → libx.a c"]);
});

test("long revisions stay apart on the axis", () => {
  const names = ["0123abc".padEnd(40, "f"), "release-candidate-1", "release-candidate-2", "v1.2"];
  expect(names.map(shortRevision)).toEqual(["0123abc", "releas…date-1", "releas…date-2", "v1.2"]);
});

test("one interrupted sample does not stretch the histogram, nor do equal ones collapse it", () => {
  expect(bulkOf([100, 101, 102, 103, 9000])[1]).toBeLessThan(120);
  expect(bulkOf([7, 7, 7])).toEqual([6, 8]);
});
