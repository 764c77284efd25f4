import { Group, List, Table, Text } from "@mantine/core";
import type { Claim, ClaimRatio } from "../api/types";
import { Note } from "../components/Note";
import { Tag } from "../components/Tag";
import classes from "../components/table.module.css";
import { joined } from "../format/names";
import { formatExact, formatRatio, formatRatios, plural } from "../format/numbers";
import { Diamond } from "../papers/FigureLink";
import { termFor } from "../results/terms";
import { Evidence } from "./Evidence";
import {
  BASES,
  COUNTED,
  DIRECTIONS,
  isTested,
  NONCONFORMING_ARM,
  RELATIONS,
  SIZES,
  VERDICTS,
} from "./verdicts";

export function ClaimList({ claims }: { claims: Claim[] }) {
  return (
    <List
      type="ordered"
      spacing="md"
      size="sm"
      ps={28}
      styles={{ itemWrapper: { display: "block" }, itemLabel: { display: "block" } }}
    >
      {claims.map((claim) => (
        <List.Item key={claim.id}>
          <Text size="sm" fw={600} maw={900}>
            {claim.statement}
          </Text>
          <Group gap={6} my={4}>
            <Tag term={termFor(VERDICTS, claim.verdict)} />
            {claim.direction && <Tag term={termFor(DIRECTIONS, claim.direction)} />}
            {claim.size && <Tag term={termFor(SIZES, claim.size)} />}
            {claim.ratios.some(({ measured }) => measured?.nonconforming.length) && (
              <Tag term={NONCONFORMING_ARM} />
            )}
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
              {plural(claim.ratios.length, "ratio")}, the evidence, and what the verdict covers
            </Text>
            <Note>
              {joined([claim.scope, ...claim.notes], " ")}{" "}
              {claim.counted
                ? "A count must agree exactly."
                : `The tolerance is ${formatExact(100 * claim.tolerance)}% of the paper's ${hasEffect(claim) ? "effect" : "ratio"}.`}
            </Note>
            {claim.ratios.length > 0 && <Ratios claim={claim} />}
          </details>
        </List.Item>
      ))}
    </List>
  );
}

const hasEffect = ({ ratios }: Claim) =>
  ratios.every(({ expect }) => expect === "below" || expect === "above");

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
        {claim.ratios.map(({ label, verdict, reason, regions, published, measured, counted }) => (
          <Table.Tr key={label}>
            <Table.Td>
              {label} <Tag term={termFor(VERDICTS, verdict)} />
              <Note size="xs">{reason}</Note>
              {measured && <Regions regions={regions} />}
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
              {measured && <Evidence ratio={measured} toolchain={claim.toolchain ?? ""} />}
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

function Regions({ regions }: Pick<ClaimRatio, "regions">) {
  const span = ({ low, high }: ClaimRatio["regions"][number]) => {
    if (low && high) return formatRatios({ low, high });
    return `${low ? "over" : "under"} ${formatRatio(low ?? high ?? 1)}`;
  };
  const named = regions.map((each) => `${termFor(VERDICTS, each.verdict).label} ${span(each)}`);
  return named.length > 0 && <Note size="xs">Regions: {joined(named, "; ")}.</Note>;
}
