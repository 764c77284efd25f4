import { expect, test } from "vitest";
import { bulkOf, shortRevision } from "../src/evidence/draw";

test("long revisions stay apart on the axis", () => {
  const names = ["0123abc".padEnd(40, "f"), "release-candidate-1", "release-candidate-2", "v1.2"];
  expect(names.map(shortRevision)).toEqual(["0123abc", "releas…date-1", "releas…date-2", "v1.2"]);
});

test("one interrupted sample does not stretch the histogram, nor do equal ones collapse it", () => {
  expect(bulkOf([100, 101, 102, 103, 9000])[1]).toBeLessThan(120);
  expect(bulkOf([7, 7, 7])).toEqual([6, 8]);
});
