import { Group, Table, Tabs } from "@mantine/core";
import { combine } from "../api/combine";
import type { Comparison, Curve, Paper } from "../api/types";
import { CellReading } from "../compare/CellReading";
import { Ties } from "../compare/CellView";
import { cellsOf } from "../compare/cells";
import { LeadRemark } from "../compare/LeadRemark";
import { useComparison } from "../compare/queries";
import { AreaOf, WithPostprocessing } from "../compare/SimulatedCell";
import { listed } from "../compare/view";
import { Loaded } from "../components/Loaded";
import { Note } from "../components/Note";
import { Section } from "../components/Section";
import { ShortList } from "../components/ShortList";
import { TextLink } from "../components/TextLink";
import tables from "../components/table.module.css";
import { joined } from "../format/names";
import { plural } from "../format/numbers";
import { FigureLink } from "../papers/FigureLink";
import { PublishedFigure } from "../papers/PublishedFigure";
import { usePapers } from "../papers/queries";
import { useCurves } from "../results/queries";
import { toCompare, useCarriedSetup } from "../setups/carried";
import type { SetupChoice } from "../setups/choice";
import { isSite } from "../site/contents";
import { CurveLink } from "./CurveLink";
import { type CurveLine, FAMILIES, familiesOf, leadersOf, otherFigures } from "./fastest";
import { Provenance } from "./Provenance";
import { SettingChoice } from "./SettingChoice";
import { type LogScale, logScale } from "./scale";
import { Axis, Legend, Track } from "./Track";

interface Sources {
  table: Comparison;
  curves: Curve[];
  papers: Paper[];
}

interface Tab {
  family: string | undefined;
  /** The id of a processor, toolchain, turbo and SMT. */
  setting: string | undefined;
  onChange: (change: { family?: string; setting?: string }) => void;
}

function where({ processor, toolchain }: SetupChoice, simulators: string[], family?: string) {
  // A site has tabs only for what it has measured, so one table must hold them all.
  if (isSite && toolchain) {
    return { processor: listed(processor), toolchain: [toolchain, ...simulators] };
  }
  // A simulated core is on no processor, and no C toolchain builds it.
  if (!isSite && family === "fpga" && simulators.length > 0) return { toolchain: simulators };
  return { processor: listed(processor), toolchain: listed(toolchain) };
}

export function Fastest({
  setup,
  simulators,
  ...tab
}: Tab & { setup: SetupChoice; simulators: string[] }) {
  const table = useComparison(
    { benchmark: ["*.scalarmult.*"], other_figures: true, ...where(setup, simulators, tab.family) },
    setup,
  );
  const loaded = combine({ table, papers: usePapers(), curves: useCurves() });
  return (
    <Loaded what="the results" query={loaded}>
      {(sources) => <Families {...sources} {...tab} stale={table.isPlaceholderData} />}
    </Loaded>
  );
}

