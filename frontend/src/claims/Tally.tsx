import { Box, Group } from "@mantine/core";
import type { Claim } from "../api/types";
import { Note } from "../components/Note";
import { Tag } from "../components/Tag";
import { distinct, groupBy, joined } from "../format/names";
import { termFor } from "../results/terms";
import { isTested, VERDICTS, whereMeasured } from "./verdicts";

const ORDER = Object.keys(VERDICTS);
const PLURALS: Record<string, string> = { holds: "hold", differs: "differ" };

/** A segment for each of a paper's claims, and the count of each verdict. */
export function Tally({ paper, among }: { paper: string; among: Claim[] }) {
  const claims = among.filter((claim) => claim.paper === paper);
  const sorted = claims.toSorted((a, b) => ORDER.indexOf(a.verdict) - ORDER.indexOf(b.verdict));
  const relations = distinct(claims.filter(isTested).flatMap(({ relation }) => relation ?? []));
  return (
    <div>
      <Group gap={2} wrap="nowrap" my={8} aria-hidden>
        {sorted.map(({ id, verdict }) => {
          const { color } = termFor(VERDICTS, verdict);
          const fill = color ? `${color}.6` : "var(--mantine-color-default-border)";
          return <Box key={id} h={8} flex={1} bdrs={2} bg={fill} />;
        })}
      </Group>
      <Group gap={4} mb={4}>
        {[...groupBy(sorted, ({ verdict }) => verdict)].map(([verdict, { length }]) => {
          const term = termFor(VERDICTS, verdict);
          const label = (length > 1 && PLURALS[verdict]) || term.label;
          return <Tag key={verdict} term={{ ...term, label: `${length} ${label}` }} />;
        })}
      </Group>
      {relations.length > 0 && (
        <Note size="xs">{joined([whereMeasured(claims), joined(relations, " and ")])}</Note>
      )}
    </div>
  );
}
