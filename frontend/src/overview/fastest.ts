import type { Cell, Comparison, Setting } from "../api/types";
import { cellsOf } from "../compare/cells";
import { best, byName, curveOf, groupBy } from "../format/names";

export const FAMILIES = {
  single: "One thread",
  threaded: "Several threads",
  batched: "Batched",
  fpga: "FPGA",
} as const;

type Family = keyof typeof FAMILIES;

/** Ticks, unknown counts, imports and unverified kernels cannot be the fastest, and have none. */
function familyOf({ unit, kind, imported, unverified }: Cell): Family | null {
  if (imported || unverified) return null;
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

/** One curve within one kind. */
export interface Standing {
  curve: string;
  /** The fastest cell that ranks. Where none ranks, the first by name, so as not to rank them. */
  cell: Cell | undefined;
  /** The curve's other kernels that are not distinguishable from it. */
  ties: string[];
  ranked: number;
  /** Results that are provisional, or have no number. */
  unranked: number;
  /** Lowest first. */
  published: Cell[];
}

const byValue = (a: Cell, b: Cell) => (a.value ?? 0) - (b.value ?? 0);

function standingOf(curve: string, cells: Cell[]): Standing {
  const measured = cells.filter(({ published }) => !published);
  const ranked = measured.filter(({ rank }) => rank !== null).sort(byValue);
  const [fastest] = ranked;
  const [firstByName] = measured.toSorted(
    (a, b) =>
      Number(a.value === null) - Number(b.value === null) || byName(a.benchmark, b.benchmark),
  );
  // Twin kernels share their figures.
  const figures = new Map(cells.flatMap((cell) => (cell.figure ? [[cell.figure.id, cell]] : [])));
  return {
    curve,
    cell: fastest ?? firstByName,
    ties: fastest?.tied_with.filter((benchmark) => curveOf(benchmark) === curve) ?? [],
    ranked: ranked.length,
    unranked: measured.length - ranked.length,
    published: [...figures.values()].sort(byValue),
  };
}

function byStanding(a: Standing, b: Standing): number {
  const tier = ({ cell }: Standing) => (cell?.rank ? 0 : cell ? 1 : 2);
  const speed = a.cell?.rank && b.cell?.rank ? byValue(a.cell, b.cell) : 0;
  return tier(a) - tier(b) || speed || byName(a.curve, b.curve);
}

interface Leaders {
  setting: Setting | undefined;
  kinds: { label: string; standings: Standing[] }[];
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
  const kinds = [...groupBy(shown, ({ kind }) => kind?.label ?? "Not described")].map(
    ([label, own]) => ({
      label,
      standings: [...groupBy(own, ({ benchmark }) => curveOf(benchmark))]
        .map(([curve, cells]) => standingOf(curve, cells))
        .sort(byStanding),
    }),
  );
  return { setting, kinds: kinds.sort((a, b) => byName(a.label, b.label)) };
}
