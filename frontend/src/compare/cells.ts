import type { Cell, Comparison, Row } from "../api/types";
import { byName, curveOf, distinct } from "../format/names";

/** The kinds of number. Two kinds never share a chart or a table. */
export const UNITS: Record<string, string> = {
  cycles: "x86-64 cycles",
  "fpga-cycles": "FPGA cycles",
  "tsc-ticks": "TSC ticks",
  unknown: "Counts of an unknown clock",
};

export const present = (cells: Row["cells"]): Cell[] => cells.filter((cell) => cell !== null);

export const cellsOf = ({ rows }: Pick<Comparison, "rows">) =>
  rows.flatMap((row) => present(row.cells));

export const isSimulatedCell = ({ clock, published }: Cell) => clock === "simulated" && !published;

/** A kernel that failed has no unit, and is listed with the x86-64 results. */
const unitOfCell = (cell: Cell): string => cell.unit ?? "cycles";

/** Units with a measurement come first. */
export function unitsOf(table: Comparison): string[] {
  const cells = cellsOf(table);
  const among = (some: Cell[]) =>
    Object.keys(UNITS).filter((unit) => some.some((cell) => unitOfCell(cell) === unit));
  return distinct([
    ...among(cells.filter(({ published }) => !published)),
    ...among(cells),
    ...cells.map(unitOfCell),
  ]);
}

/** The rows that have a cell in `unit`, without their other cells. */
export function rowsIn(unit: string, { rows }: Comparison): Row[] {
  return rows
    .map((row) => ({
      ...row,
      cells: row.cells.map((cell) => (cell && unitOfCell(cell) === unit ? cell : null)),
    }))
    .filter(({ cells }) => cells.some(Boolean));
}

/** Only scalar multiplications rank across curves. */
function contestOf({ kind, benchmark }: Cell): string {
  if (!kind) return "Not described";
  return kind.operation === "scalarmult"
    ? kind.label
    : `${curveOf(benchmark)} ${kind.operation}: ${kind.label}`;
}

export const SEVERAL_KINDS = "Several kinds";

/** Otherwise a cell holds its curve's fastest kernel, which it must name itself. */
export const namesKernels = (table: Comparison) =>
  [table.row_axis, table.column_axis].includes("implementation");

export function kindOf({ cells }: Row): string {
  const kinds = distinct(present(cells).map(contestOf));
  return kinds.length === 1 ? (kinds[0] ?? "") : SEVERAL_KINDS;
}

/**
 * Orders rows by one column, within their kind. Provisional, failed and missing cells come last
 * in both directions, in the order of their names. Rows with nothing measured end the table.
 */
export function sortRows(rows: Row[], column: number, descending: boolean, ratios: boolean): Row[] {
  const numberOf = ({ cells }: Row) => {
    const cell = cells[column];
    if (!cell || cell.provisional || (ratios && cell.ratio?.provisional)) return null;
    return ratios ? (cell.ratio?.value ?? null) : cell.value;
  };
  const unmeasured = ({ cells }: Row) => Number(present(cells).every((cell) => cell.published));
  const size = ({ cells }: Row) => {
    const kind = present(cells)[0]?.kind;
    return kind?.operation === "scalarmult"
      ? kind.threads + 100 * kind.batch
      : Number.MAX_SAFE_INTEGER;
  };
  return rows.toSorted((a, b) => {
    const [first, second] = [numberOf(a), numberOf(b)];
    const byValue =
      first === null || second === null
        ? Number(first === null) - Number(second === null)
        : (first - second) * (descending ? -1 : 1);
    return (
      unmeasured(a) - unmeasured(b) ||
      size(a) - size(b) ||
      byName(kindOf(a), kindOf(b)) ||
      byValue ||
      byName(a.label, b.label) * (descending && column < 0 ? -1 : 1)
    );
  });
}

/** A measured cell in the shape of a result, which can be shown and opened. */
export function asResult(cell: Cell, { settings }: Comparison) {
  const toolchain = settings.find(({ id }) => id === cell.setting)?.toolchain ?? "";
  return { ...cell, cycles: cell.value, run_id: cell.run_id ?? "", toolchain };
}
