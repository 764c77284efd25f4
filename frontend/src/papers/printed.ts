import type { Benchmark, Figure, ResultSummary } from "../api/types";
import { byName, distinct, groupBy } from "../format/names";

export interface PrintedRow {
  section: string | null;
  label: string;
  cells: Map<string, Figure>;
}

/** Rows under one set of columns. A printed table whose sections differ in columns has several. */
export interface Grid {
  columns: string[];
  rows: PrintedRow[];
}

/** Empty cells have no figure, so the columns' order is pieced together from all the rows. */
function columnsOf(rows: PrintedRow[]): string[] {
  const columns: string[] = [];
  for (const row of rows) {
    const own = [...row.cells.keys()];
    for (const [index, column] of own.entries()) {
      if (columns.includes(column)) continue;
      const next = own.slice(index).find((later) => columns.includes(later));
      columns.splice(next === undefined ? columns.length : columns.indexOf(next), 0, column);
    }
  }
  return columns;
}

/** Puts one table's figures, which arrive in the order printed, back into rows and columns. */
export function gridsOf(figures: Figure[]): Grid[] {
  const grids: PrintedRow[][] = [];
  for (const [section, inSection] of groupBy(figures, (figure) => figure.section)) {
    const rows = [...groupBy(inSection, (figure) => figure.row)].map(([label, cells]) => ({
      section,
      label,
      cells: new Map(cells.map((figure) => [figure.column, figure])),
    }));
    const last = grids.at(-1);
    const known = columnsOf(last ?? []);
    if (last && inSection.some(({ column }) => known.includes(column))) last.push(...rows);
    else grids.push(rows);
  }
  return grids.map((rows) => ({ columns: columnsOf(rows), rows }));
}

/** Printed columns that time the same benchmarks, on several processors or under several compilers. */
export interface Arm {
  label: string;
  /** For each row, a figure that names the benchmark. */
  figures: (Figure | undefined)[];
}

export function armsOf({ columns, rows }: Grid): Arm[] {
  const arms: { words: string[]; figures: Arm["figures"] }[] = [];
  for (const column of columns) {
    const figures = rows
      .map(({ cells }) => cells.get(column))
      .map((figure) => (figure?.benchmark && figure.unit === "cycles" ? figure : undefined));
    if (!figures.some(Boolean)) continue;
    // A measured column must not be headed by the paper's processor.
    const words = column
      .split(", ")
      .filter((word) => !columns.every((other) => other.split(", ").includes(word)))
      .filter(
        (word) => word.length < 4 || !figures.some((figure) => figure?.processor?.includes(word)),
      );
    const same = arms.find((arm) =>
      arm.figures.every(
        (figure, row) => !figure || !figures[row] || figure.benchmark === figures[row].benchmark,
      ),
    );
    if (same) {
      same.words = same.words.filter((word) => words.includes(word));
      same.figures = same.figures.map((figure, row) => figure ?? figures[row]);
    } else arms.push({ words, figures });
  }
  return arms.map(({ words, figures }) => ({ label: words.join(", "), figures }));
}

/** Whether the result times the figure's benchmark or its twin, in the figure's kind of cycle. */
export function standsBeside(result: ResultSummary, figure: Figure | undefined): boolean {
  if (!figure?.benchmark || figure.unit !== "cycles" || figure.platform === "other") return false;
  if (![result.benchmark, result.entry?.published_as].includes(figure.benchmark)) return false;
  const unit = figure.platform === "fpga" ? "fpga-cycles" : "cycles";
  return result.status !== "ok" || result.unit === unit;
}

/** The ids of the benchmarks that a platform's figures name, and of their twins. */
export function benchmarksBeside(
  figures: Figure[],
  platform: Figure["platform"],
  benchmarks: Benchmark[],
): string[] {
  const named = distinct(
    figures.flatMap((figure) => (figure.platform === platform && figure.benchmark) || []),
  );
  const twins = benchmarks.filter(({ published_as }) => named.includes(published_as ?? ""));
  return distinct([...named, ...twins.map(({ id }) => id)]);
}

/** The results that belong in the grid, newest first, grouped by what measured them. */
export function settingsOf(arms: Arm[], results: ResultSummary[]) {
  const figures = arms.flatMap((arm) => arm.figures);
  const beside = results.filter((result) => figures.some((each) => standsBeside(result, each)));
  beside.sort((a, b) => Date.parse(b.measured_at) - Date.parse(a.measured_at));
  return [...groupBy(beside, ({ setting }) => setting)].sort(([a], [b]) => byName(a, b));
}

/** The multiple in which the grid prints its cycles, or 1 where they differ. */
export function multipleOf({ rows }: Grid): number {
  const figures = rows.flatMap(({ cells }) => [...cells.values()]);
  const multiples = distinct(
    figures.filter(({ unit }) => unit === "cycles").map((f) => f.multiple),
  );
  return multiples.length === 1 ? (multiples[0] ?? 1) : 1;
}
