import { Button, Group, SimpleGrid } from "@mantine/core";
import { getRouteApi } from "@tanstack/react-router";
import type { Run } from "../api/types";
import { Facts } from "../components/Facts";
import { Loaded } from "../components/Loaded";
import { Page } from "../components/Page";
import { Problem } from "../components/Problem";
import { Section } from "../components/Section";
import { TextLink } from "../components/TextLink";
import { formatLabels } from "../format/labels";
import { formatDuration, formatMoment } from "../format/time";
import { ImportedFacts } from "../results/ImportedFacts";
import { SOURCES, termFor } from "../results/terms";
import { EnvironmentFacts } from "./EnvironmentFacts";
import { useRun, useSaveRecord } from "./queries";
import { RetractionNotice } from "./RetractionNotice";
import { RunResults } from "./RunResults";

const route = getRouteApi("/runs/$runId");

export function RunPage() {
  const query = useRun(route.useParams().runId);
  if (query.data) return <RunView run={query.data} />;
  return (
    <Page title="Run">
      <Loaded what="the run" query={query}>
        {() => null}
      </Loaded>
    </Page>
  );
}

function RunView({ run }: { run: Run }) {
  const save = useSaveRecord(run.id);
  const source = termFor(SOURCES, run.source);
  const imported = run.results[0]?.imported;
  return (
    <Page
      title={imported ? `Imported: ${run.host.name}` : `Run on ${run.host.name}`}
      lead={imported ? "Read from a file, and not measured here." : formatMoment(run.finished_at)}
      actions={
        <Button
          component="a"
          variant="default"
          href={`/api/v1/runs/${run.id}`}
          onClick={(event) => {
            event.preventDefault();
            save.mutate();
          }}
        >
          Download the record
        </Button>
      }
    >
      {save.error && <Problem title="The record could not be saved" error={save.error} />}
      <RetractionNotice run={run} />
      <Section
        title="Results"
        actions={
          <Group gap="md">
            <TextLink to="/regressions" search={{ candidate: run.id }}>
              Check for regressions
            </TextLink>
            <TextLink to="/compare" search={{ run: run.id }}>
              Compare and export
            </TextLink>
          </Group>
        }
      >
        <RunResults run={run} />
      </Section>
      <SimpleGrid cols={{ base: 1, md: 2 }} spacing="lg">
        <Section title="Environment">
          {imported ? (
            <ImportedFacts imported={imported} />
          ) : (
            <EnvironmentFacts environment={run.environment} />
          )}
        </Section>
        <Section title="Record">
          <Facts
            facts={[
              ["Id", run.id],
              ["Source", `${source.label}. ${source.meaning ?? ""}`],
              [
                "Host",
                <TextLink key="host" to="/hosts/$hostId" params={{ hostId: run.host.id }}>
                  {run.host.name}
                </TextLink>,
              ],
              ["Started", !imported && formatMoment(run.started_at)],
              ["Took", !imported && formatDuration(run.started_at, run.finished_at)],
              ["Received", formatMoment(run.received_at)],
              ["Suite", run.request?.suite],
              ["Budget", run.request && `${run.request.budget} s`],
              ["Seed", run.request?.seed],
              ["Revision", run.revision],
              ["Labels", formatLabels(run.labels)],
            ]}
          />
        </Section>
      </SimpleGrid>
    </Page>
  );
}
