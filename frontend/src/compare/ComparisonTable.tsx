import { Group, Table, Text, UnstyledButton } from "@mantine/core";
import { Fragment } from "react";
import type { Cell, Comparison, Curve, Paper, Row } from "../api/types";
import { Id } from "../components/Id";
import { Note } from "../components/Note";
import { ShortList } from "../components/ShortList";
import { Wide } from "../components/Wide";
import { curveName, operationName } from "../curves/names";
import { capitalised, distinct, groupBy } from "../format/names";
import { Diamond } from "../papers/FigureLink";
import { Marks } from "../results/Marks";
import { CellView } from "./CellView";
import classes from "./ComparisonTable.module.css";
import { cellsOf, contestOf, groupsByContest, leadAt, namesKernels, present } from "./cells";
import { describeImplementation, Implementation } from "./Implementation";
import { LeadRemark } from "./LeadRemark";
import { SettingMarks, termsOfSetting } from "./SettingMarks";

const BY_NAME = "name";

const MIXED_CODE = {
  label: "different code",
  meaning: "This row's results were built from different source code.",
};

interface Order {
  sort: string;
  desc: boolean;
}

interface Props {
  table: Comparison;
  rows: Row[];
  unit: string;
  papers: Paper[];
  curves: Curve[];
  /** Without it, the order is fixed. */
  onOrder?: (order: Order) => void;
}

export function ComparisonTable({ table, rows, unit, papers, curves, onOrder }: Props) {
  const leadOf = (row: Row, column: string) => {
    const lead = leadAt(table, row.id, column);
    return lead?.unit === unit ? lead : undefined;
  };
  const filled = table.columns
    .map((column, index) => ({ ...column, index }))
    .filter(({ id, index }) => rows.some((row) => row.cells[index] || leadOf(row, id)));
  // A column for each processor of each paper would be nearly all gaps, so they share one.
  const gathered = filled.filter(({ published }) => published && table.column_axis === "processor");
  const columns = filled.filter((column) => !gathered.includes(column));
  const imports = cellsOf({ rows }).some(({ imported }) => imported);
  const hasContests = groupsByContest(table);
  const named = !namesKernels(table);
  const labelOf = (axis: Comparison["row_axis"], label: string) =>
    axis === "curve"
      ? curveName(label, curves)
      : axis === "operation"
        ? operationName(label)
        : label;
  const operations = groupBy(measuredIn(rows), ({ operation }) => operation);
  const view = (cell: Cell, isDescribed = true) => (
    <CellView
      key={cell.setting}
      cell={cell}
      table={table}
      papers={papers}
      named={named}
      described={isDescribed}
      slowest={Math.max(...(operations.get(cell.operation) ?? []).map(({ value }) => value ?? 0))}
    />
  );
  const isBySetting = table.column_axis === "processor";
  const isCodeMixed = allMixCode(rows);
  /** The heading above the row has said it. */
  const isInContest = (row: Row) =>
    hasContests &&
    ((table.row_axis === "curve" && isBySetting) ||
      contestOf(row).endsWith(plainly(row.detail ?? "")));
  const heading = (sort: string, label: string, detail?: string | null, published = false) => {
    const active = table.sort === sort;
    return (
      <Table.Th
        key={sort}
        aria-sort={active ? (table.descending ? "descending" : "ascending") : undefined}
      >
        {onOrder ? (
          <UnstyledButton
            fz="sm"
            fw={700}
            onClick={() => onOrder({ sort, desc: active && !table.descending })}
          >
            {published && <Diamond />}
            {label} <span aria-hidden>{active ? (table.descending ? "↓" : "↑") : "↕"}</span>
          </UnstyledButton>
        ) : (
          <>
            {published && <Diamond />}
            {label}
          </>
        )}
        {detail && <Note size="xs">{detail}</Note>}
        {isBySetting && <SettingMarks table={table} setting={sort} />}
      </Table.Th>
    );
  };

  return (
    <>
      {!isBySetting && <Settings table={table} rows={rows} />}
      {isCodeMixed && <Note>In each row, the results were built from different source code.</Note>}
      <Wide label="The comparison's table">
        <Table className={classes.table}>
          <Table.Thead>
            <Table.Tr>
              {heading(BY_NAME, capitalised(table.row_axis))}
              {columns.map(({ id, label, detail, published }) =>
                heading(id, labelOf(table.column_axis, label), detail, published),
              )}
              {gathered.length > 0 && (
                <Table.Th>{imports ? "Published or imported" : "Published"}</Table.Th>
              )}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {rows.map((row, position) => {
              const above = rows[position - 1];
              const sample = table.row_axis === "implementation" ? alikeIn(row) : undefined;
              return (
                <Fragment key={row.id}>
                  {hasContests && (!above || contestOf(above) !== contestOf(row)) && (
                    <Table.Tr bg="var(--page)">
                      <Table.Th colSpan={columns.length + 2} py={4} fz="xs">
                        {contestOf(row)}
                      </Table.Th>
                    </Table.Tr>
                  )}
                  <Table.Tr>
                    <Table.Th scope="row">
                      <Text size="sm" fw={600}>
                        {row.published && table.row_axis === "processor" && <Diamond />}
                        <Id>{labelOf(table.row_axis, row.label)}</Id>
                      </Text>
                      {sample && (
                        <Implementation
                          cell={sample}
                          curve={isBySetting ? otherName(sample.curve, curves) : undefined}
                        />
                      )}
                      {row.detail && !isInContest(row) && <Note size="xs">{row.detail}</Note>}
                      {row.mixed_code && !isCodeMixed && <Marks terms={[MIXED_CODE]} />}
                    </Table.Th>
                    {columns.map(({ id, index }) => {
                      const cell = row.cells[index];
                      const lead = leadOf(row, id);
                      return (
                        <Table.Td key={id}>
                          {cell ? view(cell, Boolean(sample)) : !lead && "–"}
                          {lead && <LeadRemark lead={lead} />}
                        </Table.Td>
                      );
                    })}
                    {gathered.length > 0 && (
                      <Table.Td>
                        <ShortList shown={1} gap={4}>
                          {present(gathered.map(({ index }) => row.cells[index] ?? null))
                            .sort((a, b) => (a.value ?? 0) - (b.value ?? 0))
                            .map((cell) => view(cell))}
                        </ShortList>
                      </Table.Td>
                    )}
                  </Table.Tr>
                </Fragment>
              );
            })}
          </Table.Tbody>
        </Table>
      </Wide>
    </>
  );
}

