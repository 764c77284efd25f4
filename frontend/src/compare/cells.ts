import type { Cell, Comparison, Row } from "../api/types";
import { distinct } from "../format/names";

/** The kinds of number. Two kinds never share a chart or a table. */
export const UNITS: Record<string, string> = {
  cycles: "Core cycles",
  "fpga-cycles": "FPGA cycles",
  "tsc-ticks": "TSC ticks",
  unknown: "Counts of an unknown clock",
};

export const present = (cells: Row["cells"]): Cell[] => cells.filter((cell) => cell !== null);

export const cellsOf = ({ rows }: Pick<Comparison, "rows">) =>
  rows.flatMap((row) => present(row.cells));

/** A kernel that failed has no unit, and is listed with the core cycles. */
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

/** Otherwise a cell holds its curve's fastest kernel, which it must name itself. */
export const namesKernels = (table: Comparison) =>
  [table.row_axis, table.column_axis].includes("implementation");

export const contestOf = ({ contest }: Row) => contest ?? "Several kinds";

/** A measured cell in the shape of a result, which can be shown and opened. */
export function asResult(cell: Cell, { settings }: Comparison) {
  const toolchain = settings.find(({ id }) => id === cell.setting)?.toolchain ?? "";
  return { ...cell, soundness: cell, cycles: cell.value, run_id: cell.run_id ?? "", toolchain };
}
