import type { Terms } from "../results/terms";

export const DEFAULT_THRESHOLD = 2;

export const VERDICTS: Terms = {
  regression: { label: "regression", color: "red" },
  broken: { label: "broken", color: "red" },
  "no-regression": { label: "no regression", color: "teal" },
  improvement: { label: "improvement", color: "blue" },
  new: { label: "new", color: "blue" },
  "cannot-tell": { label: "cannot tell", color: "yellow" },
  inconclusive: { label: "inconclusive", color: "yellow" },
  contended: { label: "contended", color: "yellow" },
  "too-few-samples": { label: "too few samples", color: "yellow" },
  "not-comparable": { label: "not comparable", color: "yellow" },
  "no-baseline": { label: "no baseline", color: "yellow" },
  unverified: { label: "unverified", color: "yellow" },
  missing: { label: "missing", color: "yellow" },
  failed: { label: "failed", color: "yellow" },
};
