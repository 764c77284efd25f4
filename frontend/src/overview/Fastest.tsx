import { Group, Table, Tabs } from "@mantine/core";
import type { Comparison, Curve, Paper } from "../api/types";
import keys from "../charts/ChartFrame.module.css";
import { CellTags, Ties } from "../compare/CellView";
import { asResult, cellsOf, isSimulatedCell } from "../compare/cells";
import { AreaOf, WithPostprocessing } from "../compare/SimulatedCell";
import { Note } from "../components/Note";
import { Section } from "../components/Section";
import { ShortList } from "../components/ShortList";
import { TextLink } from "../components/TextLink";
import tables from "../components/table.module.css";
import { joined, variantOf } from "../format/names";
import { PublishedFigure } from "../papers/PublishedFigure";
import { describeControls } from "../results/describe";
import { Reading } from "../results/Reading";
import type { Setup } from "../results/SetupFilters";
import classes from "./Fastest.module.css";
import { FAMILIES, type Family, familyOf, leadersOf, type Standing } from "./fastest";

interface Sources {
  table: Comparison;
  curves: Curve[];
  papers: Paper[];
}

interface Props extends Sources {
  view: Setup & { family?: string };
  onChange: (change: { family?: string }) => void;
}

export function Fastest({ view, onChange, ...sources }: Props) {
  const cells = cellsOf(sources.table);
  const families = (Object.keys(FAMILIES) as Family[]).filter((family) =>
    cells.some((cell) => familyOf(cell) === family),
  );
  const family =
    families.find((each) => each === view.family) ??
    families.find((each) => cells.some((cell) => !cell.published && familyOf(cell) === each)) ??
    families[0] ??
    "single";
  const { setting, kinds } = leadersOf(sources.table, family, view);
  const end = Math.max(
    ...kinds.flatMap(({ standings }) =>
      standings.flatMap(({ cell, published }) => [cell?.value ?? 0, published[0]?.value ?? 0]),
    ),
  );
  const ours = family === "fpga" ? "Simulated" : "Measured";
  const simulated = cells.find((cell) => isSimulatedCell(cell) && cell.setting === setting?.id);
  const where =
    setting?.processor && setting.controls
      ? ` on ${setting.processor.name} with ${setting.toolchain}; ${describeControls(setting.controls)}`
      : "";

  return (
    <Section
      title="The fastest kernel on each curve"
      lead={`${family === "fpga" ? "FPGA cycles" : "Cycles"} for one scalar multiplication${where}. Fewer is faster.`}
      actions={<TextLink to="/compare">Compare them all</TextLink>}
    >
      <Tabs value={family} onChange={(family) => onChange({ family: family ?? undefined })}>
        <Tabs.List display={families.length > 1 ? undefined : "none"}>
          {families.map((each) => (
            <Tabs.Tab key={each} value={each} px={{ base: "xs", sm: "md" }}>
              {FAMILIES[each]}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        <Tabs.Panel value={family}>
          <Table className={tables.table} layout="fixed">
            <Table.Thead>
              <Table.Tr>
                <Table.Th w="20%">Curve and kernel</Table.Th>
                <Table.Th w="23%">{ours}</Table.Th>
                <Table.Td>
                  <Group gap="0 1rem" fz="xs" visibleFrom="sm" aria-hidden>
                    <span className={`${keys.key} ${keys.measured}`}>{ours}</span>
                    <span className={`${keys.key} ${keys.published}`}>Published</span>
                  </Group>
                </Table.Td>
                <Table.Th w="34%">Published, lowest first</Table.Th>
              </Table.Tr>
            </Table.Thead>
            {kinds.map(({ label, standings }) => (
              <Table.Tbody key={label}>
                <Table.Tr bg="var(--page)">
                  <Table.Th colSpan={4} py={4} px="xs" fz="xs" className="sentence">
                    {label}
                  </Table.Th>
                </Table.Tr>
                {standings.map((standing) => (
                  <CurveRow key={standing.curve} standing={standing} end={end} {...sources} />
                ))}
              </Table.Tbody>
            ))}
          </Table>
          {simulated && <AreaOf cell={simulated} />}
        </Tabs.Panel>
      </Tabs>
    </Section>
  );
}

function CurveRow({
  standing,
  end,
  table,
  curves,
  papers,
}: Sources & { standing: Standing; end: number }) {
  const { cell, ties, ranked, unranked, published } = standing;
  const curve = curves.find(({ id }) => id === standing.curve);
  const lowest = published[0]?.value;
  const share = (value: number) => `${(100 * value) / end}%`;
  return (
    <Table.Tr data-benchmark={cell?.benchmark}>
      <Table.Th scope="row" fw={400} style={{ verticalAlign: "top" }}>
        <TextLink to="/compare" search={{ curve: standing.curve }} fw={600}>
          {standing.curve}
        </TextLink>{" "}
        {cell && variantOf(cell.benchmark)}
        <Note size="xs">
          {joined([
            curve && `${curve.security_bits}-bit security`,
            cell?.origin === "peer" && "peer",
            ranked > 1 && `best of ${ranked}`,
            unranked && `${unranked} not ranked`,
          ])}
        </Note>
      </Table.Th>
      <Table.Td>
        {cell ? (
          <Reading result={asResult(cell, table)}>
            <CellTags cell={cell} table={table} />
          </Reading>
        ) : (
          <Note>Not measured</Note>
        )}
        {cell && isSimulatedCell(cell) && <WithPostprocessing cell={cell} />}
        <Ties benchmarks={ties} />
      </Table.Td>
      <Table.Td>
        <div className={classes.track} aria-hidden>
          {cell?.value && (
            <div
              className={classes.bar}
              data-provisional={cell.provisional || undefined}
              style={{ width: share(cell.value) }}
            />
          )}
          {lowest && <div className={classes.diamond} style={{ left: share(lowest) }} />}
        </div>
      </Table.Td>
      <Table.Td>
        {published.length === 0 && <Note size="xs">No published figure</Note>}
        <ShortList shown={1} gap={2}>
          {published.map(
            ({ figure }) =>
              figure && <PublishedFigure key={figure.id} figure={figure} papers={papers} withRow />,
          )}
        </ShortList>
      </Table.Td>
    </Table.Tr>
  );
}
