import type { Benchmark, Setup } from "../api/types";
import { best, byName, groupBy } from "../format/names";
import { shortName } from "../results/describe";
import { fitting } from "../setups/choice";
import { isSite } from "../site/contents";
import type { View } from "./view";

/** More are a click away. Each adds a column, and a request for its verdicts. */
const OPENS_WITH = isSite ? Number.POSITIVE_INFINITY : 5;
/** A request for more results than this would keep the server's other readers waiting. */
const RESULTS_PER_REQUEST = 400;

/** One setup for each processor, all under one toolchain as far as they have it. */
export function offeredSetups(setups: Setup[], toolchain: string | undefined): Setup[] {
  const measuring = fitting(setups, {});
  const common = best([...groupBy(measuring, (each) => each.toolchain)], ([, own]) => own.length);
  const wanted = toolchain ?? common?.[0];
  return [...groupBy(measuring, ({ processor }) => processor.id).values()].map(
    (own) => own.find((each) => each.toolchain === wanted) ?? own[0],
  );
}

/** In the order of their ids, as the server gives columns. */
export function chosenSetups(offered: Setup[], { on, processor }: View): Setup[] {
  const named = offered.filter((each) => !isSite && on?.split(",").includes(each.processor.id));
  const isCarried = (each: Setup) => Number(each.processor.id === processor);
  const first = offered.toSorted((a, b) => isCarried(b) - isCarried(a)).slice(0, OPENS_WITH);
  return (named.length > 0 ? named : first).toSorted((a, b) =>
    a.processor.id < b.processor.id ? -1 : 1,
  );
}

type Processor = Setup["processor"];

/** Its microarchitecture, unless another of the processors has the same. */
export function nameAmong(processor: Processor, all: Processor[]): string {
  const others = all.filter(({ id }) => id !== processor.id);
  const names = [shortName, ({ name }: Processor) => name];
  const nameOf = names.find((of) => others.every((other) => of(other) !== of(processor)));
  return nameOf ? nameOf(processor) : processor.id;
}

/** The curves that have the operation, in groups that each make a quick request. */
export function curvesInBatches(benchmarks: Benchmark[], operation: string, setups: number) {
  // A site has one answer for all.
  if (isSite) return [[]];
  const own = benchmarks.filter((each) => each.operation === operation);
  const curves = [...groupBy(own, ({ curve }) => curve)].sort(([a], [b]) => byName(a, b));
  const batches: string[][] = [];
  let room = 0;
  for (const [curve, { length }] of curves) {
    if (length * setups > room) {
      batches.push([]);
      room = RESULTS_PER_REQUEST;
    }
    batches.at(-1)?.push(curve);
    room -= length * setups;
  }
  return batches;
}
