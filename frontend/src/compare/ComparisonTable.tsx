import { Table, Text, UnstyledButton } from "@mantine/core";
import { Fragment } from "react";
import type { Cell, Comparison, Paper, Row } from "../api/types";
import { Id } from "../components/Id";
import { Note } from "../components/Note";
import { ShortList } from "../components/ShortList";
import { Tag } from "../components/Tag";
import { Wide } from "../components/Wide";
import { capitalised } from "../format/names";
import { Diamond } from "../papers/FigureLink";
import { CellView } from "./CellView";
import classes from "./ComparisonTable.module.css";
import { cellsOf, contestOf, leadAt, namesKernels, present } from "./cells";
import { LeadRemark } from "./LeadRemark";

const BY_NAME = "name";

interface Order {
  sort: string;
  desc: boolean;
}

interface Props {
  table: Comparison;
  rows: Row[];
  unit: string;
  papers: Paper[];
  onOrder: (order: Order) => void;
}

export function ComparisonTable({ table, rows, unit, papers, onOrder }: Props) {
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
  const hasContests = ![table.row_axis, table.column_axis].includes("operation");
  const named = !namesKernels(table);
  const view = (cell: Cell) => (
    <CellView key={cell.setting} cell={cell} table={table} papers={papers} named={named} />
  );
  const heading = (sort: string, label: string, detail?: string | null, published = false) => {
    const active = table.sort === sort;
    return (
      <Table.Th
        key={sort}
        aria-sort={active ? (table.descending ? "descending" : "ascending") : undefined}
      >
        <UnstyledButton
          fz="sm"
          fw={700}
          onClick={() => onOrder({ sort, desc: active && !table.descending })}
        >
          {published && <Diamond />}
          {label} <span aria-hidden>{active ? (table.descending ? "↓" : "↑") : "↕"}</span>
        </UnstyledButton>
        {detail && <Note size="xs">{detail}</Note>}
      </Table.Th>
    );
  };

  return (
    <Wide label="The comparison's table">
      <Table className={classes.table}>
        <Table.Thead>
          <Table.Tr>
            {heading(BY_NAME, capitalised(table.row_axis))}
            {columns.map(({ id, label, detail, published }) =>
              heading(id, label, detail, published),
            )}
            {gathered.length > 0 && (
              <Table.Th>{imports ? "Published or imported" : "Published"}</Table.Th>
            )}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map((row, position) => {
            const above = rows[position - 1];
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
                      <Id>{row.label}</Id>
                    </Text>
                    {row.detail &&
                      !(hasContests && contestOf(row).endsWith(plainly(row.detail))) && (
                        <Note size="xs">{row.detail}</Note>
                      )}
                    {row.mixed_sources && (
                      <>
                        <Tag term={{ label: "mixed sources", color: "yellow" }} />
                        <Note size="xs">{row.mixed_reason}</Note>
                      </>
                    )}
                  </Table.Th>
                  {columns.map(({ id, index }) => {
                    const cell = row.cells[index];
                    const lead = leadOf(row, id);
                    return (
                      <Table.Td key={id}>
                        {cell ? view(cell) : !lead && "–"}
                        {lead && <LeadRemark lead={lead} />}
                      </Table.Td>
                    );
                  })}
                  {gathered.length > 0 && (
                    <Table.Td>
                      <ShortList shown={1} gap={4}>
                        {present(gathered.map(({ index }) => row.cells[index] ?? null))
                          .sort((a, b) => (a.value ?? 0) - (b.value ?? 0))
                          .map(view)}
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
  );
}

/** Without the evidence for constant time, which each cell shows for itself. */
const plainly = (detail: string) =>
  detail.replace(/constant[ -]time( claim)? \([^)]*\)/, "constant time");