/** What holds for all of a setting's cells, where no column's heading can say it. */
function Settings({ table, rows }: Pick<Props, "table" | "rows">) {
  const shown = new Set(measuredIn(rows).map(({ setting }) => setting));
  return table.settings
    .filter(({ id }) => shown.has(id) && termsOfSetting(table, id).length > 0)
    .map(({ id, label, toolchain }) => (
      <Group key={id} gap="0 0.5rem" align="baseline" data-setting>
        <Note>
          {label}, {toolchain}:
        </Note>
        <SettingMarks table={table} setting={id} />
      </Group>
    ));
}

const measuredIn = (rows: Row[]) => cellsOf({ rows }).filter(({ published }) => !published);

const otherName = (id: string, curves: Curve[]) =>
  curveName(id, curves) === id ? undefined : curveName(id, curves);

/** A cell whose origin, version and needs are those of all the row's results. */
function alikeIn(row: Row): Cell | undefined {
  const measured = measuredIn([row]);
  const timed = measured.filter(({ value }) => value !== null);
  const cells = timed.length > 0 ? timed : measured;
  return distinct(cells.map(describeImplementation)).length === 1 ? cells[0] : undefined;
}

function allMixCode(rows: Row[]): boolean {
  const several = rows.filter((row) => measuredIn([row]).filter(({ value }) => value).length > 1);
  return several.length > 1 && several.every(({ mixed_code }) => mixed_code);
}

/** Without the evidence for constant time, which is marked where it is weak. */
const plainly = (detail: string) =>
  detail.replace(/constant[ -]time( claim)? \([^)]*\)/, "constant time");
