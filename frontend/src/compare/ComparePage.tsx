import { getRouteApi } from "@tanstack/react-router";
import { combine } from "../api/combine";
import { Empty } from "../components/Empty";
import { Loaded } from "../components/Loaded";
import { Note } from "../components/Note";
import { Page } from "../components/Page";
import { TextLink } from "../components/TextLink";
import { usePlace } from "../components/usePlace";
import { curveName } from "../curves/names";
import { useHosts } from "../hosts/queries";
import { usePapers } from "../papers/queries";
import { Glossary } from "../results/Glossary";
import { useBenchmarks, useCurves } from "../results/queries";
import { useSetups } from "../setups/queries";
import { hasTable, isSite } from "../site/contents";
import { LackedView } from "../site/LackedView";
import { SiteControls } from "../site/SiteControls";
import { Cautions } from "./Cautions";
import { ComparisonPanel } from "./ComparisonPanel";
import { Controls } from "./Controls";
import type { Choices } from "./filters";
import { useComparison } from "./queries";
import {
  ANY,
  fitsOneTable,
  measuredProcessors,
  toQuery,
  type View,
  withOperation,
  withProcessor,
} from "./view";

const route = getRouteApi("/compare");

export function ComparePage() {
  const query = combine({ setups: useSetups(), benchmarks: useBenchmarks(), curves: useCurves() });
  return (
    <Page
      title="Compare"
      lead="Fewer cycles is faster. A rank is among equal threads, batch and timing class."
    >
      <Loaded what="the comparison" query={query}>
        {(known) => <Compared {...known} />}
      </Loaded>
      <Glossary />
    </Page>
  );
}

function Compared(known: Pick<Choices, "setups" | "benchmarks" | "curves">) {
  const { setups, benchmarks, curves } = known;
  const search = route.useSearch();
  const complete = (search: View) => withOperation(withProcessor(search, setups), benchmarks);
  const view = complete(search);
  const navigate = route.useNavigate();
  const go = (search: View, replace = false) =>
    navigate({ to: "/compare", search, replace, resetScroll: false });
  const onChange = (change: View) => go({ ...search, page: undefined, ...change });
  const onToggle = (change: View) => go({ ...search, ...change }, true);
  const hosts = useHosts().data ?? [];
  const table = useComparison(toQuery(view));
  const comparison = combine({ table, papers: usePapers() });
  usePlace(comparison.data !== undefined);
  const choices = { ...known, hosts, table: table.data };

  return (
    <>
      {isSite ? (
        <SiteControls choices={choices} search={search} complete={complete} onChange={go} />
      ) : (
        <Controls
          choices={choices}
          search={search}
          view={view}
          onChange={onChange}
          onToggle={onToggle}
          onClear={() => go({ more: search.more, chart: search.chart })}
        />
      )}
      {view.processor !== search.processor && (
        <Note>
          This shows one of {measuredProcessors(setups)} processors.{" "}
          {fitsOneTable(setups, view) ? (
            <TextLink to="/compare" search={{ ...search, processor: ANY }}>
              Show them all
            </TextLink>
          ) : (
            <>
              All their results are too many for one table: choose a curve, or see{" "}
              <TextLink to="/processors">where the winner changes</TextLink>.
            </>
          )}
        </Note>
      )}
      {table.data && <Cautions table={table.data} />}
      {hasTable(toQuery(view)) ? (
        <Loaded what="the comparison" query={comparison}>
          {(data) =>
            data.table.rows.length === 0 ? (
              <Nothing view={view} name={view.curve && curveName(view.curve, curves)} />
            ) : (
              <div aria-busy={table.isPlaceholderData}>
                <ComparisonPanel
                  {...data}
                  curves={curves}
                  view={view}
                  onChange={onChange}
                  onToggle={onToggle}
                />
              </div>
            )
          }
        </Loaded>
      ) : (
        <LackedView query={toQuery(view)} />
      )}
    </>
  );
}

function Nothing({ view, name }: { view: View; name?: string }) {
  const { curve, processor } = view;
  if (isSite) return <Empty title="Nothing to compare">The records have no such result.</Empty>;
  return (
    <Empty title="Nothing to compare">
      No result fits all of these filters. Loosen them,{" "}
      {curve && (
        <>
          <TextLink to="/compare" search={{ curve, operation: ANY, processor }}>
            show all that there is on {name}
          </TextLink>
          ,{" "}
        </>
      )}
      {processor && processor !== ANY && (
        <>
          <TextLink to="/compare" search={{ ...view, processor: ANY }}>
            try all processors
          </TextLink>
          ,{" "}
        </>
      )}
      or{" "}
      <TextLink to="/jobs" search={{ benchmarks: curve && `${curve}.*` }}>
        submit a job
      </TextLink>
      .
    </Empty>
  );
}
