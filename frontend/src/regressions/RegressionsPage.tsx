import { SimpleGrid } from "@mantine/core";
import { getRouteApi } from "@tanstack/react-router";
import type { Host, RunSummary } from "../api/types";
import { AmountField } from "../components/AmountField";
import { Choice, type Option } from "../components/Choice";
import { Empty } from "../components/Empty";
import { Loaded } from "../components/Loaded";
import { Note } from "../components/Note";
import { Older } from "../components/Older";
import { Page } from "../components/Page";
import { Section } from "../components/Section";
import { joined } from "../format/names";
import { formatMoment } from "../format/time";
import { hostOptions, nameAmong } from "../hosts/options";
import { useHosts } from "../hosts/queries";
import { useRun, useRuns } from "../runs/queries";
import { PairLink } from "./PairLink";
import { RegressionReport } from "./RegressionReport";
import { DEFAULT_THRESHOLD } from "./verdicts";

const route = getRouteApi("/regressions");

const RUNS_AT_ONCE = 100;

function option(run: RunSummary, hosts: Host[]): Option {
  const { id, finished_at, host, revision, retraction, link } = run;
  const parts = [
    formatMoment(finished_at),
    revision,
    nameAmong(hosts, host),
    link && `paired ${link.role}`,
  ];
  return [id, joined([...parts, retraction && "retracted", id.slice(0, 8)])];
}

export function RegressionsPage() {
  const search = route.useSearch();
  const navigate = route.useNavigate();
  const set = (change: typeof search, replace = false) =>
    navigate({ search: { ...search, page: undefined, ...change }, replace, resetScroll: false });
  const { host, baseline, candidate, threshold, page } = search;
  const lead = candidate ?? baseline;
  const hosts = useHosts().data ?? [];
  const query = useRuns(RUNS_AT_ONCE, host);
  return (
    <Page title="Regressions" lead="Is one run slower than another, by more than a threshold?">
      <Section title="Runs" actions={<Older query={query}>Offer older runs</Older>}>
        <Loaded what="the runs" query={query}>
          {(runs) => (
            <SimpleGrid cols={{ base: 1, sm: 2 }}>
              <Choice
                label="Offer the runs of"
                none="All hosts"
                value={host}
                options={hostOptions(hosts)}
                onChange={(host) => set({ host })}
              />
              <AmountField
                label="Threshold in percent"
                value={threshold ?? DEFAULT_THRESHOLD}
                onChange={(threshold) => threshold !== undefined && set({ threshold }, true)}
              />
              <Choice
                label="Baseline"
                none="Choose the earlier run"
                value={baseline}
                options={runs.map((run) => option(run, hosts))}
                onChange={(baseline) => set({ baseline })}
              />
              <Choice
                label="Candidate"
                none="Choose the run to judge"
                value={candidate}
                options={runs.map((run) => option(run, hosts))}
                onChange={(candidate) => set({ candidate })}
              />
            </SimpleGrid>
          )}
        </Loaded>
        {lead && <PairOffer id={lead} chosen={[baseline, candidate]} threshold={threshold} />}
      </Section>
      {baseline && candidate ? (
        <RegressionReport
          baseline={baseline}
          candidate={candidate}
          threshold={threshold}
          page={page}
          onPage={(page) => set({ page })}
        />
      ) : (
        query.data && (
          <Empty title={query.data.length < 2 ? "It takes two runs" : "Choose two runs"}>
            Measure the same benchmarks before and after a change, on one kind of processor. Each
            result then gets its change, an interval and a verdict.
          </Empty>
        )
      )}
    </Page>
  );
}

interface OfferProps {
  id: string;
  chosen: (string | undefined)[];
  threshold?: number;
}

function PairOffer({ id, chosen, threshold }: OfferProps) {
  const run = useRun(id).data;
  if (!run?.link || chosen.includes(run.link.other)) return null;
  return (
    <Note>
      The run {id.slice(0, 8)} was measured in pairs with another.{" "}
      <PairLink run={run} threshold={threshold} />
    </Note>
  );
}
