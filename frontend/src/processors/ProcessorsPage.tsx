import { Chip, Group, SegmentedControl } from "@mantine/core";
import { getRouteApi } from "@tanstack/react-router";
import { combine } from "../api/combine";
import type { Setup } from "../api/types";
import { Choice } from "../components/Choice";
import { Empty } from "../components/Empty";
import { Loaded } from "../components/Loaded";
import { Note } from "../components/Note";
import { Page } from "../components/Page";
import { TextLink } from "../components/TextLink";
import { useBenchmarks, useCurves } from "../results/queries";
import { fitting } from "../setups/choice";
import { useSetups } from "../setups/queries";
import { toolchainOptions } from "../setups/SetupFilters";
import { isSite, site } from "../site/contents";
import { chosenSetups, nameAmong, offeredSetups } from "./choice";
import { Implementations } from "./Implementations";
import classes from "./matrix.module.css";
import { Verdicts } from "./Verdicts";
import type { View } from "./view";

const route = getRouteApi("/processors");

export function ProcessorsPage() {
  const view = route.useSearch();
  const navigate = route.useNavigate();
  const change = (changed: View) =>
    navigate({ search: { ...view, ...changed }, resetScroll: false });
  const query = combine({ setups: useSetups(), benchmarks: useBenchmarks(), curves: useCurves() });
  return (
    <Page
      title="Processors"
      lead="Which implementation wins on each, and which of the papers' claims hold there."
      actions={
        !site.empty_pages.includes("/papers") && (
          <SegmentedControl
            aria-label="What to compare"
            value={view.view ?? "implementations"}
            onChange={(to) => change({ view: to === "claims" ? to : undefined, all: undefined })}
            data={[
              { value: "implementations", label: "Implementations" },
              { value: "claims", label: "Claims" },
            ]}
          />
        )
      }
    >
      <Loaded what="the processors" query={query}>
        {({ setups, benchmarks, curves }) => {
          const offered = offeredSetups(setups, view.toolchain);
          const shared = { setups: chosenSetups(offered, view), view, onChange: change };
          if (offered.length === 0) {
            return (
              <Empty title="No processor has results yet">
                {isSite ? (
                  "The records have none."
                ) : (
                  <>
                    <TextLink to="/jobs">Measure a suite</TextLink>, or upload a run.
                  </>
                )}
              </Empty>
            );
          }
          return (
            <>
              <Chooser {...shared} all={setups} offered={offered} />
              {view.view === "claims" ? (
                <Verdicts {...shared} />
              ) : (
                <Implementations {...shared} benchmarks={benchmarks} curves={curves} />
              )}
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}

interface Props {
  all: Setup[];
  offered: Setup[];
  setups: Setup[];
  view: View;
  onChange: (view: View) => void;
}

function Chooser({ all, offered, setups, view, onChange }: Props) {
  const processors = offered.map(({ processor }) => processor);
  const named = processors.map((each) => ({ id: each.id, name: nameAmong(each, processors) }));
  const toolchains = toolchainOptions(fitting(all, {}));
  return (
    <Group gap="xs">
      {isSite ? (
        offered.length === 1 && <Note>The records are all of one processor.</Note>
      ) : offered.length > 1 ? (
        <Chip.Group
          multiple
          value={setups.map(({ processor }) => processor.id)}
          onChange={(ids) => ids.length > 0 && onChange({ on: ids.join(",") })}
        >
          <Group gap="xs" role="group" aria-label="Processors to compare" maw="100%">
            {named
              .sort((a, b) => (a.id < b.id ? -1 : 1))
              .map(({ id, name }) => (
                <Chip key={id} value={id} variant="light" classNames={{ root: classes.chip }}>
                  {name}
                </Chip>
              ))}
          </Group>
        </Chip.Group>
      ) : (
        <Note>
          Only one processor has results. To compare, <TextLink to="/hosts">add a host</TextLink> or
          upload a run from another.
        </Note>
      )}
      {(toolchains.length > 1 || view.toolchain) && (
        <Choice
          bare
          label="Toolchain"
          none="The commonest toolchain"
          options={toolchains}
          value={view.toolchain}
          onChange={(toolchain) => onChange({ toolchain })}
        />
      )}
    </Group>
  );
}
