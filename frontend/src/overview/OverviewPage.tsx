import { getRouteApi } from "@tanstack/react-router";
import { combine } from "../api/combine";
import type { Curve, Setup } from "../api/types";
import { Loaded } from "../components/Loaded";
import { Page } from "../components/Page";
import { Section } from "../components/Section";
import { bestKnown, OPERATIONS } from "../curves/names";
import { useShownSetup } from "../curves/shown";
import { NoHostNotice } from "../hosts/NoHostNotice";
import { MeasuringNotice } from "../jobs/MeasuringNotice";
import { Glossary } from "../results/Glossary";
import { useCurves } from "../results/queries";
import { useRuns } from "../runs/queries";
import { RunList } from "../runs/RunList";
import { completed, fitting } from "../setups/choice";
import { useSetups } from "../setups/queries";
import { SetupFilters } from "../setups/SetupFilters";
import { Leaders } from "./Leaders";
import { ClaimsTotal, Scoreboard } from "./Scoreboard";

const route = getRouteApi("/");
const LATEST_RUNS = 5;

export function useView() {
  const view = route.useSearch();
  const navigate = route.useNavigate();
  const onChange = (change: typeof view) =>
    navigate({ search: { ...view, ...change }, resetScroll: false });
  return { ...view, choice: { processor: view.processor, toolchain: view.toolchain }, onChange };
}

export function OverviewPage() {
  const { choice, onChange } = useView();
  const [setups, curves] = [useSetups(), useCurves()];
  const runs = useRuns(LATEST_RUNS).data;
  const notices = (
    <>
      <NoHostNotice />
      {runs && <MeasuringNotice first={runs.every(({ source }) => source === "reference")} />}
    </>
  );
  // Where there are answers, they come first.
  const hasAnswers = fitting(setups.data ?? [], {}).length > 0;

  return (
    <Page
      title="How fast is elliptic-curve code?"
      lead={setups.data && <ClaimsTotal setup={completed(setups.data, choice)} />}
      actions={<SetupFilters setups={setups.data} choice={choice} onChange={onChange} />}
    >
      {setups.data && !hasAnswers && notices}
      <Loaded what="the results" query={combine({ setups, curves })}>
        {(sources) => <Answers {...sources} />}
      </Loaded>
      {hasAnswers && notices}
      <Section title="Latest runs">
        <RunList limit={LATEST_RUNS} />
      </Section>
      <Glossary />
    </Page>
  );
}

function Answers({ setups, curves }: { setups: Setup[]; curves: Curve[] }) {
  const { choice, operation = "scalarmult", setting, onChange } = useView();
  return (
    <>
      <Leaders
        curves={bestKnown(curves)}
        setup={useShownSetup(setups, choice)}
        operations={[...OPERATIONS.keys()]}
        operation={operation}
        setting={setting}
        onChange={onChange}
      />
      <Scoreboard setup={completed(setups, choice)} choice={choice} />
    </>
  );
}
