import { getRouteApi } from "@tanstack/react-router";
import { combine } from "../api/combine";
import { useClaims } from "../claims/queries";
import { useComparison } from "../compare/queries";
import { Loaded } from "../components/Loaded";
import { Page } from "../components/Page";
import { Section } from "../components/Section";
import { NoHostNotice } from "../hosts/NoHostNotice";
import { MeasuringNotice } from "../jobs/MeasuringNotice";
import { usePapers } from "../papers/queries";
import { Glossary } from "../results/Glossary";
import { useCurves } from "../results/queries";
import { SetupFilters } from "../results/SetupFilters";
import { useRuns } from "../runs/queries";
import { RunList } from "../runs/RunList";
import { Fastest } from "./Fastest";
import { Scoreboard } from "./Scoreboard";

const route = getRouteApi("/");
const LATEST_RUNS = 5;

export function OverviewPage() {
  const view = route.useSearch();
  const navigate = route.useNavigate();
  const onChange = (change: typeof view) =>
    navigate({ search: { ...view, ...change }, resetScroll: false });
  const papers = usePapers();
  const table = useComparison({ benchmark: ["*.scalarmult.*"] });
  const fastest = combine({ table, papers, curves: useCurves() });
  const scores = combine({ papers, claims: useClaims() });
  const runs = useRuns(LATEST_RUNS).data;
  const settings =
    table.data?.settings.filter(({ processor, published }) => processor && !published) ?? [];

  return (
    <Page
      title="How fast is elliptic-curve code?"
      lead="curvebench counts the cycles that curve implementations take on real processors, and sets each result beside what the papers published."
      actions={<SetupFilters among={settings} setup={view} onChange={onChange} />}
    >
      <NoHostNotice />
      {runs && <MeasuringNotice first={runs.length === 0} />}
      <Loaded what="the claims" query={scores}>
        {(data) => <Scoreboard {...data} setup={view} />}
      </Loaded>
      <Loaded what="the results" query={fastest}>
        {(data) => <Fastest {...data} view={view} onChange={onChange} />}
      </Loaded>
      <Section title="Latest runs">
        <RunList limit={LATEST_RUNS} />
      </Section>
      <Glossary />
    </Page>
  );
}
