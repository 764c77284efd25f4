import { SimpleGrid, Stack, Text } from "@mantine/core";
import { getRouteApi } from "@tanstack/react-router";
import { combine } from "../api/combine";
import type { Result, ResultSummary, Run } from "../api/types";
import { Simulation } from "../compare/Simulation";
import { Empty } from "../components/Empty";
import { Loaded } from "../components/Loaded";
import { Note } from "../components/Note";
import { Page } from "../components/Page";
import { Section } from "../components/Section";
import { TextLink } from "../components/TextLink";
import { joined } from "../format/names";
import { formatMoment } from "../format/time";
import { HostLink } from "../hosts/HostLink";
import { PublishedFigure } from "../papers/PublishedFigure";
import { standsBeside } from "../papers/printed";
import { useFigures, usePapers } from "../papers/queries";
import { describeControls, describeToolchain, traits } from "../results/describe";
import { ImportedFacts } from "../results/ImportedFacts";
import { Headline } from "../results/Reading";
import { sourceTerm } from "../results/terms";
import { EnvironmentFacts } from "../runs/EnvironmentFacts";
import { useRun } from "../runs/queries";
import { ReferenceNote } from "../runs/ReferenceNote";
import { RetractionNotice } from "../runs/RetractionNotice";
import { Build } from "./Build";
import { Checks } from "./Checks";
import { Inside } from "./Inside";
import { useResult } from "./queries";
import { Rerun } from "./Rerun";
import { RunHistory } from "./RunHistory";
import { Samples } from "./Samples";

const route = getRouteApi("/runs/$runId/result");

export function EvidencePage() {
  const { runId } = route.useParams();
  const search = route.useSearch();
  // A new key drops the last result's data, which must not stand in while this one's loads.
  return <Evidence key={JSON.stringify([runId, search])} runId={runId} {...search} />;
}

interface Props {
  runId: string;
  benchmark?: string;
  toolchain?: string;
}

function Evidence({ runId, benchmark, toolchain }: Props) {
  const query = combine({ run: useRun(runId), found: useResult(runId, benchmark, toolchain) });
  return (
    <Page title={benchmark ?? "Result"} lead={query.data?.found?.result.entry?.summary}>
      <Loaded what="the result" query={query}>
        {({ run, found }) =>
          found ? (
            <Details run={run} {...found} />
          ) : (
            <Empty title="This run has no such result">
              <TextLink to="/runs/$runId" params={{ runId }}>
                See the results that it has
              </TextLink>
            </Empty>
          )
        }
      </Loaded>
    </Page>
  );
}

function Details({ run, result, summary }: { run: Run; result: Result; summary: ResultSummary }) {
  const columns = { cols: { base: 1, md: 2 }, spacing: "lg" };
  const { imported, simulated } = summary;
  return (
    <>
      <RetractionNotice run={run} />
      <SimpleGrid {...columns}>
        <Section title={imported ? "Imported" : simulated ? "Simulated" : "Measured"}>
          <Headline result={summary} source={sourceTerm(run.source)} />
          <div>
            {simulated ? (
              <Simulation result={summary} />
            ) : (
              <Text size="sm">
                {joined([
                  summary.processor.name,
                  describeToolchain(summary),
                  describeControls(summary.controls),
                ])}
              </Text>
            )}
            <Note>{joined(traits(summary))}</Note>
            <Note>
              <TextLink to="/runs/$runId" params={{ runId: run.id }}>
                {imported ? "Its run" : `Run of ${formatMoment(summary.measured_at)}`}
              </TextLink>{" "}
              on <HostLink host={run.host} />
            </Note>
            <ReferenceNote of={[summary]} />
          </div>
        </Section>
        {imported ? (
          <Section title="Source">
            <ImportedFacts imported={imported} figure />
          </Section>
        ) : (
          <Published summary={summary} />
        )}
      </SimpleGrid>
      {result.status === "ok" && summary.unit !== "fpga-cycles" && (
        <Samples result={result} unit={summary.unit} />
      )}
      <Inside result={result} />
      <SimpleGrid {...columns}>
        <Stack gap="lg" miw={0}>
          <Checks result={summary} />
          <Build result={summary} />
        </Stack>
        <Stack gap="lg" miw={0}>
          <Rerun run={run} result={result} />
          {!imported && (
            <Section title={simulated ? "The host that ran the simulator" : "Environment"}>
              <EnvironmentFacts environment={run.environment} />
            </Section>
          )}
        </Stack>
      </SimpleGrid>
      {!imported && <RunHistory summary={summary} />}
    </>
  );
}

function Published({ summary }: { summary: ResultSummary }) {
  const query = combine({ figures: useFigures(), papers: usePapers() });
  const { simulated, processor, toolchain } = summary;
  const setup = simulated ? {} : { processor: processor.id, toolchain };
  return (
    <Section title="Published">
      <Loaded what="the published figures" query={query}>
        {({ figures, papers }) => {
          const beside = figures.filter((figure) => standsBeside(summary, figure));
          if (beside.length === 0) return <Note>No paper here prints a figure for this.</Note>;
          return beside.map((figure) => (
            <PublishedFigure key={figure.id} figure={figure} papers={papers} setup={setup} />
          ));
        }}
      </Loaded>
    </Section>
  );
}
