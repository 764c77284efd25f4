import { Table, Text, VisuallyHidden } from "@mantine/core";
import { Fragment, type ReactNode } from "react";
import type { Figure, ResultSummary } from "../api/types";
import { withPostprocessing } from "../compare/Simulation";
import classes from "../components/grid.module.css";
import { Note } from "../components/Note";
import { Tag } from "../components/Tag";
import { Wide } from "../components/Wide";
import { byName, distinct, groupBy, joined } from "../format/names";
import { formatCycles, formatExact } from "../format/numbers";
import { describeControls, shortName } from "../results/describe";
import { ResultLink } from "../results/ResultLink";
import { doubtsOf, FAILURES, termFor } from "../results/terms";
import { Diamond, FigureLink } from "./FigureLink";
import { armsOf, type Grid, multipleOf, settingsOf, standsBeside } from "./printed";
import { type ProcessorLabels, processorLabels } from "./processors";

interface Props {
  label: string;
  grid: Grid;
  results: ResultSummary[];
}

/** A line sets each group of our columns apart from the one before. */
const oursAt = (index: number) => joined([classes.ours, index === 0 && classes.first], " ");

/** Then the heading says so, and no cell need. */
const allUploaded = (results: ResultSummary[]) =>
  results.every(({ source }) => source === "upload");

export function PrintedGrid({ label, grid, results }: Props) {
  const { columns, rows } = grid;
  const arms = armsOf(grid);
  const settings = settingsOf(arms, results);
  const multiple = multipleOf(grid);
  const processors = processorLabels(grid);
  const figures = rows.flatMap(({ cells }) => [...cells.values()]);
  const fpga = figures.some(({ platform }) => platform === "fpga");
  const onlyCycles = figures.every(({ unit }) => unit === "cycles");
  const unit = `${multiple > 1 ? `${formatExact(multiple)}s of ` : ""}${fpga ? "FPGA cycles" : "cycles"}`;
  const ours = settings.flatMap(([, measured]) => measured);
  const remarks = distinct([
    ...ours.map(({ area }) => area),
    ours.some(withPostprocessing) && "Like the paper's totals, ours leave out post-processing.",
  ]);
  const table = (
    <Wide label={label}>
      <Table className={classes.grid} verticalSpacing={6}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th rowSpan={2} className={classes.name}>
              Row
            </Table.Th>
            <Table.Th colSpan={columns.length} className={classes.span} c="var(--published)">
              <Diamond />
              {joined(["As printed", processors.grid], ", for ")}
              <Small>{onlyCycles ? unit : multiple > 1 && `Cycle columns: ${unit}`}</Small>
            </Table.Th>
            {settings.map(([key, [first, ...others]]) => (
              <Table.Th key={key} colSpan={arms.length} className={`${classes.span} ${oursAt(0)}`}>
                {fpga ? "Simulated" : `Measured on ${shortName(first.processor)}`},{" "}
                {first.toolchain}
                <Small>
                  {joined([
                    unit,
                    !fpga && distinct([first, ...others].map(({ host }) => host.name)).join(", "),
                    !fpga && describeControls(first.controls),
                    allUploaded([first, ...others]) && "upload",
                  ])}
                </Small>
              </Table.Th>
            ))}
          </Table.Tr>
          <Table.Tr>
            {columns.map((column) => (
              <Table.Th key={column}>
                {column}
                <Small>{processors.column?.(column)}</Small>
              </Table.Th>
            ))}
            {settings.map(([key]) =>
              arms.map((arm, index) => (
                <Table.Th key={`${key} ${arm.label}`} className={oursAt(index)}>
                  {arm.label || "Here"}
                </Table.Th>
              )),
            )}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map(({ section, label, cells }, row) => (
            <Fragment key={`${section} ${label}`}>
              {section && section !== rows[row - 1]?.section && (
                <Table.Tr>
                  <Table.Th
                    colSpan={1 + columns.length + settings.length * arms.length}
                    className={classes.heading}
                  >
                    {section}
                  </Table.Th>
                </Table.Tr>
              )}
              <Table.Tr>
                <Table.Th scope="row" className={classes.name}>
                  {label}
                  <Small>{processors.row?.({ section, label, cells })}</Small>
                </Table.Th>
                {columns.map((column) => (
                  <Table.Td key={column}>
                    <Printed
                      figure={cells.get(column)}
                      multiple={multiple}
                      processorOf={processors.cell}
                    />
                  </Table.Td>
                ))}
                {settings.map(([key, measured]) =>
                  arms.map(({ label, figures }, index) => (
                    <Table.Td key={`${key} ${label}`} className={oursAt(index)}>
                      <Ours figure={figures[row]} results={measured} multiple={multiple} />
                    </Table.Td>
                  )),
                )}
              </Table.Tr>
            </Fragment>
          ))}
        </Table.Tbody>
      </Table>
    </Wide>
  );
  return (
    <>
      {remarks.some(Boolean) && <Note>{joined(remarks, " ")}</Note>}
      {table}
    </>
  );
}

const Small = ({ children }: { children: ReactNode }) =>
  children ? <span className={classes.small}>{children}</span> : null;

interface PrintedProps {
  figure: Figure | undefined;
  multiple: number;
  processorOf: ProcessorLabels["cell"];
}

function Printed({ figure, multiple, processorOf }: PrintedProps) {
  if (!figure) return "–";
  const asPrinted = figure.multiple === (figure.unit === "cycles" ? multiple : 1);
  return (
    <>
      <FigureLink figure={figure}>
        {grouped(figure, asPrinted)}
        {figure.doubts.length > 0 && (
          <sup>
            ?<VisuallyHidden> has doubts</VisuallyHidden>
          </sup>
        )}
      </FigureLink>
      <Small>{processorOf?.(figure)}</Small>
    </>
  );
}

/** Keeps the printed decimals, trailing zeros included. */
function grouped({ printed, value }: Figure, asPrinted: boolean): string {
  return asPrinted ? printed.replace(/^\d+/, (whole) => formatExact(+whole)) : formatExact(value);
}

interface OursProps {
  figure: Figure | undefined;
  results: ResultSummary[];
  multiple: number;
}

function Ours({ figure, results, multiple }: OursProps) {
  const all = results.filter((result) => standsBeside(result, figure));
  const beside = [...groupBy(all, ({ benchmark }) => benchmark).values()].map(([newest]) => newest);
  // A figure for a field size stands beside every curve of that size.
  const own =
    figure?.curve ?? beside.find(({ benchmark }) => benchmark === figure?.benchmark)?.curve;
  const part = beside.every(({ curve }) => curve === own) ? "variant" : "curve";
  if (beside.length === 0) return figure ? <Small>not measured</Small> : "–";
  return beside
    .sort((a, b) => byName(a.benchmark, b.benchmark))
    .map((result) => (
      <div key={result.benchmark}>
        {(beside.length > 1 || result.benchmark !== figure?.benchmark || !figure.own) && (
          <Text span size="xs" c="dimmed">
            {result[part]}{" "}
          </Text>
        )}
        <ResultLink result={result} provisional={result.soundness.provisional}>
          {result.status === "ok" && result.cycles !== null ? (
            <data value={result.cycles}>{formatCycles(result.cycles / multiple)}</data>
          ) : (
            <Tag term={termFor(FAILURES, result.status)} />
          )}
        </ResultLink>
        {result.soundness.provisional && <Small>provisional</Small>}
        <Small>
          {joined(
            [
              ...doubtsOf(result.soundness).map(({ label }) => label),
              result.source === "upload" && !allUploaded(results) && "upload",
            ],
            ", ",
          )}
        </Small>
      </div>
    ));
}
