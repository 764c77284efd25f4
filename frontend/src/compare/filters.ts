import type { Benchmark, Comparison, Curve, Host, Setup } from "../api/types";
import { inOrder, named, type Option } from "../components/Choice";
import { byProminence, OPERATIONS } from "../curves/names";
import { capitalised, patternsIn } from "../format/names";
import { hostOptions } from "../hosts/options";
import { expand } from "../jobs/patterns";
import { processorOptions, toolchainOptions } from "../setups/SetupFilters";
import { cellsOf } from "./cells";
import { ANY, AXES, operationOf, parseView, type View } from "./view";

/** What there is to choose from. */
export interface Choices {
  benchmarks: Benchmark[];
  curves: Curve[];
  hosts: Host[];
  setups: Setup[];
  table: Comparison | undefined;
}

export interface Filter {
  name: keyof View;
  label: string;
  options: Option[];
  none?: string;
  value: string | undefined;
  /** The change of view that a choice makes. */
  choose: (value: string | undefined) => View;
}

const ORIGINS: Option[] = [
  ["peer", "Libraries"],
  ["tuned", "Our tuned kernels"],
  ["paper", "Our kernels after a paper"],
  ["external", "External code"],
];

const TIMINGS: Option[] = [
  ["constant", "Constant time"],
  ["variable", "Variable time"],
];

/** Choosing a curve drops the earlier choices that would leave nothing of it. */
function onCurve(curve: string | undefined, view: View, benchmarks: Benchmark[]): View {
  if (!curve) return { curve };
  const own = benchmarks.filter((each) => each.curve === curve);
  const patterns = patternsIn(view.benchmark) ?? [];
  const ids = own.map(({ id }) => id);
  const hasOperation =
    view.operation === ANY || own.some((each) => each.operation === view.operation);
  return {
    curve,
    security: undefined,
    operation: hasOperation ? view.operation : undefined,
    benchmark: expand(patterns, ids).length > 0 ? view.benchmark : undefined,
  };
}

/** The few filters that the page opens with, and the rest. */
export function filtersOf(view: View, { benchmarks, curves, hosts, setups, table }: Choices) {
  const filter = (name: keyof View, label: string, options: Option[], none?: string): Filter => ({
    name,
    label,
    options,
    none,
    value: view[name]?.toString(),
    choose: (value) => {
      const numeric = value && (name === "security" || name === "threads");
      return { [name]: parseView({ [name]: numeric ? Number(value) : value })[name] };
    },
  });
  const cells = table ? cellsOf(table) : [];
  const subjects = [...benchmarks, ...cells];
  const curveOptions = withTheRest(
    byProminence(curves).map(({ id, familiar_name }) => [id, familiar_name]),
    subjects.map(({ curve }) => curve),
  );
  const operations = withTheRest(
    [...OPERATIONS],
    subjects.flatMap(({ curve, operation }) => (curve === (view.curve ?? curve) ? operation : [])),
  );
  const processors = processorOptions(setups);
  const measured = cells.filter((cell) => !cell.published && cell.value !== null);
  const baselines = [
    ...inOrder(measured.map(({ benchmark }) => named(benchmark))),
    ...(processors.length > 1 ? processors : []),
  ];
  const levels = curves.map(
    ({ security_level: bits }): Option => [`${bits}`, `About ${bits} bits`],
  );
  const threads = benchmarks.map(({ threads }) => named(`${threads}`));

  const first: Filter[] = [
    {
      ...filter("curve", "Curve or field", curveOptions, "All"),
      choose: (curve) => onCurve(curve, view, benchmarks),
    },
    {
      ...filter("operation", "Operation", [[ANY, "All"], ...operations]),
      value: operationOf(view),
    },
    {
      ...filter("processor", "Processor", [[ANY, "All"], ...processors]),
      value: view.processor ?? ANY,
    },
    filter("baseline", "Baseline", baselines, "None"),
  ];
  const more: Filter[] = [
    filter("origin", "Origin", ORIGINS, "All"),
    filter("timing", "Timing", TIMINGS, "All"),
    filter("security", "Security level", inOrder(levels), "All"),
    filter("threads", "Threads", inOrder(threads), "All"),
    filter("toolchain", "Toolchain", toolchainOptions(setups), "All"),
    {
      ...filter("host", "Host", hostOptions(hosts), "All"),
      // A processor that was chosen before may not be this host's.
      choose: (host) => ({ host, processor: undefined }),
    },
    ...axesOf(view),
    filter("published", "Published figures", [["hide", "Hidden"]], "Shown"),
    ...(view.baseline
      ? [filter("values", "Show", [["cycles", "Cycles"]], "Cycles and ratios")]
      : []),
  ];
  return { first, more };
}

/** Of the `ids`, those with a name in the order of `known`, then the others. */
const withTheRest = (known: Option[], ids: string[]): Option[] => [
  ...known.filter(([id]) => ids.includes(id)),
  ...inOrder(ids.filter((id) => !known.some(([each]) => each === id)).map(named)),
];

/** Choosing the other axis's subject swaps the two. */
function axesOf(view: View): Filter[] {
  const rows = view.rows ?? "implementation";
  const columns = view.columns ?? (rows === "processor" ? "implementation" : "processor");
  const options = AXES.map((name): Option => [name, `${capitalised(name)}s`]);
  const set = (rows: string, columns: string): View => {
    const axes = parseView({ rows, columns });
    return { rows: axes.rows, columns: axes.columns, sort: undefined };
  };
  return [
    {
      name: "rows",
      label: "Rows",
      options,
      value: rows,
      choose: (chosen = rows) => set(chosen, chosen === columns ? rows : columns),
    },
    {
      name: "columns",
      label: "Columns",
      options,
      value: columns,
      choose: (chosen = columns) => set(chosen === rows ? columns : rows, chosen),
    },
  ];
}
