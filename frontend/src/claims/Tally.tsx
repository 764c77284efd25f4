import { Box, Group, Text } from "@mantine/core";
import type { Claim } from "../api/types";
import { Note } from "../components/Note";
import { distinct, groupBy, joined } from "../format/names";
import { termFor } from "../results/terms";
import { hasOwnRuns, measuredRatios, referenceLabels } from "./across";
import { isTested, VERDICTS, whereMeasured } from "./verdicts";

const ORDER = Object.keys(VERDICTS);
const PLURALS: Record<string, string> = { holds: "hold", differs: "differ" };

const byVerdict = (claims: Claim[]) => [
  ...groupBy(
    claims.toSorted((a, b) => ORDER.indexOf(a.verdict) - ORDER.indexOf(b.verdict)),
    ({ verdict }) => verdict,
  ),
];

function fillOf(verdict: string) {
  const { color } = termFor(VERDICTS, verdict);
  return color ? `${color}.6` : "var(--mantine-color-default-border)";
}

/** Each verdict's share of the claims. */
function VerdictBar({ claims }: { claims: Claim[] }) {
  return (
    <Group gap={2} wrap="nowrap" my={6} aria-hidden>
      {byVerdict(claims).map(([verdict, { length }]) => (
        <Box key={verdict} h={8} flex={length} bdrs={2} bg={fillOf(verdict)} />
      ))}
    </Group>
  );
}

/** A bar, and the count of each verdict. */
export function Counts({ claims, size = "sm" }: { claims: Claim[]; size?: "xs" | "sm" }) {
  return (
    <div>
      <VerdictBar claims={claims} />
      <Group gap="0 0.75rem" mb={4}>
        {byVerdict(claims).map(([verdict, { length }]) => (
          <Text key={verdict} size={size} style={{ whiteSpace: "nowrap" }}>
            <Box component="span" display="inline-block" w={8} h={8} mr={5} bg={fillOf(verdict)} />
            {length} {(length > 1 && PLURALS[verdict]) || termFor(VERDICTS, verdict).label}
          </Text>
        ))}
      </Group>
    </div>
  );
}

/** The counts of one paper's verdicts, and where they were measured. */
export function Tally({ paper, among }: { paper: string; among: Claim[] }) {
  const claims = among.filter((claim) => claim.paper === paper);
  const relations = distinct(claims.filter(isTested).flatMap(({ relation }) => relation ?? []));
  const shipped = referenceLabels(claims).length > 0;
  return (
    <div>
      <Counts claims={claims} />
      {measuredRatios(claims).length > 0 && (
        <Note size="xs">
          {joined([
            whereMeasured(claims),
            joined(relations, " and "),
            shipped && (hasOwnRuns(claims) ? "partly reference" : "reference"),
          ])}
        </Note>
      )}
    </div>
  );
}
