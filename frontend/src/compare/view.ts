import type { Setup, TableQuery } from "../api/types";
import { distinct } from "../format/names";
import { completed } from "../setups/choice";
import { flag, oneOf, searchParser, text, whole } from "../shell/search";

export const AXES = ["implementation", "curve", "processor"] as const;
export const ORIGINS = ["paper", "tuned", "peer", "external"] as const;
/** Lifts the default of `operation` or `processor`. */
export const ANY = "any";

/** Of more processors, a table of every curve is too wide to read. */
const MAX_PROCESSORS = 3;

/** Curves of 126 or 127 bits are rivals at one level. Each level takes those nearest to it. */
export const LEVELS = new Map([
  [80, { min_security: 1, max_security: 95 }],
  [112, { min_security: 96, max_security: 119 }],
  [128, { min_security: 120, max_security: 159 }],
  [192, { min_security: 160, max_security: 223 }],
  [256, { min_security: 224, max_security: 1024 }],
]);

/** All that decides what the page shows. It lives in the URL. */
export const parseView = searchParser({
  benchmark: text,
  curve: text,
  operation: text,
  security: oneOf([...LEVELS.keys()]),
  timing: oneOf(["constant", "variable"]),
  threads: whole,
  origin: oneOf(ORIGINS),
  processor: text,
  toolchain: text,
  host: text,
  run: text,
  rows: oneOf(AXES),
  columns: oneOf(AXES),
  baseline: text,
  values: oneOf(["cycles"]),
  published: oneOf(["hide"]),
  unit: text,
  sort: text,
  desc: flag,
  page: whole,
});

export type View = ReturnType<typeof parseView>;

/** Scalar multiplication, unless the view names its benchmarks in another way. */
export function operationOf({ operation, benchmark, run }: View): string {
  return operation ?? (benchmark || run ? ANY : "scalarmult");
}

/** Among many processors, a view that nothing else narrows opens on the fullest one. */
export function withProcessor(view: View, setups: Setup[]): View {
  const { processor, toolchain, curve, benchmark, host, run } = view;
  const few = distinct(setups.map((setup) => setup.processor.id)).length <= MAX_PROCESSORS;
  if (few || processor || curve || benchmark || host || run) return view;
  return { ...view, processor: completed(setups, { toolchain }).processor };
}

const showsRatios = ({ baseline, values }: View) => baseline !== undefined && !values;

export const listed = <Item>(item: Item | undefined) => (item === undefined ? undefined : [item]);

/** The request behind both the page and its exports. */
export function toQuery(view: View): TableQuery {
  const operation = operationOf(view);
  return {
    benchmark: view.benchmark?.split(/[\s,]+/).filter(Boolean),
    curve: listed(view.curve),
    operation: operation === ANY ? undefined : [operation],
    ...LEVELS.get(view.security ?? 0),
    constant_time: view.timing ? view.timing === "constant" : undefined,
    threads: listed(view.threads),
    origin: listed(view.origin),
    processor: view.processor === ANY ? undefined : listed(view.processor),
    toolchain: listed(view.toolchain),
    host: view.host,
    run: listed(view.run),
    rows: view.rows,
    columns: view.columns,
    baseline: view.baseline,
    values: showsRatios(view) ? "ratio" : view.baseline ? "cycles" : undefined,
    published: view.published ? false : undefined,
    sort: view.sort,
    descending: view.desc || undefined,
  };
}
