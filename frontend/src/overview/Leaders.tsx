import { Group, Table, Tabs, Text } from "@mantine/core";
import { combine } from "../api/combine";
import type { Comparison, Curve } from "../api/types";
import { CellReading } from "../compare/CellReading";
import { LeadRemark } from "../compare/LeadRemark";
import { useComparison } from "../compare/queries";
import { Loaded } from "../components/Loaded";
import { Note } from "../components/Note";
import { Section } from "../components/Section";
import { Tag, type Term } from "../components/Tag";
import { TextLink } from "../components/TextLink";
import { Bar } from "../curves/Bar";
import { CurveLink } from "../curves/CurveLink";
import { operationName } from "../curves/names";
import { Provenance } from "../curves/Provenance";
import { SettingChoice } from "../curves/SettingChoice";
import { hasSecret, type ShownSetup, settingsOf, unmeasuredIn } from "../curves/shown";
import { Unmeasured } from "../curves/Unmeasured";
import { distinct } from "../format/names";
import { useCarriedSetup } from "../setups/carried";
import { isSite } from "../site/contents";
import { type Headline, headlineOf, headlineQuery, usualDoubt } from "./headlines";
import classes from "./Leaders.module.css";

const SHORT_NAMES: Record<string, string> = {
  scalarmult: "Multiply",
  keygen: "Keygen",
  "shared-secret": "ECDH",
};

interface Props {
  curves: Curve[];
  setup: ShownSetup;
  operations: string[];
  operation: string;
  setting: string | undefined;
  onChange: (change: { operation?: string; setting?: string }) => void;
}

/** For each well-known curve, what leads among all kernels, and what leads among the libraries. */
export function Leaders(props: Props) {
  const { curves, setup, operation, onChange } = props;
  const query = headlineQuery(curves, operation, setup);
  const all = useComparison(query);
  const libraries = useComparison({ ...query, origin: ["peer"] });
  const timing = hasSecret(operation) ? "in constant time" : "in variable time: it has no secret";
  return (
    <Section
      title={setup.name ? `The fastest on ${setup.name}` : "The fastest"}
      lead={`Cycles for one call on one thread, ${timing}. Fewer is faster.`}
      actions={
        <TextLink to="/curves" search={useCarriedSetup()} visibleFrom="sm">
          All curves
        </TextLink>
      }
    >
      <Tabs value={operation} onChange={(chosen) => onChange({ operation: chosen ?? undefined })}>
        <Tabs.List aria-label="Operation">
          {props.operations.map((id) => (
            <Tabs.Tab key={id} value={id} px={{ base: 8, sm: "md" }} py={8}>
              <Text span inherit visibleFrom="sm">
                {operationName(id)}
              </Text>
              <Text span inherit hiddenFrom="sm">
                {SHORT_NAMES[id] ?? operationName(id)}
              </Text>
            </Tabs.Tab>
          ))}
        </Tabs.List>
        <Tabs.Panel value={operation}>
          <Loaded what="the results" query={combine({ all, libraries })}>
            {(tables) => <Standings {...props} {...tables} />}
          </Loaded>
        </Tabs.Panel>
      </Tabs>
    </Section>
  );
}

function Standings({
  all,
  libraries,
  ...props
}: Props & { all: Comparison; libraries: Comparison }) {
  const { curves, setup, operation, onChange } = props;
  const { settings, setting } = settingsOf(all, props.setting);
  const unmeasured = unmeasuredIn(all, setting);
  const lines = curves
    .map((curve) => ({
      curve,
      ofAll: headlineOf(curve.id, all, setting),
      ofLibraries: headlineOf(curve.id, libraries, setting),
      isOpen: unmeasured.some((id) => id.startsWith(`${curve.id}.`)),
    }))
    // Not every curve has every operation.
    .filter(({ ofAll, isOpen }) => ofAll || (!isSite && (isOpen || operation === "scalarmult")));
  const cells = lines.flatMap((line) =>
    [line.ofAll, line.ofLibraries].flatMap((h) => h?.cell ?? []),
  );
  // A library that leaks was measured, and is in another class.
  const absence = ({ id }: Curve, table: Comparison) =>
    !setup.processor || table.unmeasured.some((each) => each.startsWith(`${id}.`))
      ? "Not measured"
      : "None of this kind";
  const unavailable = distinct(
    libraries.rows
      .flatMap((row) => row.cells.flatMap((cell) => cell ?? []))
      .filter((cell) => cell.status === "unsupported" && cell.setting === setting?.id)
      .map(({ variant }) => variant),
  );
  const said = usualDoubt(cells);
  const longest = Math.max(...cells.map(({ value }) => value ?? 0));
  return (
    <>
      <Table layout="fixed" verticalSpacing={5} mb="xs" className={classes.table}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Curve</Table.Th>
            <Table.Th>Fastest of all</Table.Th>
            <Table.Th>
              Fastest library
              <Text span inherit visibleFrom="sm">
                {" "}
                that one can ship
              </Text>
            </Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {lines.map(({ curve, ofAll, ofLibraries }) => (
            <Table.Tr key={curve.id}>
              <Table.Th scope="row">
                <CurveLink id={curve.id} />
              </Table.Th>
              <Leader
                headline={ofAll}
                absent={absence(curve, all)}
                table={all}
                longest={longest}
                said={said}
              />
              <Leader
                headline={ofLibraries}
                absent={absence(curve, libraries)}
                table={all}
                longest={longest}
                said={said}
              />
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      {lines.length === 0 && <Note>Nothing has been measured for this operation.</Note>}
      {unavailable.length > 0 && (
        <Text size="xs" mb={4}>
          Libraries that could not run here may be faster: {unavailable.sort().join(", ")}.
        </Text>
      )}
      {said && (
        <Text size="xs" mb={4}>
          <Tag term={{ ...said, meaning: undefined }} /> applies to every number here that has no
          other such mark. {said.meaning}
        </Text>
      )}
      <Group justify="space-between" gap="xs">
        <Provenance table={all} setting={setting} cells={cells} />
        <SettingChoice
          settings={settings}
          setting={setting}
          onChange={(chosen) => onChange({ setting: chosen })}
        />
      </Group>
      <Unmeasured benchmarks={unmeasured} setup={setup} setting={setting} />
    </>
  );
}

interface LeaderProps {
  headline: Headline | undefined;
  /** What to say without one. */
  absent: string;
  table: Comparison;
  longest: number;
  said: Term | undefined;
}

function Leader({ headline, absent, table, longest, said }: LeaderProps) {
  const { cell, lead } = headline ?? {};
  const whose = cell?.origin === "external" ? "external" : "research kernel";
  return (
    <Table.Td data-benchmark={cell?.benchmark}>
      {cell && (
        <CellReading cell={cell} table={table} said={said} beside="nothing">
          <Text span size="sm" className={classes.name}>
            {cell.library ?? cell.variant}{" "}
            {cell.origin !== "peer" && (
              <Text span size="xs" c="dimmed" className="unbroken">
                {whose}
              </Text>
            )}
          </Text>
        </CellReading>
      )}
      {cell?.value && (
        <Bar
          value={cell.value}
          longest={longest}
          library={cell.origin === "peer"}
          hollow={cell.rank === null}
        />
      )}
      {lead ? !lead.fastest && <LeadRemark lead={lead} /> : <Note>{absent}</Note>}
    </Table.Td>
  );
}
