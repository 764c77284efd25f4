import type { Figure } from "../api/types";
import { best, distinct, groupBy } from "../format/names";
import type { Grid, PrintedRow } from "./printed";

/** Where a grid names each figure's processor: in the widest heading of which it is true. */
export interface ProcessorLabels {
  grid?: string;
  row?: (row: PrintedRow) => string | undefined;
  column?: (column: string) => string | undefined;
  cell?: (figure: Figure) => string | undefined;
}

const processorOf = ({ processor }: Figure) => processor ?? "processor not stated";

function soleProcessor(figures: Iterable<Figure>): string | undefined {
  const [first, ...others] = distinct([...figures].map(processorOf));
  return others.length === 0 ? first : undefined;
}

/** Headings leave out the maker, and the word FPGA. */
const names = (heading: string, processor: string) =>
  heading.includes(processor.replace(/^(Intel|AMD) | FPGA$/, ""));

const unlessNamed = (heading: string, processor: string | undefined) =>
  processor && !names(heading, processor) ? processor : undefined;

export function processorLabels({ rows }: Grid): ProcessorLabels {
  const figures = rows.flatMap(({ cells }) => [...cells.values()]);
  const grid = soleProcessor(figures);
  if (grid) return { grid };
  if (rows.every(({ cells }) => soleProcessor(cells.values()))) {
    return {
      row: ({ section, label, cells }) =>
        unlessNamed(`${section} ${label}`, soleProcessor(cells.values())),
    };
  }
  // A figure that a paper quotes may stand in the column of a processor that is only similar.
  const usualIn = (column: string) => {
    const own = figures.filter((figure) => figure.column === column);
    const ofTheAuthors = own.filter(({ measured_by_authors }) => measured_by_authors);
    const groups = groupBy(ofTheAuthors.length > 0 ? ofTheAuthors : own, processorOf);
    return best([...groups], ([, { length }]) => length)?.[0];
  };
  return {
    column: (column) => unlessNamed(column, usualIn(column)),
    cell: (figure) =>
      processorOf(figure) === usualIn(figure.column) ? undefined : processorOf(figure),
  };
}
