// The few rules that the dashboard must apply itself. The server's tests try the same cases.
import { expect, test } from "vitest";
import features from "../../tests/contracts/features.json";
import numbers from "../../tests/contracts/numbers.json";
import patterns from "../../tests/contracts/patterns.json";
import { formatChange, formatCycles, formatRatio } from "../src/format/numbers";
import { expand } from "../src/jobs/patterns";
import { chosenHosts } from "../src/jobs/targets";

const FORMATS = { cycles: formatCycles, ratios: formatRatio, changes: formatChange };

test.each(Object.entries(numbers))("%s", (kind, cases) => {
  expect(cases.map(([number]) => [number, FORMATS[kind](number)])).toEqual(cases);
});

test.each(patterns.cases)("the pattern %s chooses %j", (pattern, chosen) => {
  expect(expand([pattern], patterns.ids)).toEqual(chosen);
});

test.each(features.cases)("the features %j choose %j", (wanted, chosen) => {
  const hosts = Object.entries(features.hosts).map(([id, features]) => ({
    id,
    takes_jobs: true,
    environment: { features },
  }));
  expect(chosenHosts({ features: wanted.join() }, hosts).map(({ id }) => id)).toEqual(chosen);
});
