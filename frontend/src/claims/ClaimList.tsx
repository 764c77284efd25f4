import { Group, Stack, Table, Text } from "@mantine/core";
import type { Claim, ClaimRatio } from "../api/types";
import { Note } from "../components/Note";
import { Tag } from "../components/Tag";
import classes from "../components/table.module.css";
import { joined } from "../format/names";
import { formatExact, formatRatio, formatRatios } from "../format/numbers";
import { Diamond } from "../papers/FigureLink";
import { SOURCES, termFor } from "../results/terms";
import { hasOwnRuns, keyOf, referenceLabels } from "./across";
import styles from "./ClaimList.module.css";
import { Evidence } from "./Evidence";
import { VerdictTag } from "./VerdictTag";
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

interface Props {
  claims: Claim[];
  /** The keys of those whose evidence is open. */
  open: string[];
  onChange: (open: string[]) => void;
}

export function ClaimList({ claims, open, onChange }: Props) {
  const marksReference = hasOwnRuns(claims);
  return (
    <ol className={styles.list}>
      {claims.map((claim, index) => {
        const key = keyOf(claim);
        const isOpen = open.includes(key);
        const toggle = (now: boolean) =>
          now !== isOpen && onChange(now ? [...open, key] : open.filter((each) => each !== key));
        return (
          <li key={claim.id}>
            <details open={isOpen} onToggle={(event) => toggle(event.currentTarget.open)}>
              <summary className={styles.summary} data-claim={key}>
                <span className={styles.number}>{index + 1}</span>
                {claim.statement}
                <span className={styles.verdict}>
                  <VerdictTag verdict={claim.verdict} />
                  {claim.ratios.some(({ measured }) => measured?.nonconforming.length) && (
                    <Tag term={NONCONFORMING_ARM} />
                  )}
                  {marksReference && referenceLabels([claim]).length > 0 && (
                    <Tag term={termFor(SOURCES, "reference")} />
                  )}
                </span>
              </summary>
              <Grounds claim={claim} />
            </details>
          </li>
        );
      })}
    </ol>
  );
}

function Grounds({ claim }: { claim: Claim }) {
  const { direction, size, relation, basis } = claim;
  const terms = [
    direction && termFor(DIRECTIONS, direction),
    size && termFor(SIZES, size),
    isTested(claim) && relation && termFor(RELATIONS, relation),
    claim.counted && COUNTED,
    basis !== "measured" && termFor(BASES, basis),
  ];
  return (
    <Stack gap={6} className={styles.evidence}>
      <Text size="sm" maw={900}>
        {claim.reason}
      </Text>
      <Group gap={6}>
        {terms.map((term) => term && <Tag key={term.label} term={term} />)}
        <Note size="xs">{claim.where}</Note>
      </Group>
      {claim.ratios.length > 0 && <Ratios claim={claim} />}
      <Note size="xs">
        {joined([claim.scope, ...claim.notes], " ")}{" "}
        {claim.counted
          ? "A count must agree exactly."
          : claim.ratios.some(({ bound }) => bound)
            ? "A bound has no tolerance."
            : `The tolerance is ${formatExact(100 * claim.tolerance)}% of the paper's ${hasEffect(claim) ? "effect" : "ratio"}.`}
      </Note>
    </Stack>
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
        {claim.ratios.map(
          ({ label, verdict, reason, regions, published, measured, counted, expect, bound }) => (
            <Table.Tr key={label}>
              <Table.Td>
                {label} <VerdictTag verdict={verdict} />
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
                )) ?? (
                  <Note size="xs">
                    {bound
                      ? `A bound: ${expect} ${formatExact(bound)}.`
                      : "The paper gives no number."}
                  </Note>
                )}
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
          ),
        )}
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
