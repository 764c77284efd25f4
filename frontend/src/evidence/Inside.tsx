import { SimpleGrid, Table } from "@mantine/core";
import type { Result } from "../api/types";
import { type Fact, Facts } from "../components/Facts";
import { Note } from "../components/Note";
import { Section } from "../components/Section";
import { capitalised } from "../format/names";
import { formatCycles, formatExact } from "../format/numbers";

type Profile = NonNullable<Result["profile"]>;

export const SIZES = new Set(["instructions", "code-bytes", "stack-bytes"]);
const SORTS = ["multiplies", "vector", "loads", "stores", "branches"] as const;
const MOST_FUNCTIONS = 12;

const share = (count: number, { instructions }: Profile) =>
  `${((100 * count) / Math.max(instructions, 1)).toFixed(1)}%`;

/** What one call runs. The mix and the functions are there only if the job asked for them. */
export function Inside({ result }: { result: Result }) {
  const { metrics, profile, cycles } = result;
  const size = (name: string) => metrics.find((metric) => metric.name === name)?.value;
  const bytes = (name: string) =>
    size(name) !== undefined && `${formatExact(size(name) ?? 0)} bytes`;
  const instructions = profile ? profile.instructions / profile.operations : size("instructions");
  if (!metrics.some(({ name }) => SIZES.has(name))) return null;
  return (
    <Section title="Inside" lead="Per operation, on one fixed input.">
      <SimpleGrid cols={{ base: 1, md: 2 }} spacing="lg">
        <Facts
          facts={[
            ["Instructions", instructions !== undefined && formatCycles(instructions)],
            ["Per cycle", instructions && cycles && (instructions / cycles).toFixed(2)],
            ...(profile ? mixOf(profile) : []),
            ["Code run", bytes("code-bytes")],
            ["Stack depth", bytes("stack-bytes")],
            ["Operations", profile && profile.operations > 1 && `${profile.operations} in a call`],
          ]}
        />
        {profile ? (
          <Functions profile={profile} />
        ) : (
          <Note>
            A run that asks to explain also records the instruction mix and the functions.
          </Note>
        )}
      </SimpleGrid>
      {profile && !profile.exact && (
        <Note>Its threads or its randomness make the counts vary from call to call.</Note>
      )}
    </Section>
  );
}

function mixOf(profile: Profile): Fact[] {
  return SORTS.map((sort) => [
    capitalised(sort),
    `${formatCycles(profile.mix[sort] / profile.operations)} (${share(profile.mix[sort], profile)})`,
  ]);
}

function Functions({ profile }: { profile: Profile }) {
  const shown = profile.functions.slice(0, MOST_FUNCTIONS);
  const rest = shown.reduce((left, each) => left - each.instructions, profile.instructions);
  const rows = [...shown, ...(rest > 0 ? [{ name: "(the others)", instructions: rest }] : [])];
  return (
    <Table verticalSpacing={2} fz="sm" style={{ alignSelf: "start" }}>
      <Table.Thead>
        <Table.Tr>
          <Table.Th>Function</Table.Th>
          <Table.Th ta="right">In a call</Table.Th>
          <Table.Th ta="right">Share</Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {rows.map(({ name, instructions }) => (
          <Table.Tr key={name}>
            <Table.Td style={{ overflowWrap: "anywhere" }}>{name}</Table.Td>
            <Table.Td ta="right">{formatExact(instructions)}</Table.Td>
            <Table.Td ta="right">{share(instructions, profile)}</Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}
