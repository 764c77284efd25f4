import { Button, Group, SimpleGrid } from "@mantine/core";
import { getRouteApi } from "@tanstack/react-router";
import type { MouseEvent } from "react";
import { withReference } from "../api/reference";
import type { Run } from "../api/types";
import { Facts } from "../components/Facts";
import { Loaded } from "../components/Loaded";
import { Page } from "../components/Page";
import { Problem } from "../components/Problem";
import { Section } from "../components/Section";
import { TextLink } from "../components/TextLink";
import { formatLabels } from "../format/labels";
import { joined } from "../format/names";
import { linkTo } from "../format/save";
import { formatDuration, formatMoment } from "../format/time";
import { HostLink } from "../hosts/HostLink";
import { ProjectLink } from "../projects/ProjectLink";
import { PairLink } from "../regressions/PairLink";
import { ImportedFacts } from "../results/ImportedFacts";
import { sourceTerm } from "../results/terms";
import { isSite } from "../site/contents";
import { EnvironmentFacts } from "./EnvironmentFacts";
import { useRun, useRunResults, useSaveRecord } from "./queries";
import { ReferenceNote } from "./ReferenceNote";
import { RetractionNotice } from "./RetractionNotice";
import { RunResults } from "./RunResults";

const route = getRouteApi("/runs/$runId");

export function RunPage() {
  const query = useRun(route.useParams().runId);
  if (query.data) return <RunView key={query.data.id} run={query.data} />;
  return (
    <Page title="Run">
      <Loaded what="the run" query={query}>
        {() => null}
      </Loaded>
    </Page>
  );
}

/** Each result of an import holds what the file said of the machine. */
function ImportedMachine({ run }: { run: Run }) {
  return (
    <Loaded what="the source" query={useRunResults(run.id, run.benchmarks.slice(0, 1))}>
      {([first]) => first?.imported && <ImportedFacts imported={first.imported} />}
    </Loaded>
  );
}

function titleOf({ source, host, environment }: Run): string {
  if (source === "import") return `Figures from ${host.name}`;
  if (source !== "reference") return `Run on ${host.name}`;
  return `Reference run on ${environment.processor.microarchitecture ?? host.name}`;
}

function RunView({ run }: { run: Run }) {
  const save = useSaveRecord(run.id);
  const source = sourceTerm(run.source);
  const view = route.useSearch();
  const navigate = route.useNavigate();
  const { microarchitecture, brand } = run.environment.processor;
  const imported = run.source === "import";
  return (
    <Page
      title={titleOf(run)}
      lead={
        imported
          ? "Read from a file, and not measured here."
          : joined([
              formatMoment(run.finished_at),
              run.reference_label ? brand : (microarchitecture ?? brand),
            ])
      }
      actions={
        <Button
          {...linkTo(withReference(`/api/v1/runs/${run.id}`))}
          variant="default"
          onClick={(event: MouseEvent) => {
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
      <ReferenceNote of={[run]} />
      <Section
        title="Results"
        actions={
          <Group gap="md">
            <PairLink run={run} />
            {!isSite && !imported && !run.link && !run.reference_label && (
              <TextLink to="/regressions" search={{ host: run.host.id, candidate: run.id }}>
                Check for regressions
              </TextLink>
            )}
            <TextLink to="/compare" search={{ run: run.id }}>
              Compare and export
            </TextLink>
          </Group>
        }
      >
        <RunResults
          run={run}
          view={view}
          onChange={(search) => navigate({ to: ".", search, replace: true, resetScroll: false })}
        />
      </Section>
      <SimpleGrid cols={{ base: 1, md: 2 }} spacing="lg">
        <Section title="Environment">
          {imported ? (
            <ImportedMachine run={run} />
          ) : (
            <EnvironmentFacts environment={run.environment} />
          )}
        </Section>
        <Section title="Record">
          <Facts
            facts={[
              ["Id", run.id],
              ["Source", `${source.label}. ${source.meaning ?? ""}`],
              ["Host", <HostLink key="host" host={run.host} />],
              ["Started", !imported && formatMoment(run.started_at)],
              ["Took", !imported && formatDuration(run.started_at, run.finished_at)],
              ["Code", run.reference_label],
              ["Received", !isSite && !run.reference_label && formatMoment(run.received_at)],
              ["Suite", run.request?.suite],
              ["Budget", run.request && `${run.request.budget} s`],
              ["Seed", run.request?.seed],
              [
                "Project",
                run.project_revision && (
                  <ProjectLink key="project" name={run.project_revision.name} />
                ),
              ],
              ["Revision", run.revision],
              ["Subject", run.project_revision?.subject],
              [
                "Trial",
                run.project_revision?.trial &&
                  `Not the default branch's head${isSite ? "" : ", so in no table"}.`,
              ],
              ["Labels", formatLabels(run.labels)],
            ]}
          />
        </Section>
      </SimpleGrid>
    </Page>
  );
}
