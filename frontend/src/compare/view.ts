import type { Benchmark, Setup, TableQuery } from "../api/types";
import { distinct, patternsIn } from "../format/names";
import { completed, fitting } from "../setups/choice";
import { flag, oneOf, searchParser, text, whole } from "../shell/search";
import { site } from "../site/contents";

export const AXES = ["implementation", "curve", "processor", "operation"] as const;
const ORIGINS = ["paper", "tuned", "peer", "external"] as const;
/** Lifts the default of `operation` or `processor`. */
export const ANY = "any";

/** Of more processors, a table of every curve is too wide to read. */
const MAX_PROCESSORS = 3;
/** About three whole suites. A table of more takes the server too long, and megabytes to send. */
const MAX_RESULTS = 2000;

/** All that decides what the page shows. It lives in the URL. */
export const parseView = searchParser({
  /** One of a site's own tables, from 1. */
  table: (value) => site.views.map((_, index) => index + 1).find((each) => each === value),
  benchmark: text,
  curve: text,
  operation: text,
  security: whole,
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
  values: oneOf(["cycles"] as const),
  published: oneOf(["hide"]),
  unit: text,
  sort: text,
  desc: flag,
  page: whole,
  more: flag,
  chart: flag,
});

export type View = ReturnType<typeof parseView>;

/** What is compared, without how the answer is leafed through. */
export function questionOf({ unit, sort, desc, page, more, chart, ...question }: View): View {
  return question;
}

/** A field has no scalar multiplication, so it opens on all that it has. */
export function withOperation(view: View, benchmarks: Benchmark[]): View {
  const own = benchmarks.filter(({ curve }) => curve === (view.curve ?? curve));
  const lacksIt = own.length > 0 && own.every(({ operation }) => operation !== "scalarmult");
  return lacksIt ? { ...view, operation: view.operation ?? ANY } : view;
}

/** Scalar multiplication, unless the view names its benchmarks in another way or lays operations out. */
export function operationOf({ operation, benchmark, run, rows, columns }: View): string {
  const isAxis = [rows, columns].includes("operation");
  return operation ?? (benchmark || run || isAxis ? ANY : "scalarmult");
}

/** An imported figure's processor takes no column of its own. */
export const measuredProcessors = (setups: Setup[]) =>
  distinct(fitting(setups, {}).map(({ processor }) => processor.id)).length;

export const fitsOneTable = (setups: Setup[], { toolchain }: View) =>
  measuredProcessors(setups) < 2 ||
  fitting(setups, { toolchain }).reduce((sum, { measured }) => sum + measured, 0) <= MAX_RESULTS;

/** Among many processors, a view that nothing else narrows shows the fullest one. */
export function withProcessor(view: View, setups: Setup[]): View {
  const { processor, toolchain, curve, benchmark, host, run, table } = view;
  if (table || (processor && processor !== ANY) || curve || benchmark || host || run) return view;
  const wantsAll = processor === ANY || measuredProcessors(setups) <= MAX_PROCESSORS;
  if (wantsAll && fitsOneTable(setups, view)) return view;
  return { ...view, processor: completed(setups, { toolchain }).processor };
}

export const listed = <Item>(item: Item | undefined) => (item === undefined ? undefined : [item]);

/** The request behind both the page and its exports. */
export function toQuery(view: View): TableQuery {
  const authors = view.table && site.views[view.table - 1];
  if (authors) return authors.query;
  const operation = operationOf(view);
  return {
    benchmark: patternsIn(view.benchmark),
    curve: listed(view.curve),
    operation: operation === ANY ? undefined : [operation],
    security: listed(view.security || undefined),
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
    values: view.baseline ? view.values : undefined,
    published: view.published ? false : undefined,
    sort: view.sort,
    descending: view.desc || undefined,
  };
}
