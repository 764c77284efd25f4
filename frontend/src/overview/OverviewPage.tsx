import { getRouteApi } from "@tanstack/react-router";
import { Loaded } from "../components/Loaded";
import { Page } from "../components/Page";
import { Section } from "../components/Section";
import { NoHostNotice } from "../hosts/NoHostNotice";
import { MeasuringNotice } from "../jobs/MeasuringNotice";
import { Glossary } from "../results/Glossary";
import { useRuns } from "../runs/queries";
import { RunList } from "../runs/RunList";
import { completed, simulators } from "../setups/choice";
import { useSetups } from "../setups/queries";
import { SetupFilters } from "../setups/SetupFilters";
import { Fastest } from "./Fastest";
import { Scoreboard } from "./Scoreboard";

const route = getRouteApi("/");
const LATEST_RUNS = 5;

export function OverviewPage() {
  const view = route.useSearch();
  const { family, setting, ...choice } = view;
  const navigate = route.useNavigate();
  const onChange = (change: typeof view) =>
    navigate({ search: { ...view, ...change }, resetScroll: false });
  const setups = useSetups();
  const runs = useRuns(LATEST_RUNS).data;

  return (
    <Page
      title="How fast is elliptic-curve code?"
      lead="curvebench counts the cycles that curve implementations take on real processors, and sets each result beside what the papers published."
      actions={<SetupFilters setups={setups.data} choice={choice} onChange={onChange} />}
    >
      <NoHostNotice />
      {runs && <MeasuringNotice first={runs.length === 0} />}
      <Loaded what="the results" query={setups}>
        {(setups) => (
          <>
            <Scoreboard setup={completed(setups, choice)} choice={choice} />
            <Fastest
              setup={completed(setups, choice)}
              simulators={simulators(setups)}
              family={family}
              setting={setting}
              onChange={onChange}
            />
          </>
        )}
      </Loaded>
      <Section title="Latest runs">
        <RunList limit={LATEST_RUNS} />
      </Section>
      <Glossary />
    </Page>
  );
}
