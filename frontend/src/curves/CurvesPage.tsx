import { Paper, SimpleGrid } from "@mantine/core";
import { getRouteApi } from "@tanstack/react-router";
import type { Curve } from "../api/types";
import { Loaded } from "../components/Loaded";
import { Note } from "../components/Note";
import { Page } from "../components/Page";
import { useCurves } from "../results/queries";
import { completed, simulators } from "../setups/choice";
import { useSetups } from "../setups/queries";
import { SetupFilters } from "../setups/SetupFilters";
import { isSite } from "../site/contents";
import { CurveLink } from "./CurveLink";
import { Fastest } from "./Fastest";
import { byProminence } from "./names";

const route = getRouteApi("/curves");

export function CurvesPage() {
  const view = route.useSearch();
  const { family, setting, ...choice } = view;
  const navigate = route.useNavigate();
  const onChange = (change: typeof view) =>
    navigate({ search: { ...view, ...change }, resetScroll: false });
  const setups = useSetups();
  return (
    <Page
      title="Curves"
      lead={`Each curve's page sets its libraries beside ${isSite ? "the other" : "our research"} kernels and the published figures.`}
      actions={<SetupFilters setups={setups.data} choice={choice} onChange={onChange} />}
    >
      <Loaded what="the curves" query={useCurves()}>
        {(curves) => <Directory curves={curves} />}
      </Loaded>
      <Loaded what="the results" query={setups}>
        {(setups) => (
          <Fastest
            setup={completed(setups, choice)}
            simulators={simulators(setups)}
            family={family}
            setting={setting}
            onChange={onChange}
          />
        )}
      </Loaded>
    </Page>
  );
}

function Directory({ curves }: { curves: Curve[] }) {
  return (
    <Paper component="nav" aria-label="Curves" withBorder p={{ base: "sm", sm: "lg" }}>
      <SimpleGrid cols={{ base: 2, sm: 4, md: 6 }} verticalSpacing="sm">
        {byProminence(curves).map(({ id, security_bits, field }) => (
          <div key={id}>
            <CurveLink id={id} />
            <Note size="xs">
              {security_bits}-bit security, {field.type}
            </Note>
          </div>
        ))}
      </SimpleGrid>
    </Paper>
  );
}
