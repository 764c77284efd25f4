import { Group, Stack, Text } from "@mantine/core";
import { useState } from "react";
import type { RegressionCheck } from "../api/types";
import { ChartFrame } from "../charts/ChartFrame";
import { Commands } from "../components/Commands";
import { Facts } from "../components/Facts";
import { Loaded } from "../components/Loaded";
import { Note } from "../components/Note";
import { Paged } from "../components/Paged";
import { Section } from "../components/Section";
import { Tag } from "../components/Tag";
import { TextLink } from "../components/TextLink";
import { formatExact } from "../format/numbers";
import { commandLine } from "../format/shell";
import { formatMoment } from "../format/time";
import { termFor } from "../results/terms";
import { ChangeTable, MetricTable } from "./ChangeTable";
import { drawable, drawChanges } from "./chart";
import { Differences } from "./Differences";
import { useRegressions } from "./queries";
import { VERDICTS } from "./verdicts";

interface Props {
  baseline: string;
  candidate: string;
  threshold?: number;
  page?: number;
  onPage: (page: number) => void;
}

const PAIRED =
  "The runs were launched in pairs, so a change is the median of the pairs' ratios, and not the " +
  "quotient of the two figures. ";

const changed = ({ percent }: { percent: number | null }) => percent !== 0;

export function RegressionReport({ baseline, candidate, threshold, page, onPage }: Props) {
  const [metricPage, setMetricPage] = useState(1);
  const query = useRegressions(baseline, candidate, threshold);
  return (
    <Loaded what="the check" query={query}>
      {(check) => (
        <Stack gap="lg" aria-busy={query.isPlaceholderData}>
          <Verdict check={check} />
          <Section title="Environment">
            {check.environment.length > 0 ? (
              <Differences differences={check.environment} />
            ) : (
              <Note>Both runs record the same environment.</Note>
            )}
          </Section>
          <Section
            title="Results"
            lead={`Cycles are the ${check.estimator} on both sides. ${check.paired ? PAIRED : ""}The worst come first.`}
          >
            <Paged what="results" items={check.results} page={page} onChange={onPage}>
              {(results) => (
                <>
                  <ChangeChart results={results} threshold={check.threshold} />
                  <ChangeTable check={{ ...check, results }} />
                </>
              )}
            </Paged>
          </Section>
          {check.metrics.some(changed) && (
            <Section title="Other metrics" lead="These changed too. They are not judged.">
              <Paged
                what="metrics"
                items={check.metrics.filter(changed)}
                page={metricPage}
                onChange={setMetricPage}
              >
                {(metrics) => <MetricTable metrics={metrics} results={check.results} />}
              </Paged>
            </Section>
          )}
          <Section
            title="The same check in a script"
            lead="It exits 0 for no regression, 1 for a regression, and 2 where it cannot tell."
          >
            <Commands lines={[commandOf(check)]} />
          </Section>
        </Stack>
      )}
    </Loaded>
  );
}

/** Addresses, since `--url` would send this server the token of the reader's own. */
function commandOf({ baseline, candidate, threshold }: RegressionCheck): string {
  const runs = [baseline, candidate].map(({ id }) => `${location.origin}/runs/${id}`);
  return commandLine(["curvebench", "compare", ...runs, "--threshold", String(threshold)]);
}

function Verdict({ check }: { check: RegressionCheck }) {
  return (
    <Section title="Verdict">
      <Group gap="xs" role="status" aria-label="Verdict">
        <Tag size="lg" term={termFor(VERDICTS, check.verdict)} />
        <Text size="sm">
          At a threshold of {formatExact(check.threshold)}%: {check.reason}
        </Text>
      </Group>
      <Facts
        facts={[
          ["Baseline", <RunLink key="baseline" run={check.baseline} />],
          ["Candidate", <RunLink key="candidate" run={check.candidate} />],
        ]}
      />
      {check.notes.map((note) => (
        <Note key={note}>{note}</Note>
      ))}
    </Section>
  );
}

function ChangeChart({ results, threshold }: Pick<RegressionCheck, "results" | "threshold">) {
  const changes = drawable(results);
  if (changes.length === 0) return null;
  return (
    <ChartFrame
      label="Each result's change in cycles, with its interval, against the threshold"
      fileName="regressions"
      legend={[["dot", "Change, with its interval. A hollow dot is not judged."]]}
      draw={(width) => drawChanges(changes, threshold, width)}
    />
  );
}

function RunLink({ run }: { run: RegressionCheck["baseline"] }) {
  return (
    <>
      <TextLink to="/runs/$runId" params={{ runId: run.id }}>
        {formatMoment(run.finished_at)}
      </TextLink>{" "}
      on {run.host.name}
      {run.revision && `, revision ${run.revision}`}
    </>
  );
}
