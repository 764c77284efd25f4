import { Group, Text } from "@mantine/core";
import type { ReactNode } from "react";
import type { ResultSummary, Soundness } from "../api/types";
import { Note } from "../components/Note";
import { Tag } from "../components/Tag";
import { formatCycles, formatInterval } from "../format/numbers";
import { describeImport, unitName } from "./describe";
import { ResultLink, type ResultRef } from "./ResultLink";
import { CLOCKS, type Doubts, doubtsOf, FAILURES, GRADES, proofsOf, termFor } from "./terms";

type Outcome = Pick<
  ResultSummary,
  "status" | "reason" | "cycles" | "low" | "high" | "grade" | "clock" | "unit" | "imported"
> & { soundness: Doubts & Pick<Soundness, "provisional"> };

interface Props {
  result: Outcome & ResultRef;
  /** For the page that the number would open. */
  headline?: boolean;
  /** More tags. */
  children?: ReactNode;
}

/** A result's number with all that qualifies it, or why there is none. */
export function Reading({ result, headline = false, children }: Props) {
  const cycles = result.status === "ok" ? result.cycles : null;
  const interval = formatInterval(result.low, result.high);
  const unbounded = result.clock === "simulated" ? "exact" : "no interval";
  const certainty = interval ? `95%: ${interval}` : unbounded;
  const { provisional } = result.soundness;
  const { imported } = result;
  const shown =
    cycles == null ? (
      <Tag term={termFor(FAILURES, result.status)} size={headline ? "lg" : undefined} />
    ) : (
      <data value={cycles}>{formatCycles(cycles)}</data>
    );
  return (
    <div>
      <Group gap="0 0.5rem" align="baseline" fz="md">
        {headline ? (
          <Text fz="2.25rem" lh={1.3} fw={provisional ? 400 : 700} fs={provisional ? "italic" : ""}>
            {shown}
          </Text>
        ) : (
          <ResultLink result={result} provisional={provisional} imported={Boolean(imported)}>
            {shown}
          </ResultLink>
        )}
        {cycles != null && (
          <Note size={headline ? "sm" : "xs"}>
            {unitName(result.unit)}, {provisional && "provisional, "}
            {imported ? "not measured here" : certainty}
          </Note>
        )}
      </Group>
      <Group gap={4} my={2}>
        {result.grade && <Tag term={termFor(GRADES, result.grade)} />}
        {/* A source that counts core cycles may not say how. */}
        {cycles != null && result.clock && !(imported && result.clock === "pmu") && (
          <Tag term={termFor(CLOCKS, result.clock)} />
        )}
        {children}
        {cycles != null &&
          proofsOf(result.soundness).map((term) => <Tag key={term.label} term={term} />)}
        {doubtsOf(result.soundness).map((term) => (
          <Tag key={term.label} term={term} />
        ))}
      </Group>
      {imported && <Note size={headline ? "sm" : "xs"}>{describeImport(imported)}</Note>}
      {result.reason && (
        <Text
          size={headline ? "sm" : "xs"}
          className="verbatim"
          lineClamp={headline ? undefined : 3}
        >
          {result.reason}
        </Text>
      )}
    </div>
  );
}
