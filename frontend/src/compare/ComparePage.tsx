import { Alert } from "@mantine/core";
import { getRouteApi } from "@tanstack/react-router";
import { combine } from "../api/combine";
import type { Setup } from "../api/types";
import { Empty } from "../components/Empty";
import { Loaded } from "../components/Loaded";
import { Note } from "../components/Note";
import { Page } from "../components/Page";
import { TextLink } from "../components/TextLink";
import { useHosts } from "../hosts/queries";
import { usePapers } from "../papers/queries";
import { Glossary } from "../results/Glossary";
import { useBenchmarks, useCurves } from "../results/queries";
import { useSetups } from "../setups/queries";
import { ComparisonPanel } from "./ComparisonPanel";
import { Controls } from "./Controls";
import { useComparison } from "./queries";
import { ANY, measuredProcessors, toQuery, type View, withProcessor } from "./view";

const route = getRouteApi("/compare");

export function ComparePage() {
  return (
    <Page
      title="Compare"
      lead="Fewer cycles is faster. Kernels rank only among those of equal threads, batch and constant-time class."
    >
      <Loaded what="the comparison" query={useSetups()}>
        {(setups) => <Compared setups={setups} />}
      </Loaded>
      <Glossary />
    </Page>
  );
}

function Compared({ setups }: { setups: Setup[] }) {
  const search = route.useSearch();
  const view = withProcessor(search, setups);
  const navigate = route.useNavigate();
  const onChange = (change: View) =>
    navigate({
      to: "/compare",
      search: { ...search, page: undefined, ...change },
      resetScroll: false,
    });
  const filtered = Object.values(search).some((value) => value !== undefined);
  const choices = combine({ benchmarks: useBenchmarks(), curves: useCurves(), hosts: useHosts() });
  const table = useComparison(toQuery(view));
  const comparison = combine({ table, papers: usePapers() });

  return (
    <>
      <Loaded what="the filters" query={choices}>
        {(choices) => (
          <Controls
            {...choices}
            setups={setups}
            table={table.data}
            view={view}
            onChange={onChange}
            onClear={filtered ? () => navigate({ to: "/compare" }) : undefined}
          />
        )}
      </Loaded>
      {view.processor !== search.processor && (
        <Note>
          This shows one of {measuredProcessors(setups)} processors.{" "}
          <TextLink to="/compare" search={{ ...search, processor: ANY }}>
            Show them all
          </TextLink>
        </Note>
      )}
      {table.data && table.data.cautions.length > 0 && (
        <Alert color="yellow" role="note" aria-label="Cautions" p="sm">
          {table.data.cautions.map((caution) => (
            <div key={caution}>{caution}</div>
          ))}
        </Alert>
      )}
      <Loaded what="the comparison" query={comparison}>
        {(data) =>
          data.table.rows.length === 0 ? (
            <Empty title="Nothing to compare">
              No result fits all of these filters. Loosen them, or{" "}
              <TextLink to="/jobs">submit a job</TextLink>.
            </Empty>
          ) : (
            <div aria-busy={table.isPlaceholderData}>
              <ComparisonPanel {...data} view={view} onChange={onChange} />
            </div>
          )
        }
      </Loaded>
    </>
  );
}
