import type { Cell, Comparison, Figure, Lead, Setting } from "../api/types";
import { cellsOf } from "../compare/cells";
import { byName, distinct, groupBy } from "../format/names";
import { isSite } from "../site/contents";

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
  const measured = among(cellsOf(table).filter(({ published }) => !published));
  const all = isSite ? measured : among(cellsOf(table));
  return { all, opening: measured[0] ?? all[0] ?? "single" };
}

/** One curve within one contest. */
export interface CurveLine {
  curve: string;
  /** The one that leads, or else a failure, if nothing there has a figure. */
  cell: Cell | undefined;
  lead: Lead | undefined;
  /** Lowest first. */
  published: Figure[];
  /** The papers have figures for the curve, of other kinds. */
  publishedElsewhere: boolean;
}

/** Such a figure's class is not known, so it stands in each contest of its curve and family. */
const familyOfFigure = ({ platform, threads }: Figure): Family | null => {
  if (platform !== "x86-64") return platform === "fpga" ? "fpga" : null;
  return (threads ?? 1) > 1 ? "threaded" : "single";
};

export const otherFigures = (table: Comparison, family: Family) =>
  table.other_figures.filter((figure) => familyOfFigure(figure) === family);

function lineOf(curve: string, cells: Cell[], table: Comparison, family: Family): CurveLine {
  const measured = cells.filter(({ published }) => !published);
  const [first] = measured;
  const failure = measured.every(({ value }) => value === null) ? first : undefined;
  const figures = [
    ...cells.flatMap(({ figure }) => figure ?? []),
    ...otherFigures(table, family).filter((figure) => figure.curve === curve),
  ];
  return {
    curve,
    cell: measured.find(({ leads }) => leads) ?? failure,
    lead: table.leads.find(
      (lead) =>
        lead.curve === curve && lead.setting === first?.setting && lead.contest === first.contest,
    ),
    // Twin kernels share their figures.
    published: [...new Map(figures.map((figure) => [figure.id, figure])).values()].sort(
      (a, b) => a.value - b.value,
    ),
    publishedElsewhere:
      cellsOf(table).some((cell) => cell.figure && cell.curve === curve) ||
      table.other_figures.some((figure) => figure.curve === curve),
  };
}

/** By their leaders' ranks, and then in the table's order, which may be another setting's. */
function linesOf(cells: Cell[], table: Comparison, family: Family): CurveLine[] {
  const place = ({ cell }: CurveLine) => (cell ? cells.indexOf(cell) : cells.length);
  const rank = ({ cell }: CurveLine) => cell?.rank ?? cells.length + 1;
  return [...groupBy(cells, ({ curve }) => curve)]
    .map(([curve, own]) => lineOf(curve, own, table, family))
    .sort((a, b) => rank(a) - rank(b) || place(a) - place(b) || byName(a.curve, b.curve));
}

interface Leaders {
  /** Those with a result in the family, the one with the most ranked first. */
  settings: Setting[];
  setting: Setting | undefined;
  contests: { label: string; lines: CurveLine[] }[];
}

/** An artifact has few curves, and the others would bury them. */
function withResultsOnly({ label, lines }: Leaders["contests"][number]): Leaders["contests"] {
  const own = lines.filter(({ cell, lead }) => cell ?? lead);
  return own.length > 0 ? [{ label, lines: own }] : [];
}

/** The family's curves in one setting. */
export function leadersOf(table: Comparison, family: Family, chosen?: string): Leaders {
  const cells = cellsOf(table).filter((cell) => familyOf(cell) === family);
  const cellsIn = ({ id }: Setting) => cells.filter(({ setting }) => setting === id);
  const ranked = (each: Setting) => cellsIn(each).filter(({ rank }) => rank !== null).length;
  const settings = table.settings
    .filter((each) => !each.published && cellsIn(each).length > 0)
    .sort((a, b) => ranked(b) - ranked(a));
  const setting = settings.find(({ id }) => id === chosen) ?? settings[0];
  const shown = cells.filter((cell) => cell.published || cell.setting === setting?.id);
  const contests = [...groupBy(shown, ({ contest }) => contest)].map(([label, own]) => ({
    label,
    lines: linesOf(own, table, family),
  }));
  if (isSite) return { settings, setting, contests: contests.flatMap(withResultsOnly) };
  const others = distinct(otherFigures(table, family).flatMap(({ curve }) => curve ?? []));
  const lines = others
    .filter((curve) => !shown.some((cell) => cell.curve === curve))
    .map((curve) => lineOf(curve, [], table, family));
  if (lines.length > 0) contests.push({ label: "class not stated", lines });
  return { settings, setting, contests };
}
