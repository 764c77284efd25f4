import { Text } from "@mantine/core";
import type { Result, ResultSummary } from "../api/types";
import { Facts } from "../components/Facts";
import { Section } from "../components/Section";
import { joined } from "../format/names";
import { commandLine } from "../format/shell";
import { describeCheck } from "../results/describe";
import { CLOCKS, GRADES, termFor } from "../results/terms";

function outcome(check: Result["checks"]["known_answers"], bad: boolean) {
  return (
    <Text span inherit className="verbatim" fw={bad ? 700 : undefined}>
      {joined([describeCheck(check), check?.detail], "\n")}
    </Text>
  );
}

export function Checks({ result }: { result: ResultSummary }) {
  const { checks, entry, grade, clock, soundness } = result;
  const unclaimed = entry && !entry.constant_time && !checks.constant_time;
  const quoted = result.imported && clock === "pmu" && "Core cycles, by the source's word.";
  return (
    <Section title="Checks">
      <Facts
        facts={[
          [
            "Known answers",
            outcome(checks.known_answers, soundness.unverified || soundness.broken),
          ],
          [
            "Conformance",
            checks.conformance && outcome(checks.conformance, soundness.nonconforming),
          ],
          [
            "Timed calls",
            result.status === "ok" || checks.timed_calls
              ? outcome(checks.timed_calls, checks.timed_calls?.outcome === "failed")
              : null,
          ],
          [
            "Constant time",
            unclaimed ? "not claimed" : outcome(checks.constant_time, soundness.leak),
          ],
          ["Taint check", checks.taint && outcome(checks.taint, checks.taint.outcome === "leak")],
          ["Built for it as", checks.taint_build && commandLine(checks.taint_build.command)],
          ["Grade", grade && joined([grade, termFor(GRADES, grade).meaning], ". ")],
          ["Clock", quoted || (clock && (termFor(CLOCKS, clock).meaning ?? clock))],
          ["Timed", entry?.timed],
        ]}
      />
    </Section>
  );
}
