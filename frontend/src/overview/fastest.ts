import type { Cell, Comparison, Setting } from "../api/types";
import { cellsOf } from "../compare/cells";
import { best, byName, groupBy } from "../format/names";

export const FAMILIES = {
  single: "One thread",
  threaded: "Several threads",
  batched: "Batched",
  fpga: "FPGA",
} as const;

type Family = keyof typeof FAMILIES;

/** The tab that lists a cell. Ticks, unknown counts and imports have none. */
function familyOf({ unit, kind, imported }: Cell): Family | null {
  if (imported) return null;
  if (unit === "fpga-cycles") return "fpga";
  if ((unit ?? "cycles") !== "cycles") return null;
  if (kind && kind.threads > 1) return "threaded";
  return kind && kind.batch > 1 ? "batched" : "single";
}

/** The families that have a cell, and the first of them that has a result of ours. */
export function familiesOf(table: Comparison): { all: Family[]; opening: Family } {
  const among = (cells: Cell[]) =>
    (Object.keys(FAMILIES) as Family[]).filter((family) =>
      cells.some((cell) => familyOf(cell) === family),
    );
  const all = among(cellsOf(table));
  const [opening] = among(cellsOf(table).filter(({ published }) => !published));
  return { all, opening: opening ?? all[0] ?? "single" };
}

/** One curve within one contest. */
export interface CurveLine {
  curve: string;
  /** The one that leads, if any does. */
  cell: Cell | undefined;
  /** The curve's other kernels that are not distinguishable from it. */
  ties: string[];
  ranked: number;
  /** Results that are provisional or unverified, or have no number. */
  unranked: number;
  /** Lowest first. */
  published: Cell[];
}

function lineOf(curve: string, cells: Cell[]): CurveLine {
  const measured = cells.filter(({ published }) => !published);
  const cell = measured.find(({ leads }) => leads);
  const ranked = measured.filter(({ rank }) => rank !== null).map(({ benchmark }) => benchmark);
  // Twin kernels share their figures.
  const figures = new Map(cells.flatMap((cell) => (cell.figure ? [[cell.figure.id, cell]] : [])));
  return {
    curve,
    cell,
    ties: cell?.tied_with.filter((benchmark) => ranked.includes(benchmark)) ?? [],
    ranked: ranked.length,
    unranked: measured.length - ranked.length,
    published: [...figures.values()].sort((a, b) => (a.value ?? 0) - (b.value ?? 0)),
  };
}

/** By their leaders' ranks, and then in the table's order, which may be another setting's. */
function linesOf(cells: Cell[]): CurveLine[] {
  const place = ({ cell }: CurveLine) => (cell ? cells.indexOf(cell) : cells.length);
  const rank = ({ cell }: CurveLine) => cell?.rank ?? cells.length + 1;
  return [...groupBy(cells, ({ curve }) => curve)]
    .map(([curve, own]) => lineOf(curve, own))
    .sort((a, b) => rank(a) - rank(b) || place(a) - place(b) || byName(a.curve, b.curve));
}

interface Leaders {
  setting: Setting | undefined;
  contests: { label: string; lines: CurveLine[] }[];
}

/** The family's curves in one setting: the one with the most ranked results. */
export function leadersOf(table: Comparison, family: Family): Leaders {
  const cells = cellsOf(table).filter((cell) => familyOf(cell) === family);
  const cellsIn = ({ id }: Setting) => cells.filter(({ setting }) => setting === id);
  const setting = best(
    table.settings.filter((each) => !each.published && cellsIn(each).length > 0),
    (each) => cellsIn(each).filter(({ rank }) => rank !== null).length,
  );
  const shown = cells.filter((cell) => cell.published || cell.setting === setting?.id);
  const contests = [...groupBy(shown, ({ contest }) => contest)];
  return { setting, contests: contests.map(([label, own]) => ({ label, lines: linesOf(own) })) };
}
