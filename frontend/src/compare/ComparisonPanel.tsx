import { Group, List, Pagination, Tabs, Text } from "@mantine/core";
import { useRef } from "react";
import type { Comparison, Paper } from "../api/types";
import { Note } from "../components/Note";
import { Section } from "../components/Section";
import { best, groupBy } from "../format/names";
import { ComparisonChart } from "./ComparisonChart";
import { BY_NAME, ComparisonTable } from "./ComparisonTable";
import { cellsOf, isSimulatedCell, rowsIn, sortRows, UNITS, unitsOf } from "./cells";
import { Exports } from "./Exports";
import { AreaOf } from "./SimulatedCell";
import { toQuery, type View } from "./view";

const PAGE_SIZE = 20;

interface Props {
  table: Comparison;
  papers: Paper[];
  view: View;
  onChange: (change: View) => void;
}

/** A tab for each kind of number. */
export function ComparisonPanel(props: Props) {
  const units = unitsOf(props.table);
  const unit = units.find((each) => each === props.view.unit) ?? units[0] ?? "cycles";
  return (
    <Tabs value={unit} onChange={(unit) => props.onChange({ unit: unit ?? undefined })}>
      <Tabs.List mb="md" display={units.length > 1 ? undefined : "none"}>
        {units.map((each) => (
          <Tabs.Tab key={each} value={each}>
            {UNITS[each] ?? each}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      <Tabs.Panel value={unit}>
        <Rows {...props} unit={unit} />
      </Tabs.Panel>
    </Tabs>
  );
}

/** One page of rows as a chart and a table, both in the same order. */
function Rows({ table, papers, view, onChange, unit }: Props & { unit: string }) {
  const all = rowsIn(unit, table);
  const fullest = best(
    table.columns.map(({ id }, index) => ({
      id,
      count: all.filter(({ cells }) => cells[index]?.rank).length,
    })),
    ({ count }) => count,
  );
  const order = {
    sort: view.sort ?? (fullest?.count ? fullest.id : BY_NAME),
    desc: view.desc ?? false,
  };
  const column = table.columns.findIndex(({ id }) => id === order.sort);
  const sorted = sortRows(all, column, order.desc, table.values === "ratio");

  const pages = Math.ceil(sorted.length / PAGE_SIZE);
  const page = Math.min(view.page || 1, pages);
  const start = (page - 1) * PAGE_SIZE;
  const rows = sorted.slice(start, start + PAGE_SIZE);
  const designs = groupBy(cellsOf({ rows }).filter(isSimulatedCell), ({ setting }) => setting);
  const top = useRef<HTMLDivElement>(null);
  const pagination = (place: string) =>
    pages > 1 && (
      <Group component="nav" aria-label={`Pages of rows, ${place}`} justify="space-between">
        <Note>
          Rows {start + 1} to {start + rows.length} of {sorted.length}
        </Note>
        <Pagination
          size="sm"
          total={pages}
          value={page}
          getControlProps={(control) => ({ "aria-label": `${control} page` })}
          onChange={(next) => {
            onChange({ page: next });
            top.current?.scrollIntoView();
          }}
        />
      </Group>
    );

  return (
    <div ref={top}>
      <Section title={UNITS[unit] ?? unit} actions={<Exports query={toQuery(view)} />}>
        {[...designs].map(([setting, [cell]]) => (
          <AreaOf key={setting} cell={cell} />
        ))}
        {pagination("above")}
        <ComparisonChart table={table} rows={rows} unit={UNITS[unit] ?? unit} />
        <ComparisonTable
          table={table}
          rows={rows}
          papers={papers}
          order={order}
          onOrder={({ sort, desc }) => onChange({ sort, desc: desc || undefined })}
        />
        {pagination("below")}
        <details>
          <Text component="summary" size="sm" fw={500}>
            Notes to cite with these numbers
          </Text>
          <List size="sm" mt="xs">
            {table.notes.map((note) => (
              <List.Item key={note}>{note}</List.Item>
            ))}
          </List>
        </details>
      </Section>
    </div>
  );
}