function Families({
  family: asked,
  setting: chosen,
  onChange,
  stale,
  ...sources
}: Sources & Tab & { stale: boolean }) {
  const families = familiesOf(sources.table);
  const family = families.all.find((each) => each === asked) ?? families.opening;
  const { settings, setting, contests } = leadersOf(sources.table, family, chosen);
  const carried = useCarriedSetup();
  const compared = family === "fpga" ? { unit: "fpga-cycles" } : toCompare(carried);
  const listedCurves = contests.flatMap(({ lines }) => lines.map(({ curve }) => curve));
  const absent = sources.curves.filter(({ id }) => !listedCurves.includes(id));
  const generic = otherFigures(sources.table, family).filter(({ curve }) => !curve);
  const scale = logScale(
    contests.flatMap(({ lines }) =>
      lines.flatMap(({ cell, published }) => [cell?.value ?? 0, published[0]?.value ?? 0]),
    ),
  );
  const ours = family === "fpga" ? "Simulated" : "Measured";
  const simulated = cellsOf(sources.table).find(
    (cell) => cell.simulated && cell.value && cell.setting === setting?.id,
  );
  // Another tab's table must not stand in while this one's loads: it would say "Not measured".
  const loading = stale && !setting;
  if (isSite && families.all.length === 0) return null;

  return (
    <Section
      title="The fastest kernel on each curve"
      lead={`${family === "fpga" ? "FPGA cycles" : "Cycles"} for one scalar multiplication. Fewer is faster.`}
      actions={
        <TextLink to="/compare" search={compared}>
          Compare them all
        </TextLink>
      }
    >
      <Group justify="space-between" gap="xs">
        <Provenance
          table={sources.table}
          setting={setting}
          cells={cellsOf(sources.table).filter((cell) => cell.setting === setting?.id)}
        />
        <SettingChoice
          label={family === "fpga" ? "Design" : undefined}
          settings={settings}
          setting={setting}
          onChange={(setting) => onChange({ setting })}
        />
      </Group>
      <Tabs value={family} onChange={(family) => onChange({ family: family ?? undefined })}>
        <Tabs.List display={families.all.length > 1 ? undefined : "none"}>
          {families.all.map((each) => (
            <Tabs.Tab key={each} value={each} px={{ base: 6, sm: "md" }}>
              {FAMILIES[each]}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        <Tabs.Panel value={family} aria-busy={stale}>
          <Table className={tables.table} layout="fixed">
            <Table.Thead>
              <Table.Tr>
                <Table.Th w="19%">Curve and kernel</Table.Th>
                <Table.Th w="23%">{ours}</Table.Th>
                <Table.Td>
                  <Legend ours={ours} />
                </Table.Td>
                <Table.Th w="33%">Published, lowest first</Table.Th>
              </Table.Tr>
            </Table.Thead>
            {(loading ? [] : contests).map(({ label, lines }) => (
              <Table.Tbody key={label}>
                <Table.Tr bg="var(--page)">
                  <Table.Th colSpan={2} py={4} px="xs" fz="xs" className="sentence">
                    {label}
                  </Table.Th>
                  <Table.Td py={4}>
                    <Axis scale={scale} />
                  </Table.Td>
                  <Table.Td p={0} />
                </Table.Tr>
                {lines.map((line) => (
                  <CurveRow key={line.curve} line={line} scale={scale} {...sources} />
                ))}
              </Table.Tbody>
            ))}
          </Table>
          {family === "single" && !isSite && !loading && absent.length > 0 && (
            <Note size="xs">
              Not measured here: {absent.map((each) => each.familiar_name).join(", ")}.
            </Note>
          )}
          {generic[0] && (
            <Note size="xs">
              The papers also print{" "}
              <FigureLink figure={generic[0]}>{plural(generic.length, "figure")}</FigureLink> of
              designs for no particular curve, some of which may be lower.
            </Note>
          )}
          {simulated && <AreaOf cell={simulated} />}
        </Tabs.Panel>
      </Tabs>
    </Section>
  );
}

function CurveRow({
  line,
  scale,
  table,
  curves,
  papers,
}: Sources & { line: CurveLine; scale: LogScale }) {
  const { cell, lead, published, publishedElsewhere } = line;
  const curve = curves.find(({ id }) => id === line.curve);
  return (
    <Table.Tr data-benchmark={cell?.benchmark}>
      <Table.Th scope="row" fw={400} style={{ verticalAlign: "top" }}>
        <CurveLink id={line.curve} /> {cell?.library ?? cell?.variant}
        <Note size="xs">
          {joined([
            curve && `${curve.security_bits}-bit security`,
            cell?.origin === "peer" && "library",
          ])}
        </Note>
      </Table.Th>
      <Table.Td>
        {cell ? (
          <CellReading cell={cell} table={table} beside={cell.simulated ? undefined : "nothing"} />
        ) : (
          !lead && <Note>Not measured</Note>
        )}
        {cell?.simulated && <WithPostprocessing cell={cell} />}
        <Ties benchmarks={cell?.tied_with.filter((id) => lead?.tied.includes(id)) ?? []} />
        {lead && <LeadRemark lead={lead} />}
      </Table.Td>
      <Table.Td>
        <Track cell={cell} published={published.slice(0, 1)} scale={scale} />
      </Table.Td>
      <Table.Td>
        {published.length === 0 && (
          <Note size="xs">
            {publishedElsewhere
              ? "The papers' figures are of other kinds"
              : "No figure in these papers"}
          </Note>
        )}
        <ShortList shown={1} gap={2}>
          {published.map((figure) => (
            <PublishedFigure key={figure.id} figure={figure} papers={papers} withRow />
          ))}
        </ShortList>
      </Table.Td>
    </Table.Tr>
  );
}
