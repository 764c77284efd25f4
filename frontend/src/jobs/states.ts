import type { Job } from "../api/types";
import { joined } from "../format/names";
import { plural } from "../format/numbers";
import type { Terms } from "../results/terms";

export const STATES: Terms = {
  queued: { label: "queued", meaning: "Waiting for its host's worker." },
  running: { label: "running", color: "blue" },
  succeeded: {
    label: "succeeded",
    color: "teal",
    meaning: "A run is stored. Each of its results has a status of its own.",
  },
  failed: { label: "failed", color: "red" },
  cancelled: { label: "cancelled" },
};

export function isActive(job: Job): boolean {
  return job.state === "queued" || job.state === "running";
}

export function describeSelection({ suite, benchmarks, project, revision, baseline }: Job): string {
  if (project)
    return joined([project, revision && `at ${revision}`, baseline && `against ${baseline}`], " ");
  if (suite) return `The ${suite} suite`;
  const [first, ...more] = benchmarks;
  return more.length > 0 ? `${first} and ${plural(more.length, "other")}` : (first ?? "");
}
