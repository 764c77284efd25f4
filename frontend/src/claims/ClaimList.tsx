import { Group, List, Table, Text } from "@mantine/core";
import type { Claim, ClaimRatio } from "../api/types";
import { Note } from "../components/Note";
import { Tag } from "../components/Tag";
import classes from "../components/table.module.css";
import { joined } from "../format/names";
import { formatCycles, formatExact, formatRatio, formatRatios, plural } from "../format/numbers";
import { Diamond } from "../papers/FigureLink";
import { ResultLink } from "../results/ResultLink";
import { termFor } from "../results/terms";
import { BASES, COUNTED, isTested, RELATIONS, VERDICTS } from "./verdicts";

export function ClaimList({ claims }: { claims: Claim[] }) {
  return (
    <List
      type="ordered"
      spacing="md"
      size="sm"
      styles={{ itemWrapper: { display: "block" }, itemLabel: { display: "block" } }}
    >
      {claims.map((claim) => (
        <List.Item key={claim.id}>
          <Text size="sm" fw={600} maw={900}>
            {claim.statement}
          </Text>
          <Group gap={6} my={4}>
            <Tag term={termFor(VERDICTS, claim.verdict)} />
            {isTested(claim) && claim.relation && <Tag term={termFor(RELATIONS, claim.relation)} />}
            {claim.counted && <Tag term={COUNTED} />}
            {claim.basis !== "measured" && <Tag term={termFor(BASES, claim.basis)} />}
            <Note size="xs">{claim.where}</Note>
          </Group>
          <Text size="sm" maw={900}>
            {claim.reason}
          </Text>
          <details>
            <Text component="summary" size="sm" c="dimmed">
              {plural(claim.ratios.length, "ratio")}, and what the verdict covers
            </Text>
            <Note>
              {joined([claim.scope, ...claim.notes], " ")}{" "}
              {claim.counted
                ? "A count must agree exactly."
                : `The tolerance is ${formatExact(100 * claim.tolerance)}%.`}
            </Note>
            {claim.ratios.length > 0 && <Ratios claim={claim} />}
          </details>
        </List.Item>
      ))}
    </List>
  );
}

function Ratios({ claim }: { claim: Claim }) {
  const ours = claim.counted ? "Counted" : "Measured";
  return (
    <Table className={classes.table} layout="fixed">
      <Table.Thead>
        <Table.Tr>
          <Table.Th>Ratio</Table.Th>
          <Table.Th>Published</Table.Th>
          <Table.Th w="42%">{ours}</Table.Th>
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {claim.ratios.map(({ label, verdict, reason, published, measured, counted }) => (
          <Table.Tr key={label}>
            <Table.Td>
              {label} <Tag term={termFor(VERDICTS, verdict)} />
              <Note size="xs">{reason}</Note>
            </Table.Td>
            <Table.Td data-label="Published">
              {published?.values.map((value) => (
                <Text size="xs" key={JSON.stringify(value)}>
                  <Text span inherit c="var(--published)" fw={600}>
                    <Diamond />
                    {formatRatios(value)}
                  </Text>{" "}
                  {joined([value.processor, value.compiler], ", ")}
                </Text>
              )) ?? <Note size="xs">The paper gives no number.</Note>}
            </Table.Td>
            <Table.Td data-label={ours}>
              {measured && <Measured ratio={measured} toolchain={claim.toolchain ?? ""} />}
              {counted && (
                <Text size="sm">
                  <b>{formatRatio(counted.ratio)}</b> ({counted.numerator_steps} /{" "}
                  {counted.denominator_steps} steps)
                </Text>
              )}
              {!measured && !counted && "–"}
            </Table.Td>
          </Table.Tr>
        ))}
      </Table.Tbody>
    </Table>
  );
}

interface MeasuredProps {
  ratio: NonNullable<ClaimRatio["measured"]>;
  toolchain: string;
}

function Measured({ ratio, toolchain }: MeasuredProps) {
  const { run_id, hand_off, notes } = ratio;
  const arm = (benchmarks: string[], cycles: number) => {
    const [fastest = "", ...more] = benchmarks;
    const shown = formatCycles(cycles);
    return (
      <Text size="xs">
        <ResultLink result={{ run_id, benchmark: fastest, toolchain }}>{shown}</ResultLink>{" "}
        {fastest}
        {more.length > 0 && `, the fastest of ${benchmarks.length}`}
      </Text>
    );
  };
  return (
    <>
      <Text size="sm">
        <b>{formatRatio(ratio.ratio)}</b> ({formatRatios(ratio)})
      </Text>
      {arm(ratio.numerator, ratio.numerator_cycles)}
      {arm(ratio.denominator, ratio.denominator_cycles)}
      <Note size="xs">
        {joined([...notes, hand_off && `hand-off ${formatCycles(hand_off)} cycles`])}
      </Note>
    </>
  );
}
