import type { ResultSummary } from "../api/types";
import { joined } from "../format/names";

type Aspect = [name: string, read: (result: ResultSummary) => string | null | undefined];

const ASPECTS: Aspect[] = [
  ["Host", ({ host }) => `${host.name} (${host.id.slice(0, 8)})`],
  ["Turbo", ({ controls }) => controls.turbo],
  ["SMT", ({ controls }) => controls.smt],
  ["Governor", ({ environment }) => environment.governor],
  ["Microcode", ({ environment }) => environment.microcode],
  ["OS kernel", ({ environment }) => environment.kernel],
  ["System", ({ environment }) => environment.operating_system],
  ["Hypervisor", ({ environment }) => environment.hypervisor],
  ["curvebench", ({ environment }) => environment.curvebench_version],
];

// A result that failed may have none of these, which is no change.
const BUILD_ASPECTS: Aspect[] = [
  ["Clock", ({ clock }) => clock],
  ["Compiler", ({ build }) => build?.compiler],
  ["Libraries", ({ build }) => build && joined(Object.entries(build.libraries).flat(), " ")],
];

const CODE_ASPECTS: Aspect[] = [
  ["Source", ({ build }) => build?.source_sha256?.slice(0, 8)],
  ["Library files", ({ build }) => libraryHashes(build, 8).join(", ")],
];

export const libraryHashes = (build: ResultSummary["build"], digits?: number): string[] =>
  Object.entries(build?.library_sha256 ?? {}).map(
    ([name, sha]) => `${name} ${sha.slice(0, digits)}`,
  );

export interface Step {
  /** Counts from 1, oldest first. */
  position: number;
  result: ResultSummary;
  /** What differs from the run before. */
  changes: string[];
  /** Whether something changed that a new revision does not explain. */
  marked: boolean;
  /** Its place on the chart, from 1. The runs of one revision share it. */
  column: number;
}

function changesSince(earlier: ResultSummary[], now: ResultSummary) {
  const differ = ([name, read]: Aspect, before: ResultSummary | undefined) =>
    before && read(before) !== read(now)
      ? [`${name}: ${read(before) ?? "unknown"} → ${read(now) ?? "unknown"}`]
      : [];
  const sinceBuilt = (aspects: Aspect[]) =>
    aspects
      .filter(([, read]) => read(now))
      .flatMap((aspect) => differ(aspect, earlier.findLast(aspect[1])));
  const around = [
    ...ASPECTS.flatMap((aspect) => differ(aspect, earlier.at(-1))),
    ...sinceBuilt(BUILD_ASPECTS),
  ];
  const code = sinceBuilt(CODE_ASPECTS);
  const revised = Boolean(now.revision) && now.revision !== earlier.at(-1)?.revision;
  return {
    changes: [...around, ...code],
    marked: around.length > 0 || (code.length > 0 && !revised),
  };
}

/** Runs share a column only if they measured the same code, whatever its revision is called. */
function columnKey(result: ResultSummary, index: number): string {
  const code = CODE_ASPECTS.map(([, read]) => read(result));
  return JSON.stringify(result.revision ? [result.revision, code] : index);
}

export function stepsOf(newestFirst: ResultSummary[]): Step[] {
  const results = newestFirst.toReversed();
  const columns = [...new Set(results.map(columnKey))];
  return results.map((result, index) => ({
    position: index + 1,
    column: columns.indexOf(columnKey(result, index)) + 1,
    result,
    ...changesSince(results.slice(0, index), result),
  }));
}

const LONGEST_LABEL = 13;

/** A commit by its first digits, and any other long name by both its ends. */
export function shortRevision(revision: string): string {
  if (/^[0-9a-f]{14,}$/.test(revision)) return revision.slice(0, 7);
  const letters = [...revision];
  if (letters.length <= LONGEST_LABEL) return revision;
  return [...letters.slice(0, 6), "…", ...letters.slice(-6)].join("");
}
