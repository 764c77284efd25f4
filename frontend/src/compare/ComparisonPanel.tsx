import { List, Tabs, Text } from "@mantine/core";
import type { Comparison, Curve, Paper, TableQuery } from "../api/types";
import { Disclosure } from "../components/Disclosure";
import { Paged } from "../components/Paged";
import { Section } from "../components/Section";
import { groupBy } from "../format/names";
import { ReferenceNote } from "../runs/ReferenceNote";
import { isSite } from "../site/contents";
import { ComparisonChart } from "./ComparisonChart";
import { ComparisonTable } from "./ComparisonTable";
import { cellsOf, namesKernels, rowsIn, UNITS, unitsOf } from "./cells";
import { Exports } from "./Exports";
import { AreaOf } from "./SimulatedCell";
import { toQuery, type View } from "./view";

interface Props {
  table: Comparison;
  papers: Paper[];
  curves: Curve[];
  view: View;
  onChange: (change: View) => void;
  onToggle: (change: View) => void;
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

/** One page of rows as a chart and a table, in the server's order. */
function Rows({ table, papers, curves, view, onChange, onToggle, unit }: Props & { unit: string }) {
  const all = rowsIn(unit, table);
  const designs = groupBy(
    cellsOf({ rows: all }).filter(({ simulated, value }) => simulated && value),
    ({ setting }) => setting,
  );
  const only = unitsOf(table).length > 1 ? (unit as TableQuery["unit"]) : undefined;
  const exported = {
    ...toQuery(view),
    ...(only && { unit: only }),
    as_shown: true,
    reference: true,
  };

  return (
    <Section title={UNITS[unit] ?? unit}>
      <ReferenceNote of={cellsOf({ rows: all }).filter(({ published }) => !published)} />
      {[...designs].map(([setting, [cell]]) => (
        <AreaOf key={setting} cell={cell} />
      ))}
      <Paged what="rows" items={all} page={view.page} onChange={(page) => onChange({ page })}>
        {(rows) => (
          <>
            <ComparisonTable
              table={table}
              rows={rows}
              unit={unit}
              papers={papers}
              curves={curves}
              onOrder={
                isSite ? undefined : ({ sort, desc }) => onChange({ sort, desc: desc || undefined })
              }
            />
            <Disclosure
              label="These rows as a chart"
              open={view.chart}
              onToggle={(chart) => onToggle({ chart })}
            >
              <ComparisonChart table={table} rows={rows} unit={UNITS[unit] ?? unit} />
            </Disclosure>
          </>
        )}
      </Paged>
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
      <Exports query={exported} ofKernels={namesKernels(table)} cells={cellsOf({ rows: all })} />
    </Section>
  );
}
